package plca

import "github.com/stillroom-audio/stillroom/internal/vec"

// A buffer holds the latest frames with speech in them, with the weights that each
// was given in its own time (Duan et al., Section 3). Those weights and the noise
// bases are fixed, so each frame's noise part is kept ready made.
type buffer struct {
	bins, held, next int
	spectra, noises  []float32 // a row for each frame
	weights          [bufferFrames][speechBases]float32
	levels           [bufferFrames]float32
	ratios           []float32
}

func newBuffer(bins int) *buffer {
	rows := func() []float32 { return make([]float32, bufferFrames*bins) }
	return &buffer{bins: bins, spectra: rows(), noises: rows(), ratios: rows()}
}

func (b *buffer) reset() { b.held, b.next = 0, 0 }

// push takes a distribution, its level, its speech weights and its noise part.
func (b *buffer) push(v []float32, level float32, weights, noise []float32) {
	copy(b.spectra[b.next*b.bins:], v)
	copy(b.noises[b.next*b.bins:], noise)
	copy(b.weights[b.next][:], weights)
	b.levels[b.next] = level
	b.held, b.next = max(b.held, b.next+1), (b.next+1)%bufferFrames
}

// count sets counts to scale times the buffered frames' terms of Eq. 5, under the given speech bases.
func (b *buffer) count(counts, bases []float32, scale float32) {
	ratios := b.ratios[:b.held*b.bins]
	for s := range b.held {
		vec.VecMat(ratios[s*b.bins:][:b.bins], b.weights[s][:], bases)
	}
	vec.Add(ratios, ratios, b.noises)
	vec.Div(ratios, b.spectra, ratios)
	var shares [bufferFrames]float32
	for z := range speechBases {
		for s := range b.held {
			shares[s] = scale * b.levels[s] * b.weights[s][z]
		}
		vec.VecMat(counts[z*b.bins:][:b.bins], shares[:b.held], ratios)
	}
	vec.Mul(counts, counts, bases)
}
