// Package downmix turns a microphone's channels into one.
package downmix

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

// MaxChannels is the most that Web Audio carries on one connection.
const MaxChannels = 32

const (
	unusedRatio    = 1e-3 // a channel whose recent peak is 30 dB under the loudest is unused
	releaseSeconds = 4    // for a peak to fall by about 4 dB
	glideSeconds   = 0.25
)

// A Mixer adds channels up, and divides by the number that are in use. So a voice keeps
// its level whether it is on every channel or on one input of an audio interface.
// It turns over a channel that opposes those before it, as when a mono microphone is plugged
// into a stereo socket: the plain sum would be silent.
type Mixer struct {
	frames         int
	release, glide float32
	channels       int
	peaks          [MaxChannels]float32 // of power
	polarities     [MaxChannels]polarity
	gain           float32 // 0 until there is sound
}

// New returns a Mixer for blocks of the given number of frames.
func New(sampleRate, frames int) *Mixer {
	seconds := float64(frames) / float64(sampleRate)
	return &Mixer{
		frames:  frames,
		release: float32(math.Exp(-seconds / releaseSeconds)),
		glide:   float32(-math.Expm1(-seconds / glideSeconds)),
	}
}

// Mix takes one block of each channel in turn, mixes them over the first, and returns that.
func (m *Mixer) Mix(planes []float32, channels int) []float32 {
	if channels != m.channels {
		*m = Mixer{frames: m.frames, release: m.release, glide: m.glide, channels: channels}
	}
	mono := planes[:m.frames]
	if channels == 1 {
		return mono
	}
	peaks := m.peaks[:channels]
	for c := range peaks {
		plane := planes[c*m.frames:][:m.frames]
		vec.KeepBetween(plane, plane, 1e-12, 1e7) // no NaN, and no denormal power
		power := vec.Dot(plane, plane)
		peaks[c] = max(peaks[c]*m.release, power)
		if c > 0 {
			sign := m.polarities[c].follow(vec.Dot(mono, plane), vec.Dot(mono, mono), power, m.glide)
			vec.Mix(mono, mono, plane, 1, sign)
		}
	}
	vec.KeepBetween(peaks, peaks, 1e-30, math.MaxFloat32)

	least, used := vec.Peak(peaks)*unusedRatio, 0
	for _, peak := range peaks {
		if peak > least {
			used++
		}
	}
	switch {
	case used == 0:
	case m.gain == 0:
		m.gain = 1 / float32(used)
	default:
		m.gain += m.glide * (1/float32(used) - m.gain)
	}
	vec.Scale(mono, mono, m.gain)
	return mono
}
