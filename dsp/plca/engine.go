// Package plca is the online semi-supervised separation of Duan, Mysore and
// Smaragdis, "Speech Enhancement by Online Non-negative Spectrogram Decomposition
// in Non-stationary Noise Environments" (2012), and the two methods it builds on.
package plca

import (
	"math"
	"slices"

	"github.com/stillroom-audio/stillroom/dsp/engine"
	"github.com/stillroom-audio/stillroom/dsp/noise"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// New returns the default PLCA engine.
func New(sampleRate int) engine.Engine { return newOnline(sampleRate, tuned) }

// Published returns the engine in the paper's own form.
func Published(sampleRate int) engine.Engine { return newOnline(sampleRate, published) }

type online struct {
	setting
	layout
	tau   int
	voice []float32

	room     room
	listener *noise.Listener
	learner  *noise.Learner
	bases    []float32
	ceiling  []float32

	detector, separator *Separator
	buffer              *buffer
	random              *randomBases

	spectrum, v, speech, noise, last []float32
	prior, buffered, counts          []float32
	level, most                      float32
}

func newOnline(sampleRate int, s setting) *online {
	l := newLayout(sampleRate, s)
	rows := func(n int) []float32 { return make([]float32, n*l.size) }
	most := maxNoiseBases + s.Atoms
	e := &online{
		setting: s, layout: l, tau: engine.DefaultTau,
		room:     viewRoom(make([]float32, roomSize(l.size)), l.size),
		listener: noise.NewListener(l.grid), learner: noise.NewLearner(l.size, s.Atoms, l.grid.HopSeconds()),
		bases: rows(most), ceiling: rows(1),
		detector: NewSeparator(l.size, 0, most), separator: NewSeparator(l.size, speechBases, most),
		buffer: newBuffer(l.size), random: newRandomBases(l.size),
		spectrum: rows(1), v: rows(1), speech: rows(1), noise: rows(1), last: rows(1),
		prior: rows(speechBases), buffered: rows(speechBases), counts: rows(speechBases),
	}
	e.Reset()
	return e
}

func (e *online) Grid() engine.Grid  { return e.grid }
func (e *online) SetTau(tau float32) { e.tau = int(tau + 0.5) }
func (e *online) RoomSize() int      { return len(e.room.all) }

func (e *online) Prepare(room []float32, p *engine.Profile) {
	viewRoom(room, e.size).learn(p, e.layout, e.setting)
}

func (e *online) SetRoom(room []float32) {
	clear(e.room.all[copy(e.room.all, room):])
	if room == nil {
		*e.room.alpha, *e.room.threshold = e.Alpha, 0.15*e.Spread
	}
	copy(e.ceiling, e.room.ceiling)
	e.learner.SetRoom(nil)
	e.setBases()
}

func (e *online) setBases() {
	e.bases = append(append(e.bases[:0], e.room.bases()...), e.learner.Atoms()...)
	e.detector.SetNoiseBases(e.bases)
	e.separator.SetNoiseBases(e.bases)
}

func (e *online) Reset() {
	e.SetRoom(nil)
	e.listener.Reset()
	e.buffer.reset()
	e.random.reset()
	e.random.fill(e.separator.SpeechBases())
	copy(e.separator.SpeechBases(), e.voice)
}

func (e *online) Gains(dst, magnitudes []float32) float32 {
	e.layout.bands.Gather(e.spectrum, magnitudes)
	if pause := e.learner.Observe(e.spectrum, e.listener.Speech(magnitudes) || e.Sub < 0); pause != nil {
		vec.Scale(e.ceiling, e.ceiling, 0.998)
		vec.Max(e.ceiling, e.ceiling, pause)
		e.setBases()
	}
	if len(e.bases) == 0 {
		vec.Fill(dst, 1)
		return 0
	}
	e.level = normalise(e.v, e.spectrum)
	e.most = e.CapEM * vec.Sum(e.ceiling) / e.level
	e.detector.Relax(max(e.Relax, 0.01))
	e.detector.fitWeights(e.v, e.detectorIterations)
	talking := e.voice == nil && e.detector.divergence(e.v) > *e.room.threshold
	e.separator.Relax(e.Relax)
	if talking {
		e.adapt()
	} else {
		for range e.iterations {
			e.separator.Expect(e.v)
			e.reweigh()
		}
	}
	e.separator.Split(e.speech, e.noise)
	if talking {
		e.buffer.push(e.v, e.weight(), e.separator.Weights(), e.noise)
	}
	share := vec.Sum(e.speech)
	if e.mask {
		if e.Cap > 0 {
			vec.Add(e.speech, e.speech, e.noise)
			vec.Scale(e.v, e.ceiling, e.Cap/e.level)
			vec.Min(e.noise, e.noise, e.v)
			vec.Sub(e.speech, e.speech, e.noise)
			vec.Affine(e.speech, e.speech, 1, 1e-12)
		}
		for i, s := range e.speech {
			n := max(e.noise[i], e.Floor*e.room.mean[i]/e.level) * e.Over
			s = s*(1-e.Smooth) + e.Smooth*e.last[i]/e.level
			e.last[i] = s * e.level
			r := n / s
			if e.Pow == 2 {
				r *= r
			} else if e.Pow == 1.5 {
				r *= float32(math.Sqrt(float64(r)))
			}
			e.speech[i] = 1 / (1 + r)
		}
	} else {
		vec.Div(e.speech, e.speech, e.v)
	}
	e.layout.bands.SpreadGains(dst, e.speech, magnitudes)
	return min(share, 1)
}

func (e *online) weight() float32 { return float32(math.Pow(float64(e.level), float64(e.LevelPow))) }

func (e *online) reweigh() {
	e.separator.Reweigh()
	if w := e.separator.weights[speechBases:]; e.most > 0 {
		if sum := vec.Sum(w); sum > e.most {
			vec.Scale(w, w, e.most/sum)
		}
	}
}

// adapt estimates the speech bases along with the frame's weights (Eq. 3 to 8).
func (e *online) adapt() {
	s := e.separator
	copy(e.prior, s.SpeechBases())
	if e.tau == 0 {
		e.random.fill(s.SpeechBases())
	}
	for i := range e.iterations {
		if i == 0 || e.recount {
			e.buffer.count(e.buffered, s.SpeechBases(), *e.room.alpha/bufferFrames/e.weight())
		}
		s.Expect(e.v)
		copy(e.counts, e.buffered)
		s.Count(e.counts, 1)
		e.reweigh()
		beta := e.beta(i)
		for z := range speechBases {
			s.Reestimate(z, e.counts, e.prior, beta)
		}
	}
}

// beta is the prior's share in an iteration: 1 in the first, and 0 from the τ-th on.
func (e *online) beta(iteration int) float32 {
	if e.tau == 0 {
		return 0
	}
	return max(1-float32(iteration*rampLength)/float32(e.iterations*e.tau), 0)
}

func (e *online) Paint(dst *engine.Bases) {
	for basis := range slices.Chunk(e.bases, e.size) {
		dst.Noise.Add(basis, e.edges)
	}
	for basis := range slices.Chunk(e.separator.SpeechBases(), e.size) {
		dst.Speech.Add(basis, e.edges)
	}
}
