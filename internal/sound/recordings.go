package sound

import (
	"embed"
	"math"
)

// Each byte of a recording is the signed square root of a sample at 16 kHz. NOTICE has the credits.
//
//go:embed recordings
var recordings embed.FS

// Recording returns a real sound at −24 dB. "man" and "woman" are fifteen seconds of clean speech,
// by people whom the live model was not trained on. "printer", "tabla" and "guitar" last five seconds.
func Recording(name string, rate int) Sound {
	data, err := recordings.ReadFile("recordings/" + name + ".bin")
	if err != nil {
		panic(err)
	}
	s := make(Sound, len(data))
	for i := range s {
		root := float64(int8(data[i]))
		s[i] = float32(root * math.Abs(root))
	}
	return s.Filtered(16000, rate, func(float64) float64 { return 1 }).At(-24)
}

// Voice returns five seconds of clean speech at −24 dB, by another woman whom the live model was not trained on.
func Voice(rate int) Sound { return Recording("voice", rate) }
