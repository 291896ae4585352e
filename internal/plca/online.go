// Package plca is the online semi-supervised separation of Duan, Mysore and
// Smaragdis, "Speech Enhancement by Online Non-negative Spectrogram Decomposition
// in Non-stationary Noise Environments" (2012), and the two methods it builds on.
package plca

import (
	"slices"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/separator"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// speechStart is the speech bases' share of the weights as a frame begins, however many noise bases there are.
const speechStart = 0.35

// An online holds the steps of the paper's algorithm, from which both engines are made.
// A frame takes begin, some iterations of step, and finish. With adapting they estimate
// the speech bases too (Duan et al., Eq. 3), and otherwise the weights alone (Eq. 2).
type online struct {
	layout
	tau int

	capture    capture
	noiseBases []float32 // those in use
	detector   *detector
	separator  *separator.Separator
	buffer     *buffer
	random     *randomBases

	adapting                bool
	v                       []float32 // the frame, as a distribution
	level                   float32   // the frame's sum
	speech, noise           []float32 // v's parts
	prior, buffered, counts []float32 // a row for each speech basis
}

func newOnline(l layout) online {
	rows := func(n int) []float32 { return make([]float32, n*l.Size) }
	return online{
		layout: l, tau: engine.DefaultTau, capture: newCapture(l), detector: newDetector(l),
		separator: separator.New(l.Size, speechBases, l.maxNoiseBases+pauseBases),
		buffer:    newBuffer(l.Size), random: newRandomBases(l.Size),
		v: rows(1), speech: rows(1), noise: rows(1),
		prior: rows(speechBases), buffered: rows(speechBases), counts: rows(speechBases),
	}
}

func (e *online) weights() (speech, noise []float32) {
	all := e.separator.Weights()
	return all[:speechBases], all[speechBases:]
}

func (e *online) begin(adapting bool) {
	speech, noise := e.weights()
	vec.Fill(speech, speechStart/speechBases)
	vec.Fill(noise, (1-speechStart)/float32(len(noise)))
	if e.adapting = adapting; adapting {
		copy(e.prior, e.separator.SpeechBases())
		if e.tau == 0 {
			e.random.fill(e.separator.SpeechBases())
		}
	}
}

// countBuffer is the E-step for the buffered frames, under the given speech bases.
func (e *online) countBuffer(bases []float32) {
	if e.adapting {
		e.buffer.count(e.buffered, bases, bufferWeight(len(e.noiseBases)/e.Size)/bufferFrames/e.level)
	}
}

// step is one iteration of Eq. 4 to 6, with the prior of Eq. 7 and 8.
func (e *online) step(iteration int) {
	s := e.separator
	s.Expect(e.v)
	if !e.adapting {
		s.Reweigh()
		return
	}
	copy(e.counts, e.buffered)
	s.Count(e.counts, 1)
	s.Reweigh()
	beta := e.beta(iteration)
	for z := range speechBases {
		s.Reestimate(z, e.counts, e.prior, beta)
	}
}

// beta is the prior's share in an iteration. It falls from 1, and is 0 after τ
// of the paper's iterations.
func (e *online) beta(iteration int) float32 {
	if e.tau == 0 {
		return 0
	}
	return max(1-float32(iteration*rampLength)/float32(e.iterations*e.tau), 0)
}

// finish splits e.v into e.speech and e.noise.
func (e *online) finish() {
	e.separator.Split(e.speech, e.noise)
	if e.adapting {
		e.buffer.push(e.v, e.level, e.separator.Weights(), e.noise)
	}
}

func (e *online) SetTau(tau float32) { e.tau = int(tau + 0.5) }

func (e *online) ProfileSize() int { return len(e.capture.all) }

func (e *online) PrepareProfile(dst []float32, p *engine.Profile) {
	viewCapture(dst, e.Size).learn(p, e.layout)
}

func (e *online) setCapture(prepared []float32) {
	clear(e.capture.all[copy(e.capture.all, prepared):])
	e.detector.start(e.capture)
}

func (e *online) setNoiseBases(bases []float32) {
	e.noiseBases = bases
	e.detector.SetNoiseBases(bases)
	e.separator.SetNoiseBases(bases)
}

func (e *online) forgetSpeech() {
	e.buffer.reset()
	e.random.reset()
	e.random.fill(e.separator.SpeechBases())
}

func (e *online) Paint(dst *engine.Bases) {
	for basis := range slices.Chunk(e.noiseBases, e.Size) {
		dst.Noise.Add(basis, e.Edges)
	}
	for basis := range slices.Chunk(e.separator.SpeechBases(), e.Size) {
		dst.Speech.Add(basis, e.Edges)
	}
}

func likelihood(speech bool) float32 {
	if speech {
		return 1
	}
	return 0
}
