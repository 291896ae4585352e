package dictionary

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/lasso"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// Spectra mixed from a few hidden atoms give those atoms back, through Pack,
// and the prior finds the one that every spectrum holds.
func TestLearnRecoversHiddenAtoms(t *testing.T) {
	const atoms, bands, count = 12, 48, 2000
	rng := rand.New(rand.NewPCG(1, 1))
	values := make([]float32, atoms*bands)
	for i := range values {
		if rng.IntN(5) == 0 {
			values[i] = 0.2 + rng.Float32()
		}
	}
	hidden := lasso.NewDictionary(values, bands)
	spectra := make([]float32, count*bands)
	for spectrum := range slices.Chunk(spectra, bands) {
		for _, j := range []int{0, rng.IntN(atoms), rng.IntN(atoms)} {
			vec.Mix(spectrum, spectrum, hidden.Atom(j), 1, 0.05+float32(rng.ExpFloat64()))
		}
	}

	options := Options{Atoms: atoms, Bands: bands, Lambda: 0.05, Batches: 100, Seed: 1}
	packed := Pack(Learn(spectra, options), 63)
	if !slices.Equal(packed, Pack(Learn(spectra, options), 63)) {
		t.Error("one seed gave two dictionaries")
	}
	learned, match := lasso.Unpack(string(packed), bands), make([]float32, atoms)
	for j := range atoms {
		if learned.Correlate(match, hidden.Atom(j)); slices.Max(match) < 0.9 {
			t.Errorf("the best match of hidden atom %d has the cosine %.2f", j, slices.Max(match))
		}
	}
	prior := Prior(hidden, spectra, options.Lambda)
	if prior[0] < 0.8 || slices.Max(prior[1:]) > 0.3 {
		t.Errorf("prior %.2f: want the first near 1 and the rest near 1/6", prior)
	}
}
