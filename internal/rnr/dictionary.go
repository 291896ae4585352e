package rnr

import (
	"errors"
	"slices"
	"sync"

	"github.com/stillroom-audio/stillroom/internal/lasso"
)

// Atoms is the size of both dictionaries.
const Atoms = 1024

// A Model is a stored dictionary, with the Analysis that it describes. Goroutines may share one.
type Model struct {
	Analysis
	stored string

	mutex sync.Mutex
	// unpacked is by the number of bands heard. Each takes 4 MB and a Gram matrix's time, so engines share them.
	unpacked map[int]*lasso.Dictionary
}

// ParseModel reads the default engine's dictionary.
func ParseModel(data string) (*Model, error) { return Wideband().Parse(data) }

// Parse reads what train/dictionary/rnr made for a. That is a byte for each atom, which
// is higher the more often clean speech uses it (the paper's p_d), and then the atoms
// as lasso.Unpack reads them.
func (a Analysis) Parse(data string) (*Model, error) {
	if len(data) != Atoms*(1+a.Size()) {
		return nil, errors.New("the rnr engine's dictionary is damaged")
	}
	return &Model{Analysis: a, stored: data, unpacked: map[int]*lasso.Dictionary{}}, nil
}

// A Dictionary holds atoms of clean speech, and how often speech uses each.
type Dictionary struct {
	*lasso.Dictionary
	prior string
}

// Dictionary returns the atoms, cut off at half the sample rate.
func (m *Model) Dictionary(sampleRate int) Dictionary {
	heard := m.At(sampleRate).Bands.Heard
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.unpacked[heard] == nil {
		atoms := []byte(m.stored[Atoms:])
		for atom := range slices.Chunk(atoms, m.Size()) {
			clear(atom[heard:])
		}
		m.unpacked[heard] = lasso.Unpack(string(atoms), m.Size())
	}
	return Dictionary{m.unpacked[heard], m.stored[:Atoms]}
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
