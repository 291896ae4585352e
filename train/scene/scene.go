// Package scene makes random noisy recordings, with their clean speech, to train on.
package scene

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/train/corpus"
)

const (
	rate = corpus.Rate
	// Length is the number of samples in a Scene.
	Length = 9 * rate
	// Level is the root mean square of the speech, while somebody talks.
	Level = 0.05
	// captureLength is how much noise is made ahead of a Scene.
	captureLength = 5 * rate
)

// A Scene is one example.
type Scene struct {
	Noisy, Clean []float32
	// Capture is what the user let the engine hear of the room, or nil.
	Capture []float32
}

// A Maker makes scenes from one set of recordings. One goroutine may use it at a time.
type Maker struct {
	speakers, vocals, tracks []corpus.Clip
	noises                   [][]corpus.Clip // by kind
	instruments              []Instrument
	ffts                     map[int]*vec.FFT
	*rand.Rand
}

// Recordings are what scenes are made from.
type Recordings struct {
	Speech, Vocals, Noise, Music []corpus.Clip
	Instruments                  []Instrument
}

// NewMaker takes the recordings for which use returns true.
func NewMaker(r Recordings, use func(heldOut bool) bool) *Maker {
	used := func(clips []corpus.Clip) []corpus.Clip {
		return slices.DeleteFunc(slices.Clone(clips), func(c corpus.Clip) bool { return !use(c.HeldOut) })
	}
	m := &Maker{speakers: used(r.Speech), vocals: used(r.Vocals), tracks: used(r.Music), ffts: map[int]*vec.FFT{}}
	places := map[string]int{}
	for _, c := range used(r.Noise) {
		if _, ok := places[c.Kind]; !ok {
			places[c.Kind] = len(m.noises)
			m.noises = append(m.noises, nil)
		}
		m.noises[places[c.Kind]] = append(m.noises[places[c.Kind]], c)
	}
	for i, instrument := range r.Instruments {
		if use(i%8 == 7) {
			m.instruments = append(m.instruments, instrument)
		}
	}
	return m
}

// Make returns the scene for a seed and a number.
func (m *Maker) Make(seed, number uint64) Scene {
	m.Rand = rand.New(rand.NewPCG(seed, number))
	bandwidth := float64(rate)
	if m.chance(0.12) {
		bandwidth = m.pick(3400, 3900, 3900, 5400, m.between(4000, 7800))
	}
	s := Scene{Clean: m.speech(bandwidth), Noisy: make([]float32, Length)}
	if m.chance(0.15) {
		bandwidth = rate // a narrow voice in a wide room
	}

	first := m.noise(bandwidth)
	all := first
	if m.chance(0.35) {
		all = m.noise(bandwidth)
		dB := m.between(-15, 5)
		if m.chance(0.45) {
			m.startOrStop(all)
			dB = m.pick(dB, m.between(5, 35))
		}
		vec.Mix(all, first, all, amplitude(min(-dB, 0)), amplitude(min(dB, 0)))
	}
	snr := m.pick(m.between(-5, 10), m.between(-2, 18), m.between(0, 20), m.between(3, 20))
	if m.chance(0.14) {
		snr = m.pick(m.between(20, 30), m.between(25, 50), 90)
	}
	gain := Level * amplitude(-snr) / max(rms(all[captureLength:]), 0.2)
	vec.Mix(s.Noisy, s.Clean, all[captureLength:], 1, gain)
	for i := range s.Noisy {
		s.Noisy[i] += 1e-6 * float32(i%7-3) // the engine skips digital silence
	}

	switch p := m.Float64(); {
	case p < 0.34:
		s.Capture = all
	case p < 0.39:
		s.Capture = first
	case p < 0.49:
		s.Capture = m.noise(m.pick(bandwidth, bandwidth, 3900))
		gain *= amplitude(m.between(-35, 20))
	default:
		return s
	}
	s.Capture = s.Capture[:int(m.pick(1, 1, m.between(0.15, 1))*captureLength)]
	vec.Scale(s.Capture, s.Capture, gain)
	return s
}

// Call returns a scene as the call benchmark designs them: five seconds of one
// noise, and then one untouched speaker over it.
func (m *Maker) Call(number uint64, snr float64) Scene {
	m.Rand = rand.New(rand.NewPCG(0, number))
	speaker := &m.speakers[m.IntN(len(m.speakers))]
	speech := speaker.Floats(m.quietSpot(speaker), Length)
	s := Scene{Clean: make([]float32, captureLength+len(speech)), Noisy: m.noise(rate)}
	vec.Scale(s.Clean[captureLength:], speech, Level/rms(speech))
	s.Noisy = s.Noisy[:len(s.Clean)]
	vec.Mix(s.Noisy, s.Clean, s.Noisy, 1, Level*amplitude(-snr)/max(rms(s.Noisy[captureLength:]), 0.2))
	return s
}

// startOrStop silences x before or after some moment of the scene.
func (m *Maker) startOrStop(x []float32) {
	at := captureLength + m.IntN(Length*3/4)
	if m.chance(0.6) {
		clear(x[:at])
	} else {
		clear(x[at:])
	}
}

func (m *Maker) chance(p float64) bool             { return m.Float64() < p }
func (m *Maker) between(lo, hi float64) float64    { return lo + (hi-lo)*m.Float64() }
func (m *Maker) logBetween(lo, hi float64) float64 { return lo * math.Pow(hi/lo, m.Float64()) }
func (m *Maker) pick(choices ...float64) float64   { return choices[m.IntN(len(choices))] }
func (m *Maker) samples(lo, hi float64) int        { return int(rate * m.logBetween(lo, hi)) }

func amplitude(dB float64) float32 { return float32(math.Pow(10, dB/20)) }

func rms(x []float32) float32 {
	return float32(math.Sqrt(float64(vec.Dot(x, x))/float64(len(x)))) + 1e-9
}

// addAt adds gain·sound to x from sample at on, as far as it fits.
func addAt(x []float32, at int, sound []float32, gain float32) {
	if at < len(x) {
		x = x[at:min(len(x), at+len(sound))]
		vec.Mix(x, x, sound, 1, gain)
	}
}

// fade takes n samples to rise at the start of x, and to fall at its end.
func fade(x []float32, n int) {
	n = min(n, len(x)/2)
	for i := range n {
		x[i] *= float32(i) / float32(n)
		x[len(x)-1-i] *= float32(i) / float32(n)
	}
}
