// Package scene makes random calls, with their clean speech, to train on.
package scene

import (
	"math"
	"math/rand/v2"
	"sort"

	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/train/corpus"
	"github.com/stillroom-audio/stillroom/train/stretch"
)

// A Maker makes calls from one set of recordings. One goroutine may use it and its calls at a time.
type Maker struct {
	// known speakers have said enough for a sample of their voice and a call.
	speakers, wideSpeakers, knownSpeakers lottery
	noises, tracks, instruments, rooms    lottery
	stretcher                             stretch.Stretcher
	heldOut                               bool
	hard                                  []uint64 // the seeds of noises that got through
}

// NewMaker takes either the groups that are held out, or the rest.
func NewMaker(c corpus.Corpus, heldOut bool) *Maker {
	of := func(kind corpus.Kind, fits func(*corpus.Group) bool) (l lottery) {
		total := 0.0
		for _, g := range c[kind] {
			// Validation needs unheard voices and noises; the other kinds are too few to divide.
			divided := kind == corpus.Speech || kind == corpus.Noise
			if (g.HeldOut == heldOut || !divided) && (fits == nil || fits(g)) {
				total += g.Share
				l.groups, l.ends = append(l.groups, g), append(l.ends, total)
			}
		}
		return l
	}
	return &Maker{
		speakers:      of(corpus.Speech, nil),
		wideSpeakers:  of(corpus.Speech, func(g *corpus.Group) bool { return g.Rate == corpus.WideRate }),
		knownSpeakers: of(corpus.Speech, func(g *corpus.Group) bool { return g.Seconds > 30 && len(g.Clips) > 3 }),
		noises:        of(corpus.Noise, nil), tracks: of(corpus.Music, nil), instruments: of(corpus.Note, nil), rooms: of(corpus.Room, nil),
		stretcher: stretch.Stretcher{}, heldOut: heldOut,
	}
}

// A lottery draws groups by their shares.
type lottery struct {
	groups []*corpus.Group
	ends   []float64
}

// dice makes a call's random choices.
type dice struct{ *rand.Rand }

func (d dice) draw(l lottery) *corpus.Group {
	return l.groups[sort.SearchFloat64s(l.ends, d.Float64()*l.ends[len(l.ends)-1])]
}

func (d dice) clip(clips []corpus.Clip) *corpus.Clip { return &clips[d.IntN(len(clips))] }
func (d dice) chance(p float64) bool                 { return d.Float64() < p }
func (d dice) between(lo, hi float64) float64        { return lo + (hi-lo)*d.Float64() }
func (d dice) logBetween(lo, hi float64) float64     { return lo * math.Pow(hi/lo, d.Float64()) }
func (d dice) pick(choices ...float64) float64       { return choices[d.IntN(len(choices))] }
func (d dice) samples(rate int, lo, hi float64) int  { return int(float64(rate) * d.logBetween(lo, hi)) }

// white fills x with white noise of power 1.
func (d dice) white(x []float32) {
	state := d.Uint64() | 1
	for i := range x {
		state ^= state << 13
		state ^= state >> 7
		state ^= state << 17
		x[i] = float32(int32(int16(state))+int32(int16(state>>16))+int32(int16(state>>32))) / 32768
	}
}

// wander multiplies x by a level that moves at random, by about dB in each stretch of step samples.
func (d dice) wander(x []float32, step int, dB float64) {
	level := amplitude(dB * d.NormFloat64())
	for ; len(x) > 0; x = x[min(step, len(x)):] {
		next := amplitude(dB * d.NormFloat64())
		ramp(x[:min(step, len(x))], level, (next-level)/float32(step))
		level = next
	}
}

func ramp(x []float32, from, slope float32) {
	for i := range x {
		x[i] *= from + slope*float32(i)
	}
}

func amplitude(dB float64) float32 { return float32(math.Pow(10, dB/20)) }

func rms(x []float32) float32 {
	return float32(math.Sqrt(float64(vec.Dot(x, x))/float64(max(len(x), 1)))) + 1e-9
}

// addAt adds gain·sound to x from sample at on, as far as it fits.
func addAt(x []float32, at int, sound []float32, gain float32) {
	if at < 0 {
		sound, at = sound[min(-at, len(sound)):], 0
	}
	if at < len(x) {
		x = x[at:min(len(x), at+len(sound))]
		vec.Mix(x, x, sound, 1, gain)
	}
}

// fade takes n samples to rise at the start of x, and to fall at its end.
func fade(x []float32, n int) {
	n = max(min(n, len(x)/2), 0)
	ramp(x[:n], 0, 1/float32(n))
	ramp(x[len(x)-n:], 1, -1/float32(n))
}
