package live

import (
	"slices"

	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// A Stretch is part of a recording, in seconds.
type Stretch struct{ From, To float64 }

// FindSpeech returns where somebody talks in interleaved samples, with a margin
// for the soft ends of words. Babble is noise and must not count, so a voice has
// to stand out from the recording's quieter moments for a syllable's length.
func FindSpeech(samples []float32, sampleRate, channels int) []Stretch {
	const (
		sure            = 0.9
		prominence      = 4 // in power
		syllableSeconds = 0.08
		marginSeconds   = 0.2
	)
	e := shipped().New(sampleRate).(*denoiser)
	gains := make([]float32, e.grid.PaddedBins())
	var powers, voices []float32
	stft.Frames(e.grid, samples, channels, func(bins []float32) {
		var voice float32
		if vec.Peak(bins) > 0 {
			speech := e.Gains(gains, bins)
			powers = append(powers, vec.Dot(e.magnitudes, e.magnitudes))
			if speech > sure {
				vec.Mul(e.gains, e.gains, e.magnitudes)
				voice = vec.Dot(e.gains, e.gains)
			}
		}
		voices = append(voices, voice)
	})
	if len(powers) == 0 {
		return nil
	}
	slices.Sort(powers)
	threshold, hop := prominence*powers[len(powers)/10], e.grid.HopSeconds()

	var talk []Stretch
	start := 0
	for i, voice := range append(voices, 0) {
		if voice > threshold {
			continue
		}
		if float64(i-start)*hop >= syllableSeconds {
			talk = append(talk, Stretch{float64(start)*hop - marginSeconds, float64(i)*hop + marginSeconds})
		}
		start = i + 1
	}
	return talk
}
