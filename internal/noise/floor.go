package noise

import "github.com/stillroom-audio/stillroom/internal/vec"

const (
	smoothSeconds  = 0.08
	stretchSeconds = 0.6
	stretches      = 4
)

// A Floor follows the steady part of a sound: the least smoothed magnitude of each band in the
// last two seconds or so. It depends on the sound alone, so no wrong decision can mislead it.
// Only NewFloor allocates.
type Floor struct {
	hopSeconds    float64
	frames        int
	smooth, least []float32
	minima        []float32 // a ring of stretches
}

// NewFloor returns a Floor for spectra of the given length.
func NewFloor(bands int, hopSeconds float64) *Floor {
	return &Floor{hopSeconds: hopSeconds, smooth: make([]float32, bands), least: make([]float32, bands), minima: make([]float32, stretches*bands)}
}

// Reset forgets all that was heard.
func (f *Floor) Reset() { f.frames = 0 }

// Follow takes a frame and returns the floor, which has no zeros and lasts until the next call.
func (f *Floor) Follow(magnitudes []float32) []float32 {
	rate, stretch := float32(f.hopSeconds/smoothSeconds), int(stretchSeconds/f.hopSeconds)
	// The first frames start in silence, and the smoothing has yet to settle.
	settling := float64(f.frames)*f.hopSeconds < 2*smoothSeconds
	if settling {
		rate = 2 / float32(f.frames+2)
	}
	vec.Mix(f.smooth, f.smooth, magnitudes, 1-rate, rate)
	vec.Affine(f.smooth, f.smooth, 1, tiny)
	copy(f.least, f.smooth)
	for s := range stretches {
		least := f.minima[s*len(f.least):][:len(f.least)]
		if settling || f.frames%(stretches*stretch) == s*stretch {
			copy(least, f.smooth)
		}
		vec.Min(least, least, f.smooth)
		vec.Min(f.least, f.least, least)
	}
	if f.frames++; f.frames == 2*stretches*stretch {
		f.frames /= 2 // the same place in the ring, and no overflow
	}
	return f.least
}
