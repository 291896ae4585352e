package rnr

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// An Analysis says how sound becomes the spectra that a dictionary describes.
type Analysis struct {
	windowSeconds, hopSeconds float64
	shape                     stft.Shape
	// The first singleBins of the bands are one bin each.
	singleBins, bands int
	// roots takes the square root of each magnitude, so that the lasso's squared
	// error is not spent on the first formant alone.
	roots bool
}

// Wideband is the default engine's analysis, up to 8 kHz.
func Wideband() Analysis { return Analysis{0.032, 0.010, stft.Hann, 80, 128, true} }

// Narrowband is the paper's analysis: 20 ms Hamming frames every 10 ms, up to 4 kHz.
func Narrowband() Analysis { return Analysis{0.020, 0.010, stft.Hamming, 81, 81, false} }

// Size is the length of a spectrum and of an atom: the bands, padded for SIMD.
func (a Analysis) Size() int { return vec.Pad(a.bands) }

// Spectra calls visit with each frame of a mono clip, as the lasso would see it,
// and with the frame's power. The slice is reused.
func (a Analysis) Spectra(samples []float32, sampleRate int, visit func(spectrum []float32, power float32)) {
	l, spectrum := a.layout(sampleRate), make([]float32, a.Size())
	stft.Frames(l.grid, samples, 1, func(frame *stft.Frame) {
		l.bands.Gather(spectrum, frame.Magnitudes)
		power := vec.Dot(spectrum, spectrum)
		if a.roots {
			vec.Sqrt(spectrum, spectrum)
		}
		visit(spectrum, power)
	})
}

// A layout is an Analysis at one sample rate.
type layout struct {
	grid  stft.Grid
	bands *stft.Bands
	edges []float64 // of the bands that the rate holds
}

func (a Analysis) layout(sampleRate int) layout {
	grid, edges := stft.NewGrid(sampleRate, a.windowSeconds, a.hopSeconds, a.shape), stft.VoiceEdges(a.windowSeconds, a.singleBins, a.bands)
	bands := stft.NewBands(grid, edges)
	return layout{grid, bands, edges[:bands.Heard+1]}
}

func (l layout) Grid() stft.Grid { return l.grid }

func (l layout) resampler(p *engine.Profile) *engine.Resampler {
	return p.Resampler(l.edges, float64(l.grid.Rate)/float64(l.grid.Window))
}
