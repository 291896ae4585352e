package dsp_test

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/sound"
)

// The people and the noises of a call. Each noise lasts five seconds.

var man, woman = sound.Recording("man", rate), sound.Recording("woman", rate)

func silence(seconds float64) sound.Sound { return make(sound.Sound, int(seconds*rate)) }

func between(x sound.Sound, from, to float64) sound.Sound { return x[int(from*rate):int(to*rate)] }

// inRoom adds pink noise at the given level.
func inRoom(x sound.Sound, dB float64) sound.Sound {
	return x.Plus(slices.Repeat(room.At(dB), len(x)/len(room)+1))
}

// kept returns how much of a voice is in the output, in dB.
func kept(out, voice sound.Sound) float64 {
	var both, own float64
	for i, v := range voice {
		both, own = both+float64(v*out[i]), own+float64(v*v)
	}
	return 20 * math.Log10(max(both/own, 1e-3))
}

func recordedNoises() map[string]sound.Sound {
	noises := map[string]sound.Sound{}
	for _, name := range []string{"printer", "tabla", "guitar"} {
		noises[name] = sound.Recording(name, rate)
	}
	return noises
}

func babble() sound.Sound {
	crowd := silence(5)
	for i, speed := range []int{12000, 13000, 15000, 16000, 18000, 20000, 22000, 25000} {
		talker := slices.Repeat(voice.Filtered(rate, speed, func(float64) float64 { return 1 }), 3)
		crowd = crowd.Plus(talker[i*7000:])
	}
	return crowd
}

// knocks returns bursts around a frequency, which ring for so long and come so far apart.
func knocks(hz, ringSeconds, gapSeconds float64) sound.Sound {
	x, r := sound.White(4, 5*rate), rand.New(rand.NewPCG(4, 0))
	level, next := 0.0, rate/4
	for i := range x {
		if level *= math.Exp(-7 / (ringSeconds * rate)); i == next {
			level, next = 0.5+r.Float64(), next+int((0.5+r.Float64())*gapSeconds*rate)
		}
		x[i] *= float32(level)
	}
	return x.Filtered(rate, rate, func(f float64) float64 { return 1 / math.Hypot(1, 2*(f/hz-hz/(f+1))) })
}

// reverberant adds half a second of echoes, tailDB stronger than x.
func reverberant(x sound.Sound, tailDB float64) sound.Sound {
	tail, r := make(sound.Sound, len(x)), rand.New(rand.NewPCG(5, 0))
	for range 400 {
		delay := rate/200 + r.IntN(rate/2)
		gain := float32(r.NormFloat64() * math.Exp(-14*float64(delay)/rate))
		for i, v := range x[:len(x)-delay] {
			tail[i+delay] += gain * v
		}
	}
	return x.Plus(tail.At(x.Level() + tailDB))
}
