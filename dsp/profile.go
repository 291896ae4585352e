package dsp

import (
	"github.com/stillroom-audio/stillroom/dsp/live"
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/learn"
)

// A Profile describes a noise, for any engine and sample rate. It comes from
// [Learn] or [ParseProfile], and goroutines may share one. Its field BandwidthHz
// is half the rate of the capture, and Seconds is how much noise was heard.
type Profile engine.Profile

// The length of a capture that Learn accepts.
const (
	MinLearnSeconds = learn.MinNoiseSeconds
	MaxLearnSeconds = learn.MaxSeconds
)

// The reasons for which Learn refuses a capture.
var (
	ErrTooShort = learn.ErrTooShort
	ErrTooLong  = learn.ErrTooLong
	ErrSilent   = learn.ErrSilent
	ErrSpeech   = learn.ErrSpeech
)

// Learn makes a Profile from a capture of noise. It leaves out any digital
// silence and any speech, and refuses if somebody talks for over a third of the time.
func Learn(samples []float32, sampleRate, channels int) (*Profile, error) {
	p, err := learn.Noise(live.New, samples, sampleRate, channels)
	return (*Profile)(p), err
}

// The reasons for which a profile is refused.
var (
	ErrProfileDamaged = engine.ErrProfileDamaged
	ErrProfileNewer   = engine.ErrProfileNewer
	ErrProfileIsVoice = engine.ErrProfileIsVoice
)

// Bytes returns the form to store, which every later release will open.
func (p *Profile) Bytes() []byte { return (*engine.Profile)(p).Bytes() }

// ParseProfile reads what [Profile.Bytes] wrote.
func ParseProfile(data []byte) (*Profile, error) {
	p, err := engine.ParseProfile(data)
	return (*Profile)(p), err
}

// SetProfile replaces what d knows of the noise; nil clears it. It may take many
// milliseconds. After an error, which is ErrProfileDamaged, d is as it was.
func (d *Denoiser) SetProfile(p *Profile) error { return d.path.SetProfile((*engine.Profile)(p)) }
