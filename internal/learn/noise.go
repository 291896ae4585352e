// Package learn turns a recording into what users store. It asks an engine where the speech is.
package learn

import (
	"errors"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/noise"
)

// The length of a capture that Noise accepts.
const (
	MinNoiseSeconds = 0.5
	MaxSeconds      = 600
)

const (
	// mostTalk is the share of a capture in which somebody may talk.
	mostTalk = 1. / 3
	// marginSeconds covers the soft ends of a phrase.
	marginSeconds = 0.2
)

// The reasons for which Noise refuses a capture.
var (
	ErrTooShort = errors.New("the noise capture is too short: it needs at least half a second")
	ErrTooLong  = errors.New("the noise capture is longer than ten minutes: a few seconds are enough")
	ErrSilent   = errors.New("the noise capture is silent: check that the microphone is not muted, or choose a stretch with noise")
	ErrSpeech   = errors.New("the noise capture has too much speech: try again while nobody talks, or choose a stretch with noise alone")
)

// Noise makes a Profile from interleaved samples of noise. It leaves out any
// digital silence and any speech, and refuses if somebody talks for over a third of the time.
func Noise(judge engine.Constructor, samples []float32, sampleRate, channels int) (*engine.Profile, error) {
	channels, err := engine.CheckSound(samples, sampleRate, channels)
	if err != nil {
		return nil, err
	}
	switch seconds := float64(len(samples)/channels) / float64(sampleRate); {
	case seconds < MinNoiseSeconds:
		return nil, ErrTooShort
	case seconds > MaxSeconds:
		return nil, ErrTooLong
	}
	// The ends of a capture fill no whole frame, so less than the least length may be left.
	const leastNoiseSeconds = 0.8 * MinNoiseSeconds
	capture := noise.NewCapture(samples, sampleRate, channels)
	if capture.Seconds() < leastNoiseSeconds {
		return nil, ErrSilent
	}
	// With the whole capture as its profile, the engine does not take babble or music for a talker.
	e, whole := judge(sampleRate), capture.Profile()
	engine.UseProfile(e, whole)
	h := listen(e, samples, nil, channels)
	sure, talk := h.phrases(surely)
	if sure == nil {
		return whole, nil
	}
	// A phrase goes whole if any of it is surely talk.
	heard := capture.Seconds()
	phrases, _ := h.phrases(probably)
	for _, p := range phrases {
		if slices.ContainsFunc(sure, func(s phrase) bool { return s.from < p.to && p.from < s.to }) {
			capture.Drop(p.from-marginSeconds, p.to+marginSeconds)
		}
	}
	if talk > mostTalk*heard || capture.Seconds() < leastNoiseSeconds {
		return nil, ErrSpeech
	}
	return capture.Profile(), nil
}
