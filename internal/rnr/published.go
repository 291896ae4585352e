package rnr

import (
	"math"
	"math/rand/v2"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/lasso"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// Parameters are the inputs of Algorithm I.
type Parameters struct {
	// Lambda is λ, as a multiple of the norm of the noise's spectrum. The paper's
	// values hold for its own signal scale alone, and grow with the noise as this does.
	Lambda float32
	// An atom is masked if it is among the noise's K most used, and among speech's
	// Rare least used. Both run from 0 to Atoms.
	K, Rare int
}

// Paper returns the published k and h, and as the paper does, the λ at which
// basis pursuit denoising does best on the training audio.
func Paper() Parameters { return Parameters{Lambda: 0.8, K: 50, Rare: 200} }

// Engine returns Algorithm I to the letter, for a Model of the Narrowband analysis.
// It has no τ, and passes sound unchanged without a profile.
func (p Parameters) Engine(m *Model) engine.Constructor {
	return func(sampleRate int) engine.Engine {
		e := &published{
			Parameters: p, Layout: m.At(sampleRate), dict: m.Dictionary(sampleRate),
			prepared: make([]float32, Atoms+1), spectrum: make([]float32, m.Size()), speech: make([]float32, m.Size()),
		}
		e.coder = lasso.NewCoder(e.dict.Dictionary, lasso.Options{})
		return e
	}
}

type published struct {
	Parameters
	engine.Layout
	dict             Dictionary
	coder            *lasso.Coder
	prepared         []float32 // the mask, then λ
	spectrum, speech []float32
}

// Gains is steps 6 and 7.
func (e *published) Gains(dst []float32, frame *stft.Frame) float32 {
	magnitudes := frame.Magnitudes
	mask, lambda := e.prepared[:Atoms], e.prepared[Atoms]
	if lambda == 0 {
		vec.Fill(dst, 1)
		return 0
	}
	e.Bands.Gather(e.spectrum, magnitudes)
	e.coder.Code(e.spectrum, lambda)
	e.coder.Reconstruct(e.speech, mask)
	vec.Clamp(e.speech, e.speech, 0, math.MaxFloat32)
	vec.Affine(e.spectrum, e.spectrum, 1, tiny)
	share := min(vec.Sum(e.speech)/vec.Sum(e.spectrum), 1)
	vec.Div(e.speech, e.speech, e.spectrum)
	e.Bands.SpreadGains(dst, e.speech, magnitudes)
	return share
}

// PrepareProfile is steps 3 to 5. A profile keeps no frames of the noise, so it draws
// some: each is an exemplar with Rayleigh-distributed magnitudes.
func (e *published) PrepareProfile(prepared []float32, p *engine.Profile) {
	const frames = 100 // the paper's one second
	resampler, rng := e.Resampler(p), rand.New(rand.NewPCG(1, 0))
	frame, use := make([]float32, len(e.spectrum)), make([]float32, Atoms)
	resampler.Resample(frame, &p.Mean)
	lambda, coder := e.Lambda*root(vec.Dot(frame, frame)), lasso.NewCoder(e.dict.Dictionary, lasso.Options{})
	var due float32
	for i := range p.Exemplars {
		for due += frames * p.Exemplars[i].Weight; due >= 1; due-- {
			resampler.Resample(frame, &p.Exemplars[i].Spectrum)
			for f := range frame {
				frame[f] *= root(float32(rng.ExpFloat64()))
			}
			coder.Code(frame, lambda)
			atoms, _ := coder.Active()
			for _, j := range atoms {
				use[j]++
			}
		}
	}
	e.dict.Mask(prepared[:Atoms], use, e.K, e.Rare)
	prepared[Atoms] = lambda
}

func (e *published) SetTau(float32)                {}
func (e *published) ProfileSize() int              { return len(e.prepared) }
func (e *published) SetProfile(prepared []float32) { clear(e.prepared[copy(e.prepared, prepared):]) }

func (e *published) Reset() {
	e.SetProfile(nil)
	e.coder.Reset()
}
