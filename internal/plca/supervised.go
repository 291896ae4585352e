package plca

import (
	"errors"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// MaxSpeechSeconds is how much of its recording Supervised learns from.
const MaxSpeechSeconds = 120

// ErrNoSpeech is Supervised's refusal of a recording that cannot teach it a voice.
var ErrNoSpeech = errors.New("the recording of clean speech is silent, or shorter than a second")

// Supervised returns the constructor of supervised separation (Duan et al.,
// Section 2). Its speech bases are learned here, from interleaved samples of clean
// speech at any rate, and never change. So τ has no effect.
func Supervised(speech []float32, sampleRate, channels int) (engine.Constructor, error) {
	channels, err := engine.CheckSound(speech, sampleRate, channels)
	if err != nil {
		return nil, err
	}
	speech = speech[:min(len(speech), MaxSpeechSeconds*sampleRate*channels)]
	from := newLayout(sampleRate, tunedSizes)
	g := from.spectrogram(speech, channels)
	if len(speech) < sampleRate*channels || vec.Peak(g.levels) < 1e-6 {
		return nil, ErrNoSpeech
	}
	learned := decompose(g, speechBases, nil, offlineIterations).SpeechBases()
	return func(sampleRate int) engine.Engine {
		e := newTuned(sampleRate)
		for basis := range slices.Chunk(learned, from.Size) {
			row := make([]float32, e.Size)
			copy(row[:e.Bands.Heard], basis)
			normalise(row, row)
			e.voice = append(e.voice, row...)
		}
		e.Reset()
		return e
	}, nil
}
