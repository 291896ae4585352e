package plca

// The sizes in Duan et al., Section 5.
const (
	windowSeconds = 0.064
	hopSeconds    = 0.016
	speechBases   = 20
	bufferFrames  = 60
	rampLength    = 20 // EM iterations, which τ counts in
)

// A setting holds what differs between the published method and the default.
type setting struct {
	// Of the bands up to 8 kHz, the first singleBins are one bin each.
	singleBins, bandCount int
	// Each frame runs this many EM iterations, spaced evenly along the prior's ramp.
	iterations, detectorIterations int
	maxNoiseBases                  int
	// literal keeps to the paper where the default departs from it: see New.
	literal bool
}

var (
	published = setting{singleBins: 512, bandCount: 512, iterations: rampLength, detectorIterations: rampLength, maxNoiseBases: 50, literal: true}
	tuned     = setting{singleBins: 160, bandCount: 256, iterations: 10, detectorIterations: 5, maxNoiseBases: 20}
)
