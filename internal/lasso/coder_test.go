package lasso

import (
	"flag"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

// The properties are seeded, unless the command line gives another seed.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}

func randomValues(rng *rand.Rand, n int, signed bool) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(rng.NormFloat64())
		if !signed {
			x[i] *= x[i]
		}
	}
	return x
}

func widen(x []float32) []float64 {
	wide := make([]float64, len(x))
	for i, v := range x {
		wide[i] = float64(v)
	}
	return wide
}

// residual returns Y − Φy and the dense y, in float64.
func residual(c *Coder, spectrum []float32) (rest, code []float64) {
	rest, code = widen(spectrum), make([]float64, c.dict.Size())
	atoms, coefficients := c.Active()
	for i, j := range atoms {
		code[j] += coefficients[i]
		floats.AddScaled(rest, -coefficients[i], widen(c.dict.Atom(j)))
	}
	return rest, code
}

// At the optimum, an atom in use correlates with the residual by exactly
// λ·sign, and no idle atom by more than λ.
func TestOptimalityConditions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		size, bands := rapid.IntRange(1, 96).Draw(t, "size"), rapid.IntRange(1, 40).Draw(t, "bands")
		signed, nonNegative := rapid.Bool().Draw(t, "signed data"), rapid.Bool().Draw(t, "non-negative")
		atoms := randomValues(rng, size*bands, signed)
		if rapid.Bool().Draw(t, "repeat an atom") {
			copy(atoms[(size-1)*bands:], atoms[:bands])
		}
		coder := NewCoder(NewDictionary(atoms, bands), Options{NonNegative: nonNegative})

		for range 4 { // all but the first start warm, at another level
			spectrum, level := randomValues(rng, bands, signed), math.Pow(10, 8*rng.Float64()-4)
			for f := range spectrum {
				spectrum[f] *= float32(level)
			}
			norm := floats.Norm(widen(spectrum), 2)
			lambda := norm * math.Pow(10, -2*rng.Float64())
			coder.Code(spectrum, float32(lambda))

			rest, code := residual(coder, spectrum)
			for j, y := range code {
				g := floats.Dot(widen(coder.dict.Atom(j)), rest)
				excess := math.Abs(g) - lambda
				switch {
				case nonNegative && y < 0:
					t.Fatalf("atom %d has the coefficient %g", j, y)
				case y != 0:
					excess = math.Abs(g - math.Copysign(lambda, y))
				case nonNegative:
					excess = g - lambda
				}
				if !(excess <= 2e-4*norm) {
					t.Fatalf("atom %d: coefficient %g, correlation %g, λ %g", j, y, g, lambda)
				}
			}
		}
	})
}

func TestLimitedSearchContinuesInTheNextFrame(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	dict, spectrum := NewDictionary(randomValues(rng, 200*32, false), 32), randomValues(rng, 32, false)
	const lambda = 0.1
	objective := func(c *Coder) float64 {
		c.Code(spectrum, lambda)
		rest, code := residual(c, spectrum)
		return lambda*floats.Norm(code, 1) + floats.Dot(rest, rest)/2
	}
	best := objective(NewCoder(dict, Options{NonNegative: true}))

	limited, last := NewCoder(dict, Options{NonNegative: true, MaxSteps: 2}), math.Inf(1)
	for frame := range 30 {
		now := objective(limited)
		if atoms, _ := limited.Active(); now > last+1e-6 || len(atoms) > 2*(frame+1) {
			t.Fatalf("frame %d: objective %g after %g, with %d atoms", frame, now, last, len(atoms))
		}
		last = now
	}
	if last > best+1e-5 {
		t.Errorf("the objective ends at %g; the optimum is %g", last, best)
	}

	small := NewCoder(dict, Options{NonNegative: true, MaxActive: 3})
	small.Code(spectrum, lambda)
	if atoms, _ := small.Active(); len(atoms) != 3 {
		t.Errorf("%d atoms in use, want 3", len(atoms))
	}
}

func TestMaskLeavesAtomsOut(t *testing.T) {
	coder := NewCoder(Unpack("\x09\x00\x00\x00\x03\x00\x00\x00\x01", 3), Options{})
	coder.Code([]float32{5, -3, 0.5}, 1)
	got := make([]float32, 3)
	for _, c := range []struct{ mask, want []float32 }{{nil, []float32{4, -2, 0}}, {[]float32{0, 1, 1}, []float32{0, -2, 0}}} {
		if coder.Reconstruct(got, c.mask); !floats.EqualApprox(widen(got), widen(c.want), 1e-4) {
			t.Errorf("mask %v gives %v, want %v", c.mask, got, c.want)
		}
	}
}

func TestCodeDoesNotAllocate(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	coder := NewCoder(NewDictionary(randomValues(rng, 256*64, false), 64), Options{NonNegative: true})
	frames, out, i := randomValues(rng, 16*64, false), make([]float32, 64), 0
	if n := testing.AllocsPerRun(15, func() {
		coder.Code(frames[i*64:][:64], 0.2)
		coder.Reconstruct(out, nil)
		i++
	}); n != 0 {
		t.Errorf("%g allocations a frame", n)
	}
}
