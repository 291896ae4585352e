// Package learn turns a recording into what users store. It asks an engine where the speech is.
package learn

import (
	"errors"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/noise"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// The length of a capture that Noise accepts.
const (
	MinNoiseSeconds = 0.5
	MaxSeconds      = 600
)

// The reasons for which Noise refuses a capture.
var (
	ErrTooShort = errors.New("the noise capture is too short: it needs at least half a second")
	ErrTooLong  = errors.New("the noise capture is longer than ten minutes: a few seconds are enough")
	ErrSilent   = errors.New("the noise capture is silent: check that the microphone is not muted, or choose a stretch with noise")
	ErrSpeech   = errors.New("the noise capture is mostly speech: try again while nobody talks, or choose a stretch with noise alone")
)

// Noise makes a Profile from interleaved samples of noise. It leaves out any
// digital silence and any speech, and refuses if too little noise is left.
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
	// With the whole capture as its profile, the engine does not take babble or music for a
	// talker. With the plainest talk left out, it then hears the softer words too.
	profile := capture.Profile()
	for range 2 {
		if !dropSpeech(judge(sampleRate), capture, profile, samples, channels) {
			break
		}
		if capture.Seconds() < leastNoiseSeconds {
			return nil, ErrSpeech
		}
		profile = capture.Profile()
	}
	return profile, nil
}

// dropSpeech drops each syllable that the engine is sure of, with a margin for the
// soft ends of words. It reports whether there was any.
func dropSpeech(e engine.Engine, capture *noise.Capture, p *engine.Profile, samples []float32, channels int) (found bool) {
	const (
		sure            = 0.9
		syllableSeconds = 0.08
		marginSeconds   = 0.2
	)
	room, gains := make([]float32, e.ProfileSize()), make([]float32, e.Grid().PaddedBins())
	e.PrepareProfile(room, p)
	e.SetProfile(room)
	var now, since float64
	end := func() {
		if now-since >= syllableSeconds {
			capture.Drop(since-marginSeconds, now+marginSeconds)
			found = true
		}
	}
	stft.Frames(e.Grid(), samples, channels, func(frame *stft.Frame) {
		talking := vec.Peak(frame.Magnitudes) > 0 && e.Gains(gains, frame) > sure
		if !talking {
			end()
			since = now + e.Grid().HopSeconds()
		}
		now += e.Grid().HopSeconds()
	})
	end()
	return found
}
