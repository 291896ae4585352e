package rnr

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// An Analysis says how sound becomes the spectra that a dictionary describes.
type Analysis struct {
	engine.Banding
	// roots takes the square root of each magnitude, so that the lasso's squared
	// error is not spent on the first formant alone.
	roots bool
}

// Wideband is the default engine's analysis, up to 8 kHz.
func Wideband() Analysis {
	return Analysis{engine.Banding{WindowSeconds: 0.032, HopSeconds: 0.010, Shape: stft.Hann, SingleBins: 80, Count: 128}, true}
}

// Narrowband is the paper's analysis: 20 ms Hamming frames every 10 ms, up to 4 kHz.
func Narrowband() Analysis {
	return Analysis{engine.Banding{WindowSeconds: 0.020, HopSeconds: 0.010, Shape: stft.Hamming, SingleBins: 81, Count: 81}, false}
}

// Size is the length of a spectrum and of an atom: the bands, padded for SIMD.
func (a Analysis) Size() int { return vec.Pad(a.Count) }

// Spectra calls visit with each frame of a mono clip, as the lasso would see it,
// and with the frame's power. The slice is reused.
func (a Analysis) Spectra(samples []float32, sampleRate int, visit func(spectrum []float32, power float32)) {
	l, spectrum := a.At(sampleRate), make([]float32, a.Size())
	l.Spectra(spectrum, samples, 1, func() {
		power := vec.Dot(spectrum, spectrum)
		if a.roots {
			vec.Sqrt(spectrum, spectrum)
		}
		visit(spectrum, power)
	})
}
