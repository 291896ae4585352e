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
	// The rest widen on a log scale.
	singleBins = 80
	// resolutionHz is how much more the window blurs a spectrum than a profile's does.
	resolutionHz = 40
)

// Grid returns the engine's framing at a sample rate.
func Grid(sampleRate int) stft.Grid {
	return stft.NewGrid(sampleRate, windowSeconds, hopSeconds, stft.LowDelay)
}

// Edges returns the edges of the engine's bands, in hertz.
func Edges() []float64 { return stft.VoiceEdges(windowSeconds, singleBins, bands) }
