package classic

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/stft"
)

// Wiener returns the Wiener filter on an a priori SNR (Scalart and Filho, 1996),
// in the square-root form that Duan et al. compare with.
func Wiener(sampleRate int) engine.Engine {
	return newSpectral(sampleRate, stft.Hamming, decisionDirected(func(prior, _ float64) float64 {
		return math.Sqrt(prior / (1 + prior))
	}))
}

// LogMMSE returns the log-spectral amplitude estimator (Ephraim and Malah, 1985).
func LogMMSE(sampleRate int) engine.Engine {
	return newSpectral(sampleRate, stft.Hann, decisionDirected(func(prior, posterior float64) float64 {
		wiener := prior / (1 + prior)
		return wiener * math.Exp(expint(wiener*posterior)/2) // Eq. 20
	}))
}

// expint is the exponential integral E₁, within 1e-4 (Abramowitz and Stegun, 5.1.53 and 5.1.54).
func expint(x float64) float64 {
	if x < 1 {
		return -math.Log(x) - 0.57721566 + x*(0.99999193+x*(-0.24991055+x*(0.05519968+x*(-0.00976004+x*0.00107857))))
	}
	return math.Exp(-x) / x * (0.250621 + x*(2.334733+x)) / (1.681534 + x*(3.330657+x))
}

// decisionDirected makes a rule from a gain that depends on the a priori and a
// posteriori SNR. It estimates the first from the last cleaned frame (Ephraim and
// Malah, 1984), and follows the noise while a likelihood ratio finds no speech.
func decisionDirected(gain func(prior, posterior float64) float64) rule {
	const (
		memory     = 0.98
		leastPrior = 0.00316 // −25 dB
		threshold  = 0.15
	)
	return func(gains []float32, f *frame) bool {
		var likelihood float64
		for i, p := range f.noisy {
			posterior := p / f.noise[i]
			prior := max(memory*f.last[i]/f.noise[i]+(1-memory)*max(posterior-1, 0), leastPrior)
			gains[i] = float32(min(gain(prior, posterior), 1))
			if i < f.voiceBins {
				likelihood += posterior*prior/(1+prior) - math.Log1p(prior)
			}
		}
		speech := likelihood/float64(f.voiceBins) >= threshold
		if !speech {
			f.followNoise(memory)
		}
		return speech
	}
}
