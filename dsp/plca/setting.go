package plca

import "github.com/stillroom-audio/stillroom/dsp/engine"

// The sizes in Duan et al., Section 5.
const (
	windowSeconds = 0.064
	hopSeconds    = 0.016
	speechBases   = 20
	bufferFrames  = 60
	rampLength    = 20 // EM iterations, which τ counts in
)

// A setting holds all that differs between the published method and the default.
type setting struct {
	shape engine.Shape
	// Of the bands up to 8 kHz, the first singleBins are one bin each.
	singleBins, bands int
	// Each frame runs this many EM iterations, spaced evenly along the prior's ramp.
	iterations, detectorIterations int
	// recount runs the buffer's E-step in every iteration, and not just the first.
	recount bool
	// mask applies speech/(speech + noise) to the input. Without it, the output is
	// built from the speech bases.
	mask bool

	Alpha, Sigma, Enough, Cap, CapEM, Pow, LevelPow, Relax, Over, Floor, Spread, Smooth, AlphaK, Sub, Hop float32
	Atoms, MaxK, FitIt                                                                                    int
}

var (
	published = setting{shape: engine.Hann, singleBins: 512, bands: 512, iterations: rampLength, detectorIterations: rampLength, recount: true,
		Alpha: 10, Sigma: 1, Enough: 0.1, LevelPow: 1, Relax: 1, Spread: 1, Atoms: 16, MaxK: 50, FitIt: 40}
	tuned = setting{shape: engine.Hann, singleBins: 160, bands: 256, iterations: 20, detectorIterations: 10, mask: true,
		Alpha: 10, Sigma: 1, Enough: 0.1, LevelPow: 1, Relax: 1, Spread: 1, Atoms: 16, MaxK: 20, FitIt: 40, Pow: 1, Over: 1}
)
