// Package rnr is the residual noise reduction of He, Han, Deng, Zheng and Zheng,
// "A Solution to Residual Noise in Speech Denoising with Sparse Representation"
// (2012). It codes each frame over atoms of clean speech, and rebuilds it without
// the atoms that the noise is fond of.
package rnr

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/lasso"
	"github.com/stillroom-audio/stillroom/internal/noise"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	// At the default τ: λ over the norm of the noise's roots, and the paper's k.
	defaultLambda = 0.08
	defaultK      = 150
	// Only the atoms that speech uses most are never masked.
	rareAtoms = 900
	// Of the frames in pauses, one in countEvery is counted, and one in maskEvery
	// renews the mask. The counts follow about usageSeconds of them.
	countEvery   = 4
	maskEvery    = 32
	usageSeconds = 5
	// A capture counts as this much of the pauses, so that they soon outweigh a wrong one.
	captureSeconds = 0.3
	// tiny stands in for a magnitude of 0.
	tiny = 1e-12
)

// New returns the default RNR engine. It departs from the paper in these ways:
//   - it also learns the noise from the pauses in speech, so it needs no profile;
//   - it codes the roots of what stands above the noise's mean, with no negative
//     coefficients and a bounded search, on the Wideband analysis;
//   - it masks more atoms, but each only as far as the noise has used it;
//   - what it keeps and what it masks become a square-root Wiener gain on the input.
func (m *Model) New(sampleRate int) engine.Engine {
	bands := func() []float32 { return make([]float32, m.Size()) }
	e := &sparse{
		Layout: m.At(sampleRate), dict: m.Dictionary(sampleRate),
		usage: make(usage, usageSize), mask: make([]float32, Atoms), kept: make([]float32, Atoms),
		spectrum: bands(), speech: bands(), noise: bands(),
	}
	e.listener, e.learner = noise.NewListener(e.Grid()), e.newLearner()
	e.coder, e.pauseCoder = e.newCoder(), e.newCoder()
	e.SetTau(engine.DefaultTau)
	e.Reset()
	return e
}

type sparse struct {
	engine.Layout
	dict              Dictionary
	coder, pauseCoder *lasso.Coder
	lambda            float32
	k                 int

	listener *noise.Listener
	learner  *noise.Learner
	pauses   int // frames since the mask was renewed
	usage    usage

	mask, kept              []float32 // for each atom
	staleMask               bool
	spectrum, speech, noise []float32
}

// Only a learner's mean is used: the usage stands in for its atoms.
func (e *sparse) newLearner() *noise.Learner {
	return noise.NewLearner(e.dict.Bands(), 1, e.Grid().HopSeconds())
}

func (e *sparse) newCoder() *lasso.Coder {
	return lasso.NewCoder(e.dict.Dictionary, lasso.Options{NonNegative: true, MaxActive: 32, MaxSteps: 12})
}

func (e *sparse) Gains(dst []float32, frame *stft.Frame) float32 {
	magnitudes := frame.Magnitudes
	e.Bands.Gather(e.spectrum, magnitudes)
	if pause := e.learner.Observe(e.spectrum, e.listener.Speech(magnitudes)); pause != nil {
		e.count(pause)
	}
	if !e.knowsNoise() {
		vec.Fill(dst, 1)
		return 0
	}
	if e.staleMask {
		e.dict.Mask(e.mask, e.usage.shares(), e.k, rareAtoms)
		e.staleMask = false
	}
	codeExcess(e.coder, e.speech, e.spectrum, e.learner.Mean(), e.lambda)
	e.split()
	share := min(vec.Sum(e.speech)/(vec.Sum(e.spectrum)+tiny), 1)

	// √(speech²/(speech² + noise²))
	vec.Mul(e.speech, e.speech, e.speech)
	vec.MulAdd(e.noise, e.noise, e.noise, e.speech)
	vec.Div(e.speech, e.speech, e.noise)
	vec.Sqrt(e.speech, e.speech)
	e.Bands.SpreadGains(dst, e.speech, magnitudes)
	return share
}

