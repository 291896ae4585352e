package plca

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/stft"
)

// The sizes in Duan et al., Section 5.
const (
	windowSeconds = 0.064
	hopSeconds    = 0.016
	speechBases   = 20
	bufferFrames  = 60
	rampLength    = 20 // EM iterations, which τ counts in
)

// A setting holds the sizes that differ between the published method and the default.
type setting struct {
	// Of the bands up to 8 kHz, the first singleBins are one bin each.
	singleBins, bandCount int
	// Each frame runs this many EM iterations, spaced evenly along the prior's ramp.
	iterations, detectorIterations int
	maxNoiseBases                  int
}

var (
	publishedSizes = setting{singleBins: 512, bandCount: 512, iterations: rampLength, detectorIterations: rampLength, maxNoiseBases: 50}
	tunedSizes     = setting{singleBins: 160, bandCount: 256, iterations: 10, detectorIterations: 5, maxNoiseBases: 20}
)

// A layout is a setting at one sample rate.
type layout struct {
	setting
	engine.Layout
}

func newLayout(sampleRate int, s setting) layout {
	b := engine.Banding{WindowSeconds: windowSeconds, HopSeconds: hopSeconds, Shape: stft.Hann, SingleBins: s.singleBins, Count: s.bandCount}
	return layout{s, b.At(sampleRate)}
}
