package live

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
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

// Banding is the engine's framing and its bands.
var Banding = engine.Banding{
	WindowSeconds: windowSeconds, HopSeconds: hopSeconds, Shape: stft.LowDelay,
	SingleBins: singleBins, Count: LowBands, TrebleTops: trebleTops(),
}

func trebleTops() (tops []float64) {
	const lowTopHz = stft.VoiceTopHz + 0.5/windowSeconds
	for band := 1; band < bands-LowBands; band++ {
		tops = append(tops, lowTopHz+float64(band*trebleHz))
	}
	return append(tops, topHz)
}
