package scene

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

// blow adds the puffs of air with which some consonants hit a microphone just in front of the
// mouth. They are much like thuds, but come only within words. Size is over the phrase's level.
func (d dice) blow(phrase []float32, rate int, size float64) {
	step, level, gap := rate/100, rms(phrase), d.logBetween(0.3, 3)
	slopes := make([]float32, step)
	for at := 5 * step; at+2*step < len(phrase); at += step {
		now := phrase[at:][:step]
		vec.Sub(slopes, phrase[at+rate/8000:], now)
		hisses, bursts := rms(slopes) > rms(now), rms(now) > 4*rms(phrase[at-step:at])
		if rms(now) < 0.05*level || !hisses && !bursts || !d.chance(0.25) {
			continue
		}
		puff, follow := make([]float32, d.samples(rate, 0.03, 0.2)), float32(2*math.Pi*d.logBetween(40, 200)/float64(rate))
		d.white(puff)
		var offset, low, lower float32
		for i, v := range puff {
			offset += (v - offset) * follow / 2
			low += (v - offset - low) * follow
			lower += (low - lower) * follow
			puff[i] = lower
		}
		rise := int(float64(len(puff)) * d.between(0.05, 0.5))
		ramp(puff[:rise], 0, 1/float32(rise))
		ramp(puff[rise:], 1, -1/float32(len(puff)-rise))
		addAt(phrase, at-d.IntN(2*step), puff, level*float32(size*math.Exp(0.6*d.NormFloat64()))/rms(puff))
		at += int(float64(rate) * gap * d.between(0.1, 1))
	}
}
