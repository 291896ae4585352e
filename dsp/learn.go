package dsp

import (
	"errors"

	"github.com/stillroom-audio/stillroom/dsp/live"
	"github.com/stillroom-audio/stillroom/dsp/noise"
)

// The length of a capture that Learn accepts.
const (
	MinLearnSeconds = 0.5
	MaxLearnSeconds = 600
)

// The reasons for which Learn refuses a capture.
var (
	ErrTooShort = errors.New("the noise capture is too short: it needs at least half a second")
	ErrTooLong  = errors.New("the noise capture is longer than ten minutes: a few seconds are enough")
	ErrSilent   = errors.New("the noise capture is silent: check that the microphone is not muted, or choose a stretch with noise")
	ErrSpeech   = errors.New("the noise capture is mostly speech: try again while nobody talks, or choose a stretch with noise alone")
)

// Learn makes a Profile from interleaved samples of noise. It leaves out any
// digital silence and any speech, and refuses if too little noise is left.
func Learn(samples []float32, sampleRate, channels int) (*Profile, error) {
	if err := checkFormat(sampleRate, channels); err != nil {
		return nil, err
	}
	switch seconds := float64(len(samples)/channels) / float64(sampleRate); {
	case seconds < MinLearnSeconds:
		return nil, ErrTooShort
	case seconds > MaxLearnSeconds:
		return nil, ErrTooLong
	}
	// The ends of a capture fill no whole frame, so less than the least length may be left.
	const leastNoiseSeconds = 0.8 * MinLearnSeconds
	capture := noise.NewCapture(samples, sampleRate, channels)
	if capture.Seconds() < leastNoiseSeconds {
		return nil, ErrSilent
	}
	for _, talk := range live.FindSpeech(samples, sampleRate, channels) {
		capture.Drop(talk.From, talk.To)
	}
	if capture.Seconds() < leastNoiseSeconds {
		return nil, ErrSpeech
	}
	return capture.Profile(), nil
}
