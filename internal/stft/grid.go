package stft

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

// referenceRate sets the unit of magnitude: white noise of variance 1 at this
// rate has a mean power of 1 in every bin. The same steady sound then has the
// same magnitudes at any rate and with any window.
const referenceRate = 16000

// A Grid says how sound at one rate is cut into frames. Magnitudes have the same unit on every Grid.
type Grid struct {
	Rate   int
	Window int // samples in a frame
	Hop    int // samples between frames
	Size   int // samples in the padded FFT
	Shape  Shape
}

// NewGrid fits frames to a rate. The hop rounds down, so that a delay of whole
// hops never passes its stated time.
func NewGrid(rate int, windowSeconds, hopSeconds float64, shape Shape) Grid {
	window := int(math.Round(windowSeconds * float64(rate)))
	return Grid{rate, window, int(hopSeconds*float64(rate) + 1e-6), vec.FFTSize(window), shape}
}

// Bins returns the number of frequencies in a spectrum, from 0 to half the rate.
func (g Grid) Bins() int { return g.Size/2 + 1 }

// PaddedBins returns the length of a slice that holds a spectrum: Bins, rounded up for SIMD.
func (g Grid) PaddedBins() int { return vec.Pad(g.Bins()) }

// BinHz returns the distance between bins.
func (g Grid) BinHz() float64 { return float64(g.Rate) / float64(g.Size) }

// HopSeconds returns the time between frames.
func (g Grid) HopSeconds() float64 { return float64(g.Hop) / float64(g.Rate) }

// Latency returns the delay from input to output, in samples.
func (g Grid) Latency() int {
	if g.Shape == LowDelay {
		return 2 * g.Hop
	}
	return g.Window
}
