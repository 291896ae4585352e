// Package lasso codes a spectrum as a sparse combination of a dictionary's
// atoms, by solving He et al., Eq. 2:
//
//	y = argmin λ‖y‖₁ + ½‖Y − Φy‖₂²
//
// It embeds no dictionary, and nothing in it allocates after construction.
package lasso

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

// A Dictionary holds atoms of unit norm and their Gram matrix. Any number of
// Coders may share one, on any goroutines.
type Dictionary struct {
	size, bands int
	atoms       []float32 // size rows of bands
	gram        []float32 // size rows of size
	fixed       fixedAtoms
}

// NewDictionary takes over atoms, which holds one row of the given number of
// bands for each atom, and scales each row to unit norm.
func NewDictionary(atoms []float32, bands int) *Dictionary {
	size := len(atoms) / bands
	d := &Dictionary{size: size, bands: bands, atoms: atoms, gram: make([]float32, size*size)}
	d.Refresh()
	return d
}

// Unpack reads non-negative atoms stored as the square roots of their values,
// one byte each, at any scale for each atom.
func Unpack(packed string, bands int) *Dictionary {
	atoms := make([]float32, len(packed))
	for i := range atoms {
		root := float32(packed[i])
		atoms[i] = root * root
	}
	return NewDictionary(atoms, bands)
}

// Size is the number of atoms.
func (d *Dictionary) Size() int { return d.size }

// Bands is the length of each atom.
func (d *Dictionary) Bands() int { return d.bands }

// Atom returns atom j itself. After writing to it, call Refresh.
func (d *Dictionary) Atom(j int) []float32 { return d.atoms[j*d.bands : (j+1)*d.bands] }

// Refresh restores the unit norms and the Gram matrix after atoms have been
// changed. The dictionary's Coders must then be Reset.
func (d *Dictionary) Refresh() {
	for j := range d.size {
		atom := d.Atom(j)
		if energy := vec.Dot(atom, atom); energy > 0 {
			vec.Scale(atom, atom, float32(1/math.Sqrt(float64(energy))))
		}
	}
	for j := range d.size {
		row := d.gramRow(j)[:j+1]
		d.Correlate(row, d.Atom(j))
		for k, g := range row {
			d.gram[k*d.size+j] = g
		}
	}
	d.fixed = newFixedAtoms(d)
}

// Correlate sets dst to Φᵀ·spectrum: one value for each atom.
func (d *Dictionary) Correlate(dst, spectrum []float32) { vec.MatVec(dst, d.atoms, spectrum) }

func (d *Dictionary) gramRow(j int) []float32 { return d.gram[j*d.size : (j+1)*d.size] }
