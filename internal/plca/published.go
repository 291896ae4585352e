package plca

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// Published returns the engine in the paper's own form. Without a profile it
// passes sound unchanged.
func Published(sampleRate int) engine.Engine {
	e := &published{newOnline(newLayout(sampleRate, publishedSizes))}
	e.Reset()
	return e
}

type published struct{ online }

func (e *published) Gains(dst []float32, frame *stft.Frame) float32 {
	if len(e.noiseBases) == 0 {
		vec.Fill(dst, 1)
		return 0
	}
	e.Bands.Gather(e.v, frame.Magnitudes)
	e.level = normalise(e.v, e.v)
	talking := e.detector.hearsSpeech(e.v)
	e.begin(talking)
	for i := range e.iterations {
		e.countBuffer(e.separator.SpeechBases())
		e.step(i)
	}
	e.finish()
	vec.Div(e.speech, e.speech, e.v)
	e.Bands.SpreadGains(dst, e.speech, frame.Magnitudes)
	return likelihood(talking)
}

func (e *published) SetProfile(prepared []float32) {
	e.setCapture(prepared)
	e.setNoiseBases(e.capture.bases())
}

func (e *published) Reset() {
	e.SetProfile(nil)
	e.forgetSpeech()
}
