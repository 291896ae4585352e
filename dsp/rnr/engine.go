// Package rnr is the residual noise reduction of He, Han, Deng, Zheng and Zheng,
// "A Solution to Residual Noise in Speech Denoising with Sparse Representation"
// (2012). It codes each frame over atoms of clean speech, and rebuilds it without
// the atoms that the noise is fond of.
package rnr

import (
	"math"
	"slices"

	"github.com/stillroom-audio/stillroom/dsp/engine"
	"github.com/stillroom-audio/stillroom/dsp/noise"
	"github.com/stillroom-audio/stillroom/dsp/rnr/lasso"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

type setting struct {
	Lambda, Sub, Mu, DD, Mix, Exp, Soft, Part, Least, Pow, Learn, Bias float32
	K, Rare, Steps, Active, Signed                                     int
	direct                                                             bool
}

var (
	tuned     = setting{Lambda: 0.1, Sub: 1, Mu: 1, K: 50, Rare: 1024, Active: 32, Steps: 12, Exp: 1, Learn: 1}
	published = setting{Lambda: 1, K: 50, Rare: 200, direct: true, Signed: 1}
)

// New returns the default RNR engine.
func New(sampleRate int) engine.Engine { return newSparse(sampleRate, Wideband(), wideband, tuned) }

// Published returns the engine in the paper's own form.
func Published(sampleRate int) engine.Engine {
	return newSparse(sampleRate, Narrowband(), narrowband, published)
}

type sparse struct {
	setting
	Analysis
	grid  engine.Grid
	bands *stft.Bands
	edges []float64
	scale float32

	dict          *lasso.Dictionary
	prior         string
	h             byte
	coder, second *lasso.Coder
	listener      *noise.Listener
	learner       *noise.Learner
	use, mask     []float32
	order         []float32

	spectrum, coded, speech, whole, last []float32
	turn                                 int
}

func newSparse(sampleRate int, a Analysis, file string, s setting) *sparse {
	e := &sparse{setting: s, Analysis: a, grid: a.grid(sampleRate), scale: 1}
	e.bands = stft.NewBands(e.grid, a.edges())
	e.edges = a.edges()[:e.bands.Heard+1]
	e.dict, e.prior = unpack(file, a.Size(), e.bands.Heard)
	sorted := []byte(e.prior + "\xff")
	slices.Sort(sorted)
	e.h = sorted[s.Rare]
	e.coder, e.second = e.newCoder(), e.newCoder()
	e.listener, e.learner = noise.NewListener(e.grid), noise.NewLearner(a.Size(), 1, e.grid.HopSeconds())
	e.use, e.mask, e.order = make([]float32, Atoms), make([]float32, Atoms), make([]float32, Atoms)
	for _, p := range []*[]float32{&e.spectrum, &e.coded, &e.speech, &e.whole, &e.last} {
		*p = make([]float32, a.Size())
	}
	e.Reset()
	return e
}

func (e *sparse) newCoder() *lasso.Coder {
	return lasso.NewCoder(e.dict, lasso.Options{NonNegative: e.Signed == 0, MaxActive: e.Active, MaxSteps: e.Steps})
}

func (e *sparse) Grid() engine.Grid  { return e.grid }
func (e *sparse) SetTau(tau float32) { e.scale = (tau + 2.5) / 7.5; e.setMask() }
func (e *sparse) RoomSize() int      { return Atoms + e.learner.RoomSize() }

func (e *sparse) Prepare(room []float32, p *engine.Profile) {
	r := p.Resampler(e.edges, 1/e.windowSeconds)
	e.learner.Prepare(room[Atoms:], p, r)
	l := noise.NewLearner(e.Size(), 1, e.grid.HopSeconds())
	l.SetRoom(room[Atoms:])
	coder, x := e.newCoder(), make([]float32, e.Size())
	for i := range p.Exemplars {
		r.Resample(x, &p.Exemplars[i].Spectrum)
		coder.Reset()
		e.code(coder, x, x, l.Mean())
		atoms, _ := coder.Active()
		for _, j := range atoms {
			room[j] += p.Exemplars[i].Weight
		}
		clear(x)
	}
}

func (e *sparse) code(c *lasso.Coder, scratch, spectrum, mean []float32) {
	vec.Mix(scratch, spectrum, mean, 1, -e.Sub)
	if e.Pow == 2 {
		for i, y := range spectrum {
			scratch[i] = float32(math.Sqrt(float64(max(0, y*y-e.Sub*mean[i]*mean[i]))))
		}
	}
	norm := vec.Dot(mean, mean)
	if e.roots {
		vec.Clamp(scratch, scratch, 0, math.MaxFloat32)
		vec.Sqrt(scratch, scratch)
		norm = vec.Sum(mean)
	}
	c.Code(scratch, e.Lambda*e.scale*float32(math.Sqrt(float64(norm))))
}

func (e *sparse) SetRoom(room []float32) {
	clear(e.use[copy(e.use, room):])
	e.learner.SetRoom(room[min(len(room), Atoms):])
	e.setMask()
}

func (e *sparse) setMask() {
	for j, u := range e.use {
		e.order[j] = u
	}
	slices.Sort(e.order)
	k := int(float32(e.K) * e.scale)
	for j, u := range e.use {
		e.mask[j] = 1
		if k > 0 && u > e.Least && u >= e.order[Atoms-k] && e.prior[j] < e.h {
			e.mask[j] = e.Soft
		}
	}
}

func (e *sparse) Reset() {
	e.SetRoom(nil)
	e.coder.Reset()
	e.second.Reset()
	e.listener.Reset()
	clear(e.last)
}

func (e *sparse) Gains(dst, magnitudes []float32) float32 {
	e.bands.Gather(e.spectrum, magnitudes)
	mean := e.learner.Mean()
	if pause := e.learner.Observe(e.spectrum, e.listener.Speech(magnitudes) || e.Learn == 0 && e.learner.Seconds() > 0); pause != nil {
		if e.turn = (e.turn + 1) % 4; e.turn == 0 {
			e.code(e.second, e.coded, pause, mean)
			vec.Affine(e.use, e.use, 0.98, 1e-20)
			atoms, _ := e.second.Active()
			for _, j := range atoms {
				e.use[j] += 0.02
			}
			e.setMask()
		}
	}
	if e.learner.Seconds() == 0 {
		vec.Fill(dst, 1)
		return 0
	}
	e.code(e.coder, e.coded, e.spectrum, mean)
	e.coder.Reconstruct(e.speech, e.mask)
	e.coder.Reconstruct(e.whole, nil)
	if e.roots {
		vec.Mul(e.speech, e.speech, e.speech)
		vec.Mul(e.whole, e.whole, e.whole)
	}
	share := min(vec.Sum(e.speech)/(vec.Sum(e.spectrum)+1e-12), 1)
	for i, s := range e.speech {
		y := e.spectrum[i] + 1e-12
		if e.direct {
			e.speech[i] = max(s, 0) / y
			continue
		}
		n := mean[i] + e.Part*(e.whole[i]-s) + 1e-12
		s2 := (1-e.Mix)*s*s + e.Mix*s*max(y-mean[i], 0)
		s2 = (1-e.DD)*s2 + e.DD*e.last[i] + e.Bias*n*n
		g := s2 / (s2 + e.Mu*n*n)
		if e.Exp != 1 {
			g = float32(math.Pow(float64(g), float64(e.Exp)))
		}
		e.last[i] = g*g*y*y + 1e-25
		e.speech[i] = g
	}
	e.bands.SpreadGains(dst, e.speech, magnitudes)
	return max(share, 0)
}
