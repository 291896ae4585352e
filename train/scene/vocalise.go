package scene

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

// vocalise turns a phrase's loudest vowel into a held note or a laugh, which read
// speech lacks. It repeats the vowel's pitch pulses at new times. Now and then it
// returns a recorded laugh or note instead.
func (m *Maker) vocalise(phrase []float32) []float32 {
	if len(m.vocals) > 0 && m.chance(0.12) {
		recorded := &m.vocals[m.IntN(len(m.vocals))]
		return recorded.Floats(0, len(recorded.Samples))
	}
	pulses, period := vowel(phrase)
	if pulses == nil {
		return phrase
	}
	if m.chance(0.6) {
		x := m.sing(pulses, m.samples(0.8, 6), period*m.between(0.75, 1.1), m.between(-0.1, 0.1), m.logBetween(0.005, 0.1))
		m.wander(x, rate/3, 1)
		fade(x, m.samples(0.03, 0.15))
		return x
	}
	beat, beats := m.samples(0.15, 0.26), 3+m.IntN(7)
	x, level := make([]float32, beat*beats), float32(1)
	period *= m.between(0.45, 0.9)
	for i := range beats {
		burst := m.sing(pulses, int(float64(beat)*m.between(0.4, 0.7)), period, m.between(0, 2), m.logBetween(0.1, 0.8))
		breath := m.sing(pulses, beat, period, 0, 10)
		fade(burst, len(burst)/3)
		fade(breath, beat/4)
		addAt(x, i*beat, breath, 0.15*level/rms(breath))
		addAt(x, i*beat+beat/4, burst, level/rms(burst))
		period, level = period*m.between(0.98, 1.08), level*float32(m.between(0.75, 1.05))
	}
	return x
}

// sing returns n samples whose period grows by glide each second, with vibrato,
// jitter and the given share of breath.
func (m *Maker) sing(pulses [][]float32, n int, period, glide, breath float64) []float32 {
	x := make([]float32, n)
	vibrato, speed, drift := m.between(0, 0.025), m.between(4, 7)*2*math.Pi/rate, 0.0
	for at := 0.0; at < float64(n); {
		drift = 0.97*drift + 0.002*m.NormFloat64()
		pulse, late := pulses[int(at/rate*12)%len(pulses)], float32(at-math.Floor(at))
		level := float32(1 + 0.04*m.NormFloat64())
		addAt(x, int(at), pulse, level*(1-late))
		addAt(x, int(at)+1, pulse, level*late)
		for range 4 {
			addAt(x, int(at+period*m.Float64()), pulse, float32(breath*m.NormFloat64()/2))
		}
		at += period * (1 + glide*at/rate + vibrato*math.Sin(speed*at) + drift + 0.003*m.NormFloat64())
	}
	return x
}

// vowel returns neighbouring pitch pulses from x's loudest spot, and their period
// in samples. There are none if the spot is not voiced.
func vowel(x []float32) (pulses [][]float32, period float64) {
	const shortest, longest = rate / 400, rate / 70
	at, loudest := 0, float32(0)
	for i := longest; i+spotLength+4*longest < len(x); i += spotLength / 2 {
		if level := rms(x[i:][:spotLength]); level > loudest {
			at, loudest = i, level
		}
	}
	lag, best := 0, float32(0.75)
	for l := shortest; l < longest && at > 0; l++ {
		later := x[at+l:][:spotLength]
		if match := vec.Dot(later, x[at:]) / (loudest * rms(later) * spotLength); match > best*1.03 {
			lag, best = l, match
		}
	}
	if lag == 0 {
		return nil, 0
	}
	peak := at
	for i := at; i < at+lag; i++ {
		if x[i]*x[i] > x[peak]*x[peak] {
			peak = i
		}
	}
	for _, k := range []int{0, 1, 2, 1} {
		pulse := append([]float32(nil), x[peak+(k-1)*lag:][:2*lag]...)
		for i := range pulse {
			pulse[i] *= float32(0.5 - 0.5*math.Cos(math.Pi*float64(i)/float64(lag)))
		}
		pulses = append(pulses, pulse)
	}
	return pulses, float64(lag)
}
