// Package plca has the engines of Duan, Mysore and Smaragdis (2012). They need no
// trained model: they describe each frame as a mix of spectra of noise and of speech.
package plca

import (
	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/plca"
)

// New is the dsp.Engine, tuned for calls. It needs no profile.
func New(sampleRate int) engine.Engine { return plca.New(sampleRate) }

// Published is the dsp.Engine in the paper's own form. Without a profile it passes sound unchanged.
func Published(sampleRate int) engine.Engine { return plca.Published(sampleRate) }

// MaxSpeechSeconds is how much of its recording Supervised learns from.
const MaxSpeechSeconds = plca.MaxSpeechSeconds

// ErrNoSpeech is Supervised's refusal of a recording that cannot teach it a voice.
var ErrNoSpeech = plca.ErrNoSpeech

// Supervised returns an engine that takes its spectra of speech from a clean
// recording, at any rate. They never change, so τ has no effect.
func Supervised(speech []float32, sampleRate, channels int) (dsp.Engine, error) {
	return plca.Supervised(speech, sampleRate, channels)
}

// Offline is the dsp.Clip that fits one set of speech spectra to the whole sound.
func Offline(samples []float32, sampleRate, channels int, p *dsp.Profile) ([]float32, error) {
	return plca.Offline(samples, sampleRate, channels, (*engine.Profile)(p))
}
