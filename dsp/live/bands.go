package live

import (
	"math"

	"github.com/stillroom-audio/stillroom/dsp/engine"
	"github.com/stillroom-audio/stillroom/internal/gainnet"
)

const (
	windowSeconds = 0.032
	hopSeconds    = 0.010

	bands = gainnet.Bands
	// The first bands are single bins, fine enough to part a voice's harmonics.
	// The rest widen on a log scale.
	singleBins = 80
	binHz      = 1 / windowSeconds
	topHz      = 8000
	// resolutionHz is how much more the window blurs a spectrum than a profile's does.
	resolutionHz = 40
)

// Grid returns the engine's framing at a sample rate.
func Grid(sampleRate int) engine.Grid {
	return engine.NewGrid(sampleRate, windowSeconds, hopSeconds, engine.LowDelay)
}

// Edges returns the edges of the engine's bands, in hertz.
func Edges() []float64 {
	edges := make([]float64, bands+1)
	for i := range edges {
		bin := float64(i)
		if i > singleBins {
			bin = math.Round(singleBins * math.Pow((topHz/binHz+1)/singleBins, float64(i-singleBins)/(bands-singleBins)))
		}
		edges[i] = (bin - 0.5) * binHz
	}
	return edges
}
