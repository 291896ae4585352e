// Package sound makes and measures sounds for tests. It runs in WebAssembly too.
package sound

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/dsp/fourier"
)

// A Sound is mono samples.
type Sound []float32

// White returns white noise at 0 dB.
func White(seed uint64, n int) Sound {
	r, s := rand.New(rand.NewPCG(seed, 0)), make(Sound, n)
	for i := range s {
		s[i] = float32(r.NormFloat64())
	}
	return s
}

// Pink returns pink noise up to 8 kHz at −30 dB. A seed gives the same sound at every rate.
func Pink(seed uint64, rate, seconds int) Sound {
	return White(seed, seconds*16000).Filtered(16000, rate, func(hz float64) float64 { return 1 / math.Sqrt(hz+100) }).At(-30)
}

// Filtered returns s at a new rate, with the given gain at each frequency.
func (s Sound) Filtered(from, to int, gain func(hz float64) float64) Sound {
	x := make([]float64, len(s))
	for i, v := range s {
		x[i] = float64(v)
	}
	out := make(Sound, len(s)*to/from)
	spectrum := make([]complex128, len(out)/2+1)
	copy(spectrum, fourier.NewFFT(len(x)).Coefficients(nil, x))
	for i := range spectrum {
		spectrum[i] *= complex(gain(float64(i)*float64(from)/float64(len(s)))/float64(len(s)), 0)
	}
	for i, v := range fourier.NewFFT(len(out)).Sequence(nil, spectrum) {
		out[i] = float32(v)
	}
	return out
}

// Level returns the mean power in dB of full scale; silence is −200.
func (s Sound) Level() float64 {
	var sum float64
	for _, v := range s {
		sum += float64(v) * float64(v)
	}
	return 10 * math.Log10(sum/float64(len(s))+1e-20)
}

// At returns a copy at the given level.
func (s Sound) At(dB float64) Sound { return s.Times(math.Pow(10, (dB-s.Level())/20)) }

// Times returns a scaled copy.
func (s Sound) Times(gain float64) Sound {
	scaled := slices.Clone(s)
	for i := range scaled {
		scaled[i] *= float32(gain)
	}
	return scaled
}

// Plus returns the sum of two sounds, as far as both go.
func (s Sound) Plus(other Sound) Sound {
	sum := slices.Clone(s[:min(len(s), len(other))])
	for i := range sum {
		sum[i] += other[i]
	}
	return sum
}

// Minus returns the difference of two sounds, as far as both go.
func (s Sound) Minus(other Sound) Sound { return s.Plus(other.Times(-1)) }

// SNR returns how far clean stands above its difference from s, in dB.
func (s Sound) SNR(clean Sound) float64 { return clean.Level() - s.Minus(clean).Level() }
