// Package plca is the online semi-supervised separation of Duan, Mysore and
// Smaragdis, "Speech Enhancement by Online Non-negative Spectrogram Decomposition
// in Non-stationary Noise Environments" (2012), and the two methods it builds on.
package plca

import (
	"slices"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/separator"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// New returns the default PLCA engine. It departs from the paper in these ways:
//   - it also learns the noise from the pauses in speech, so it needs no profile;
//   - the buffer's E-step runs once a frame, and not in every iteration;
//   - the noise bases may explain little more than the loudest noise yet heard;
//   - τ also handicaps the speech weights;
//   - the two parts of the reconstruction become a ratio mask on the input.
func New(sampleRate int) engine.Engine { return newOnline(sampleRate, tuned) }

// Published returns the engine in the paper's own form. Without a profile it
// passes sound unchanged.
func Published(sampleRate int) engine.Engine { return newOnline(sampleRate, published) }

type online struct {
	layout
	tau   int
	voice []float32 // speech bases that never change, or nil

	model     *noiseModel
	detector  *detector
	separator *separator.Separator
	buffer    *buffer
	random    *randomBases

	v                       []float32 // the frame, as a distribution
	level                   float32   // the frame's sum
	speech, noise           []float32 // v's parts
	prior, buffered, counts []float32 // a row for each speech basis
}

func newOnline(sampleRate int, s setting) *online {
	l := newLayout(sampleRate, s)
	rows := func(n int) []float32 { return make([]float32, n*l.size) }
	e := &online{
		layout: l, tau: engine.DefaultTau, model: newNoiseModel(l), detector: newDetector(l),
		separator: separator.New(l.size, speechBases, s.maxNoiseBases+pauseBases),
		buffer:    newBuffer(l.size), random: newRandomBases(l.size),
		v: rows(1), speech: rows(1), noise: rows(1),
		prior: rows(speechBases), buffered: rows(speechBases), counts: rows(speechBases),
	}
	e.Reset()
	return e
}

func (e *online) Gains(dst []float32, frame *stft.Frame) float32 {
	magnitudes := frame.Magnitudes
	e.bands.Gather(e.v, magnitudes)
	suspected, pause := true, false
	if !e.literal {
		if suspected, pause = e.model.listen(e.v, magnitudes); pause {
			e.takeNoiseBases()
		}
	}
	if len(e.model.bases) == 0 {
		vec.Fill(dst, 1)
		return 0
	}
	e.level = normalise(e.v, e.v)
	if pause {
		e.detector.follow(e.v)
	}
	// Without a capture, a frame that fits badly may just be noise that is not yet learned.
	talking := (suspected || e.model.trusted) && e.detector.hearsSpeech(e.v)
	e.separate(talking && e.voice == nil)
	if e.literal {
		vec.Div(e.speech, e.speech, e.v)
	} else {
		e.model.raiseToMean(e.noise, e.level)
		ratioMask(e.speech, e.speech, e.noise)
	}
	e.bands.SpreadGains(dst, e.speech, magnitudes)
	if talking && suspected {
		return 1
	}
	return 0
}

func (e *online) Grid() stft.Grid { return e.grid }

func (e *online) SetTau(tau float32) { e.tau = int(tau + 0.5) }

func (e *online) ProfileSize() int { return len(e.model.room.all) }

func (e *online) PrepareProfile(room []float32, p *engine.Profile) {
	viewRoom(room, e.size).learn(p, e.layout)
}

func (e *online) SetProfile(room []float32) {
	e.model.setRoom(room)
	e.detector.start(e.model.room)
	e.takeNoiseBases()
}

func (e *online) takeNoiseBases() {
	e.detector.SetNoiseBases(e.model.bases)
	e.separator.SetNoiseBases(e.model.bases)
}

func (e *online) Reset() {
	e.SetProfile(nil)
	e.model.listener.Reset()
	e.buffer.reset()
	e.random.reset()
	e.random.fill(e.separator.SpeechBases())
	copy(e.separator.SpeechBases(), e.voice)
}

func (e *online) Paint(dst *engine.Bases) {
	for basis := range slices.Chunk(e.model.bases, e.size) {
		dst.Noise.Add(basis, e.edges)
	}
	for basis := range slices.Chunk(e.separator.SpeechBases(), e.size) {
		dst.Speech.Add(basis, e.edges)
	}
}
