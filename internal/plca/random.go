package plca

import (
	"math/rand/v2"
	"slices"
)

// randomBases deals seeded starting points for EM. They are windows onto one pool
// of random numbers, which is much quicker than drawing afresh in every frame.
type randomBases struct {
	pool   []float32
	bins   int
	source rand.PCG
}

func newRandomBases(bins int) *randomBases {
	r := &randomBases{pool: make([]float32, 8*bins), bins: bins}
	r.reset()
	for i := range r.pool {
		r.pool[i] = float32(1 + r.source.Uint64()%1024)
	}
	r.reset()
	return r
}

func (r *randomBases) reset() { r.source.Seed(1, 2) }

// fill makes each row of bases a random distribution.
func (r *randomBases) fill(bases []float32) {
	for basis := range slices.Chunk(bases, r.bins) {
		normalise(basis, r.pool[r.source.Uint64()%uint64(len(r.pool)-r.bins):][:r.bins])
	}
}
