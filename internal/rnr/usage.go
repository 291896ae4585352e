package rnr

import (
	"github.com/stillroom-audio/stillroom/internal/lasso"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// A usage says how a noise uses each atom (Algorithm I, step 4). It lies in one
// slice, so that it can be part of a prepared profile.
type usage []float32

const usageSize = 2 * Atoms

// shares returns the share of the noise's frames that use each atom.
func (u usage) shares() []float32 { return u[:Atoms] }

// peaks returns the largest coefficient that the noise gives each atom.
func (u usage) peaks() []float32 { return u[Atoms:usageSize] }

// add counts the code of some frames of noise, which are the given share of all.
func (u usage) add(code *lasso.Coder, share float32) {
	atoms, coefficients := code.Active()
	for i, j := range atoms {
		u.shares()[j] += share
		u.peaks()[j] = max(u.peaks()[j], float32(coefficients[i]))
	}
}

// fade makes way for new frames, which will be the given share of all.
func (u usage) fade(share float32) {
	vec.Scale(u, u, 1-share)
	vec.KeepBetween(u, u, tiny, 1/tiny) // no denormals
}
