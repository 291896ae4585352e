package plca

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/separator"
)

// memoryFrames is how many pauses the detector's threshold follows.
const memoryFrames = 200

// A detector hears speech in a frame that the noise bases alone explain badly
// (Duan et al., Section 3): worse than they explain noise, by a standard deviation.
type detector struct {
	*separator.Separator
	iterations int
	// The error's mean and mean square on noise, and how many frames stand behind them.
	mean, square, frames float32
}

func newDetector(l layout) *detector {
	return &detector{Separator: separator.New(l.Size, 0, l.maxNoiseBases+pauseBases), iterations: l.detectorIterations}
}

// start takes the threshold from a capture, if it is not empty.
func (d *detector) start(c capture) {
	d.mean, d.square, d.frames = *c.errorMean, *c.errorSquare, 0
	if c.count() > 0 {
		d.frames = memoryFrames
	}
}

// follow moves the threshold toward a frame that is known to be noise.
func (d *detector) follow(v []float32) {
	err := d.errorOn(v)
	d.frames = min(d.frames+1, memoryFrames)
	d.mean += (err - d.mean) / d.frames
	d.square += (err*err - d.square) / d.frames
}

func (d *detector) hearsSpeech(v []float32) bool { return d.errorOn(v) > threshold(d.mean, d.square) }

func threshold(mean, square float32) float32 {
	return mean + float32(math.Sqrt(float64(max(square-mean*mean, 0))))
}

func (d *detector) errorOn(v []float32) float32 {
	d.Relax(1)
	for range d.iterations {
		d.Expect(v)
		d.Reweigh()
	}
	return d.Divergence(v)
}
