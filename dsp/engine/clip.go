package engine

import "errors"

// MaxClipSeconds is the longest sound that a Clip takes.
const MaxClipSeconds = 120

// The reasons for which a Clip refuses.
var (
	ErrClipTooLong = errors.New("this method works on a whole clip at once, of two minutes at most")
	ErrClipFormat  = errors.New("the clip needs a sample rate from 8 to 192 kHz, and as many samples in each channel")
	ErrNoProfile   = errors.New("this method needs noise to learn from")
)

// A Clip is a method that does not fit the Engine seam, since it needs all of the
// sound at once. It returns the interleaved samples cleaned, aligned and as long
// as they were. NaN and Inf count as 0.
type Clip func(samples []float32, sampleRate, channels int, p *Profile) ([]float32, error)

// CheckClip returns the reason for which a Clip must refuse its arguments, or nil.
func CheckClip(samples []float32, sampleRate, channels int, p *Profile) error {
	switch {
	case sampleRate < 8000 || sampleRate > 192000 || channels < 1 || len(samples)%channels != 0:
		return ErrClipFormat
	case len(samples)/channels > MaxClipSeconds*sampleRate:
		return ErrClipTooLong
	case p == nil:
		return ErrNoProfile
	}
	return nil
}
