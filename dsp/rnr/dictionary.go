package rnr

import (
	_ "embed"
	"slices"

	"github.com/stillroom-audio/stillroom/dsp/rnr/lasso"
)

// Atoms is the size of both dictionaries.
const Atoms = 1024

// train/dictionary/rnr makes these files. Each holds a byte for each atom, which
// is higher the more often clean speech uses it (the paper's p_d), and then the
// atoms as lasso.Unpack reads them. A program links only those that it uses.
var (
	//go:embed wideband.bin
	wideband string
	//go:embed narrowband.bin
	narrowband string
)

// A Dictionary holds atoms of clean speech, and how often speech uses each.
type Dictionary struct {
	*lasso.Dictionary
	prior string
}

// Dictionary returns the atoms for a's spectra, cut off at half the sample rate.
func (a Analysis) Dictionary(sampleRate int) Dictionary {
	atoms, heard := []byte(a.file[Atoms:]), a.layout(sampleRate).bands.Heard
	for atom := range slices.Chunk(atoms, a.Size()) {
		clear(atom[heard:])
	}
	return Dictionary{lasso.Unpack(string(atoms), a.Size()), a.file[:Atoms]}
}

// Mask is step 5 of Algorithm I. Given how much a noise uses each atom, it sets dst
// to 0 for the atoms that are among the noise's k most used and among speech's
// rare least used, and to 1 for the others. It does not allocate.
func (d Dictionary) Mask(dst, use []float32, k, rare int) {
	copy(dst, use)
	slices.Sort(dst)
	g, h := dst[Atoms-max(k, 1)], d.smallestPrior(rare)
	for j, c := range use {
		dst[j] = 1
		if k > 0 && c > 0 && c >= g && d.prior[j] < h {
			dst[j] = 0
		}
	}
}

// smallestPrior returns the n-th smallest of the priors.
func (d Dictionary) smallestPrior(n int) (h byte) {
	var counts [256]int
	for j := range Atoms {
		counts[d.prior[j]]++
	}
	for ; n > counts[h]; h++ {
		n -= counts[h]
	}
	return h
}