// codeExcess solves the lasso (Eq. 2) for the roots of what a spectrum has over the noise's mean.
func codeExcess(c *lasso.Coder, scratch, spectrum, mean []float32, lambda float32) {
	vec.Sub(scratch, spectrum, mean)
	vec.Clamp(scratch, scratch, 0, math.MaxFloat32)
	vec.Sqrt(scratch, scratch)
	c.Code(scratch, lambda*root(vec.Sum(mean)))
}

// split turns the code into magnitudes of speech (Algorithm I, step 7) and of noise.
// A masked atom keeps what it has beyond the noise's peak, which a voice must have put there.
func (e *sparse) split() {
	atoms, coefficients := e.coder.Active()
	for i, j := range atoms {
		e.kept[j] = max(e.mask[j], 1-e.usage.peaks()[j]/float32(coefficients[i]+tiny))
	}
	e.coder.Reconstruct(e.speech, e.kept)
	e.coder.Reconstruct(e.noise, nil)
	vec.Mul(e.speech, e.speech, e.speech)
	vec.MulAdd(e.noise, e.noise, e.noise, e.learner.Mean())
	vec.Sub(e.noise, e.noise, e.speech)
	vec.Clamp(e.noise, e.noise, tiny, math.MaxFloat32)
}

func (e *sparse) knowsNoise() bool { return e.learner.Seconds() > 0 }

// count learns the atoms' usage from a frame of a pause.
func (e *sparse) count(pause []float32) {
	e.pauses = (e.pauses + 1) % maskEvery
	e.staleMask = e.staleMask || e.pauses == 0
	if e.pauses%countEvery == 0 {
		share := float32(countEvery * e.Grid().HopSeconds() / usageSeconds)
		codeExcess(e.pauseCoder, e.speech, pause, e.learner.Mean(), defaultLambda)
		e.usage.fade(share)
		e.usage.add(e.pauseCoder, share)
	}
}

// SetTau scales λ by 0.75 to 1.75, and k by 0 to 4.
func (e *sparse) SetTau(tau float32) {
	k := int(defaultK * tau / engine.DefaultTau)
	e.staleMask = e.staleMask || k != e.k
	e.k, e.lambda = k, defaultLambda*(1+(tau-engine.DefaultTau)/engine.MaxTau)
}

// ProfileSize is that of a usage, followed by the learner's part.
func (e *sparse) ProfileSize() int { return usageSize + e.learner.PreparedSize() }

func (e *sparse) PrepareProfile(dst []float32, p *engine.Profile) {
	resampler, coder, learner := e.Resampler(p), e.newCoder(), e.newLearner()
	brief := *p
	brief.Seconds = captureSeconds
	learner.Prepare(dst[usageSize:], &brief, resampler)
	learner.Set(dst[usageSize:])
	spectrum := make([]float32, e.dict.Bands())
	for i := range p.Exemplars {
		resampler.Resample(spectrum, &p.Exemplars[i].Spectrum)
		coder.Reset()
		codeExcess(coder, spectrum, spectrum, learner.Mean(), defaultLambda)
		usage(dst).add(coder, p.Exemplars[i].Weight)
	}
}

func (e *sparse) SetProfile(prepared []float32) {
	clear(e.usage[copy(e.usage, prepared):])
	e.learner.Set(prepared[min(len(prepared), usageSize):])
	e.pauses, e.staleMask = 0, true
}

func (e *sparse) Reset() {
	e.SetProfile(nil)
	e.listener.Reset()
	e.coder.Reset()
	e.pauseCoder.Reset()
}

// Paint shows the noise's mean and masked atoms, and the other atoms that the last frame used.
func (e *sparse) Paint(dst *engine.Bases) {
	if !e.knowsNoise() {
		return
	}
	paint := func(set *engine.BasisSet, j int) {
		vec.Mul(e.speech, e.dict.Atom(j), e.dict.Atom(j))
		set.Add(e.speech, e.Edges)
	}
	dst.Noise.Add(e.learner.Mean(), e.Edges)
	for j, kept := range e.mask {
		if kept == 0 {
			paint(&dst.Noise, j)
		}
	}
	atoms, _ := e.coder.Active()
	for _, j := range atoms {
		if e.mask[j] == 1 {
			paint(&dst.Speech, j)
		}
	}
}

func root(x float32) float32 { return float32(math.Sqrt(float64(x))) }
