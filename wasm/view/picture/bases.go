package picture

import (
	"image"
	"math"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

// Bases draws magnitude spectra side by side, each scaled to its own peak, on a clear background.
// They share one rising grid of frequencies.
func Bases(dst *image.RGBA, hertz []float32, bases [][]float32) {
	const rangeDB, gap = 36, 2
	clear(dst.Pix)
	width, height := dst.Rect.Dx(), dst.Rect.Dy()
	levels := make([]float32, height)
	for i, basis := range bases {
		peak := vec.Peak(basis) + 1e-20
		for row := range levels {
			levels[row] = interpolate(hertz, basis, float32(hertzAt(float64(row)/float64(height))))/peak + 1e-6
		}
		vec.Log(levels, levels)
		vec.Affine(levels, levels, 20/math.Ln10/rangeDB, 1)
		for x := i * width / len(bases); x < (i+1)*width/len(bases)-gap; x++ {
			paint(dst, x, levels)
		}
	}
}

// interpolate reads a spectrum between the points of its grid.
func interpolate(hertz, spectrum []float32, at float32) float32 {
	above, _ := slices.BinarySearch(hertz, at)
	if above == 0 || above == len(hertz) {
		return spectrum[max(above-1, 0)]
	}
	part := (at - hertz[above-1]) / (hertz[above] - hertz[above-1])
	return spectrum[above-1] + part*(spectrum[above]-spectrum[above-1])
}
