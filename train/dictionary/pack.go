package dictionary

import (
	"math"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/lasso"
)

// Pack stores dict for lasso.Unpack, with the square roots of each atom's
// values rounded to whole numbers from 0 to top. A lower top compresses better.
func Pack(dict *lasso.Dictionary, top uint8) []byte {
	packed := make([]byte, 0, dict.Size()*dict.Bands())
	for j := range dict.Size() {
		peak := slices.Max(dict.Atom(j))
		for _, v := range dict.Atom(j) {
			packed = append(packed, byte(math.Round(float64(top)*math.Sqrt(float64(v/peak)))))
		}
	}
	return packed
}

// Prior returns the share of spectra whose code uses each atom: He et al.'s
// p_d. As in Learn, lambda is for a spectrum of unit norm.
func Prior(dict *lasso.Dictionary, spectra []float32, lambda float32) []float32 {
	coder := lasso.NewCoder(dict, lasso.Options{NonNegative: true})
	prior, unit := make([]float32, dict.Size()), make([]float32, dict.Bands())
	share := float32(dict.Bands()) / float32(len(spectra))
	for spectrum := range slices.Chunk(spectra, dict.Bands()) {
		copy(unit, spectrum)
		normalise(unit)
		coder.Code(unit, lambda)
		atoms, _ := coder.Active()
		for _, j := range atoms {
			prior[j] += share
		}
	}
	return prior
}
