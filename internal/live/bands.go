package live

import (
	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/stft"
)

const (
	windowSeconds = 0.032
	hopSeconds    = 0.010

	bands = gainnet.Bands
	// The first bands are single bins, fine enough to part a voice's harmonics.
	singleBins = 80
	// LowBands reach 8 kHz, widening on a log scale. The rest are the treble.
	LowBands = 112
	// fineBands reach about 4.5 kHz. Above them, the phase and a voice's exemplars add little.
	fineBands = 96
	// Each band of the treble is this wide, but the last one reaches topHz.
	trebleHz, topHz = 500, 20000
	// The level leaves out the bands below this one, where there is only rumble.
	firstVoiced = 3
	// resolutionHz is how much more the window blurs a spectrum than a profile's does.
	resolutionHz = 40
)

// Grid returns the engine's framing at a sample rate.
func Grid(sampleRate int) stft.Grid {
	return stft.NewGrid(sampleRate, windowSeconds, hopSeconds, stft.LowDelay)
}

// Edges returns the edges of the engine's bands, in hertz.
func Edges() []float64 {
	edges := stft.VoiceEdges(windowSeconds, singleBins, LowBands)
	for len(edges) < bands {
		edges = append(edges, edges[len(edges)-1]+trebleHz)
	}
	return append(edges, topHz)
}
