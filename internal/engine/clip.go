package engine

import "errors"

// MaxClipSeconds is the longest sound for a method that needs all of it at once.
const MaxClipSeconds = 120

// The reasons for which CheckClip refuses, beside those of CheckSound.
var (
	ErrClipTooLong = errors.New("this method works on a whole clip at once, of two minutes at most")
	ErrNoProfile   = errors.New("this method needs noise to learn from")
)

// CheckClip is CheckSound for a method that cleans a whole clip at once.
func CheckClip(samples []float32, sampleRate, channels int, p *Profile) (int, error) {
	switch channels, err := CheckSound(samples, sampleRate, channels); {
	case err != nil:
		return 0, err
	case len(samples)/channels > MaxClipSeconds*sampleRate:
		return 0, ErrClipTooLong
	case p == nil:
		return 0, ErrNoProfile
	default:
		return channels, p.Check()
	}
}
