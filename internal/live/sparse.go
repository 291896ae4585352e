package live

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/lasso"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	// Atoms counts the shipped atoms of speech.
	Atoms = 256
	// A code uses so many atoms at most, and brings in so many at a time.
	activeAtoms, atomsAFrame = 12, 1
	// sparsity is λ, for a spectrum of unit norm.
	sparsity = 0.03
	// An atom that is used in this share of the pauses is masked by half.
	halfMaskedUse = 0.15
	useSeconds    = 2
)

// A recoding describes PLCA's speech with atoms of clean speech, and leaves out
// those that PLCA's leftover noise uses in the pauses (He et al., Algorithm I).
type recoding struct {
	coder             *lasso.Coder
	use, mask, speech []float32
}

func newRecoding(atoms *lasso.Dictionary) *recoding {
	return &recoding{
		coder: lasso.NewCoder(atoms, lasso.Options{NonNegative: true, MaxActive: activeAtoms, MaxSteps: atomsAFrame}),
		use:   make([]float32, atoms.Size()), mask: make([]float32, atoms.Size()), speech: make([]float32, bands),
	}
}

func (r *recoding) reset() {
	r.coder.Reset()
	clear(r.use)
	vec.Fill(r.mask, 1)
}

// code works on the roots of the magnitudes, so that soft harmonics count too.
func (r *recoding) code(speech []float32, pause bool) {
	vec.Sqrt(r.speech, speech)
	r.coder.Code(r.speech, sparsity*float32(math.Sqrt(float64(vec.Sum(speech)))))
	if pause {
		const rate = hopSeconds / useSeconds
		vec.Affine(r.use, r.use, 1-rate, 1e-12)
		atoms, _ := r.coder.Active()
		for _, atom := range atoms {
			r.use[atom] += rate
		}
		vec.Scale(r.mask, r.use, -math.Ln2/halfMaskedUse)
		vec.Exp(r.mask, r.mask)
	}
	r.coder.Reconstruct(r.speech, r.mask)
	vec.Mul(r.speech, r.speech, r.speech)
}
