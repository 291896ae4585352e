package engine

import (
	"cmp"
	"errors"
)

// The sound that an engine takes.
const (
	MinSampleRate = 8000
	MaxSampleRate = 192000
	MaxChannels   = 64
)

// The reasons for which CheckSound refuses.
var (
	ErrSampleRate = errors.New("the sample rate must be from 8 to 192 kHz")
	ErrChannels   = errors.New("there must be from 1 to 64 channels, with as many samples in each")
)

// CheckSound checks the format of interleaved samples, which may be none. It
// returns the number of channels, of which 0 means 1.
func CheckSound(samples []float32, sampleRate, channels int) (int, error) {
	switch channels = cmp.Or(channels, 1); {
	case sampleRate < MinSampleRate || sampleRate > MaxSampleRate:
		return 0, ErrSampleRate
	case channels < 1 || channels > MaxChannels || len(samples)%channels != 0:
		return 0, ErrChannels
	}
	return channels, nil
}
