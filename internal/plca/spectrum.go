package plca

import (
	"github.com/stillroom-audio/stillroom/internal/separator"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// leastLevel stands in for a level of 0.
const leastLevel = 1e-12

// normalise sets dst to src as a distribution with no zeros, and returns src's level: its sum.
func normalise(dst, src []float32) (level float32) {
	level = vec.Sum(src) + leastLevel
	vec.Affine(dst, src, 1/level, separator.LeastBasis)
	return level
}

// ratioMask sets dst to speech/(speech + noise). dst may be speech, and noise is overwritten.
func ratioMask(dst, speech, noise []float32) {
	vec.Add(noise, noise, speech)
	vec.Div(dst, speech, noise)
}
