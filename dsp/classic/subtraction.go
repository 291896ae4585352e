package classic

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/stft"
)

const (
	mostSubtraction = 4.75
	spectralFloor   = 0.002
	// Subtraction keeps this much of its noise estimate in a frame without speech.
	subtractionMemory = 0.9
)

// SS returns power spectral subtraction (Berouti, Schwartz and Makhoul, 1979).
func SS(sampleRate int) engine.Engine { return newSpectral(sampleRate, stft.Hann, subtract) }

func subtract(gains []float32, f *frame) bool {
	const speechRatio = 2 // 3 dB
	ratio := floats.Sum(f.noisy[:f.voiceBins]) / floats.Sum(f.noise[:f.voiceBins])
	alpha := bySNR(ratio, mostSubtraction)
	for i, p := range f.noisy {
		gains[i] = float32(math.Sqrt(min(max(p-alpha*f.noise[i], spectralFloor*f.noise[i])/p, 1)))
	}
	if ratio < speechRatio {
		f.followNoise(subtractionMemory)
	}
	return ratio >= speechRatio
}

// MB returns multi-band spectral subtraction (Kamath and Loizou, 2002), in bands
// of 1 kHz. The paper first averages each spectrum with two frames on either side.
// An engine cannot see ahead, so this one takes the two before, with the same weights.
func MB(sampleRate int) engine.Engine { return newSpectral(sampleRate, stft.RootHann, subtractBands) }

func subtractBands(gains []float32, f *frame) bool {
	const (
		bandHz = 1000
		// This share of the noisy power goes back in, to mask musical noise.
		masking = 0.05
	)
	f.average()
	speech := itakuraSaito(f) > 0.45
	if !speech {
		f.followNoise(subtractionMemory)
	}
	width, top := int(math.Round(bandHz/f.binHz)), len(f.noisy)-1
	for from, to := 0, 0; to <= top; from = to {
		if to = from + width; to >= top {
			to = top + 1
		}
		delta := 2.5 // Eq. 7
		if from == 0 {
			delta = 1
		} else if from >= f.voiceBins-1-2*width {
			delta = 1.5
		}
		alpha := bySNR(floats.Sum(f.noisy[from:to])/floats.Sum(f.noise[from:to]), mostSubtraction)
		for i := from; i < to; i++ {
			kept := 1 - alpha*delta*f.noise[i]/f.noisy[i] // Eq. 4
			if kept < 0 {
				kept = spectralFloor
			}
			gains[i] = float32(math.Sqrt(min(kept+masking, 1)))
		}
	}
	return speech
}

// average replaces the frame with its weighted mean with the two before it.
func (f *frame) average() {
	const now, before, earliest = 0.32, 0.25, 0.09
	for i, p := range f.noisy {
		m := math.Sqrt(p)
		mean := (now*m + before*f.earlier[0][i] + earliest*f.earlier[1][i]) / (now + before + earliest)
		f.noisy[i], f.earlier[0][i], f.earlier[1][i] = mean*mean, m, f.earlier[0][i]
	}
}

// itakuraSaito returns the mean divergence of the frame from the noise.
func itakuraSaito(f *frame) (mean float64) {
	for i, p := range f.noisy[:f.voiceBins] {
		ratio := p / f.noise[i]
		mean += (ratio - math.Log10(ratio) - 1) / float64(f.voiceBins)
	}
	return mean
}
