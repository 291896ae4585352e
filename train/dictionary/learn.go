// Package dictionary learns the speech dictionaries that the lasso codes over.
package dictionary

import (
	"math"
	"math/rand/v2"

	"github.com/stillroom-audio/stillroom/internal/lasso"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// Options describe a dictionary and the effort spent on it.
type Options struct {
	Atoms, Bands int
	// Lambda is the lasso's λ for a spectrum of unit norm.
	Lambda float32
	// Batches of 512 spectra are drawn.
	Batches int
	Seed    uint64
}

const (
	batchSize = 512
	// forgetting is the ρ of Mairal et al.'s (1 − 1/t)^ρ, which fades the codes
	// that earlier and worse dictionaries gave.
	forgetting = 4
	// An atom that no spectrum has used for this many batches is drawn afresh.
	patience = 20
)

// Learn fits non-negative atoms to spectra, which holds rows of o.Bands
// magnitudes that are not all zero. It is the online dictionary learning of
// Mairal, Bach, Ponce and Sapiro (2009), in mini-batches. Every spectrum is
// scaled to unit norm, so soft sounds count as much as loud ones: leave the
// pauses out.
func Learn(spectra []float32, o Options) *lasso.Dictionary {
	l := learner{
		Options: o, spectra: spectra, rng: rand.New(rand.NewPCG(o.Seed, 0)),
		a: make([]float32, o.Atoms*o.Atoms), b: make([]float32, o.Atoms*o.Bands),
		lastUsed: make([]int, o.Atoms), scratch: make([]float32, o.Bands),
	}
	l.atoms = make([]float32, o.Atoms*o.Bands)
	for j := range o.Atoms {
		l.draw(l.atoms[j*o.Bands:][:o.Bands])
	}
	l.dict = lasso.NewDictionary(l.atoms, o.Bands)
	coder := lasso.NewCoder(l.dict, lasso.Options{NonNegative: true})
	for l.batch = 1; l.batch <= o.Batches; l.batch++ {
		keep := float32(math.Pow(1-1/float64(l.batch), forgetting))
		vec.Scale(l.a, l.a, keep)
		vec.Scale(l.b, l.b, keep)
		for range batchSize {
			l.accumulate(coder)
		}
		for j := range o.Atoms {
			l.update(j)
		}
		l.dict.Refresh()
	}
	return l.dict
}

type learner struct {
	Options
	spectra  []float32
	rng      *rand.Rand
	atoms    []float32 // dict's own
	dict     *lasso.Dictionary
	a, b     []float32 // Σ y·yᵀ and Σ y·Yᵀ over the codes y of the spectra Y, a row for each atom
	batch    int
	lastUsed []int
	scratch  []float32
}

// draw sets dst to a random spectrum at unit norm.
func (l *learner) draw(dst []float32) {
	for {
		copy(dst, l.spectra[l.rng.IntN(len(l.spectra)/l.Bands)*l.Bands:])
		if normalise(dst) {
			return
		}
	}
}

// accumulate codes one spectrum (Mairal et al., Algorithm 1, lines 3 to 6).
func (l *learner) accumulate(coder *lasso.Coder) {
	l.draw(l.scratch)
	coder.Reset()
	coder.Code(l.scratch, l.Lambda)
	atoms, code := coder.Active()
	for i, j := range atoms {
		l.lastUsed[j] = l.batch
		b := l.b[j*l.Bands:][:l.Bands]
		vec.Mix(b, b, l.scratch, 1, float32(code[i]))
		for m, k := range atoms {
			l.a[j*l.Atoms+k] += float32(code[i] * code[m])
		}
	}
}

// update moves atom j to its optimum given the others (Mairal et al., Eq. 10).
func (l *learner) update(j int) {
	if l.batch-l.lastUsed[j] >= patience {
		l.replace(j)
		return
	}
	u, a := l.scratch, l.a[j*l.Atoms:][:l.Atoms]
	vec.VecMat(u, a, l.atoms)
	vec.Sub(u, l.b[j*l.Bands:], u)
	vec.Mix(u, u, l.dict.Atom(j), 1, a[j])
	vec.Clamp(u, u, 0, math.MaxFloat32)
	if normalise(u) {
		copy(l.dict.Atom(j), u)
	}
}

func (l *learner) replace(j int) {
	l.draw(l.dict.Atom(j))
	l.lastUsed[j] = l.batch
	clear(l.b[j*l.Bands:][:l.Bands])
	for k := range l.Atoms {
		l.a[j*l.Atoms+k], l.a[k*l.Atoms+j] = 0, 0
	}
}

// normalise scales x to unit norm, and reports whether it had any.
func normalise(x []float32) bool {
	energy := vec.Dot(x, x)
	if energy < 1e-30 {
		return false
	}
	vec.Scale(x, x, float32(1/math.Sqrt(float64(energy))))
	return true
}
