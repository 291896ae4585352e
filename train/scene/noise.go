package scene

import (
	"math"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/train/corpus"
)

// A source adds a new stretch of one noise to silence, each time that it is called.
type source func(x []float32)

// A layer is a noise in the room. Each call returns a Scene's length of it, at the same level.
type layer func() []float32

// newLayer takes a source, its rate, and its level over the user's usual one.
func (c *Call) newLayer(fill source, rate int, k colouring, dB float64) layer {
	return func() []float32 {
		x := k.blank(rate)
		fill(x)
		y := c.colour(x, &k, c.Rate)
		// What is left of a sound that the colouring cut out stays faint.
		vec.Scale(y, y, amplitude(dB)/max(rms(y), 0.003*rms(x)))
		return y
	}
}

// noise returns any one kind of noise.
func (c *Call) noise(dB float64) layer {
	k := c.equalised(c.between(0, 7), 1.4)
	k.lowCutHz = c.pick(10, 40, c.logBetween(40, 400))
	if c.chance(0.1) { // as in a vehicle, or through a wall
		k.tiltDB -= c.between(2, 6)
	}
	var fill source
	var rate int
	fresh := c.recall(func() { fill, rate = c.anySource(&k) })
	next := c.newLayer(fill, rate, k, dB)
	return func() []float32 {
		c.playing = append(c.playing, fresh...)
		return next()
	}
}

// anySource returns a source and its rate, and gives k the speed and the room that suit it.
func (c *Call) anySource(k *colouring) (fill source, rate int) {
	rate, echoes := c.Rate, 0.25
	switch p := c.Float64(); {
	case p < 0.52:
		fill, rate = c.recorded(c.draw(c.noises)), corpus.WideRate
		k.speed = c.pick(1, c.between(0.8, 1.25), c.logBetween(0.6, 1.6))
	case p < 0.555:
		fill, echoes = c.creaks(), 0.5
	case p < 0.59:
		speaker := c.draw(c.speakers)
		fill, rate, echoes = c.creature(speaker), speaker.Rate, 0.5
		k.speed = c.pick(2.25, 2.5, 2.7, 3, 3.5, 4, 0.25, 0.33, 0.4) // each speed takes an FFT plan
	case p < 0.70:
		*k = c.equalised(c.between(0, 4), 1.2)
		fill, rate = c.babble()
		if k.speed, echoes = c.between(0.9, 1.3), 0.85; c.chance(0.25) {
			fill, k.room, echoes = c.party(fill, rate), c.room(c.between(-11, 7)), 0
			k.tiltDB, k.lowCutHz = k.tiltDB-c.between(0, 3), c.logBetween(100, 600) // raised voices have little bass
		}
	case p < 0.77:
		fill, rate = c.recorded(c.draw(c.tracks)), corpus.WideRate
		k.speed = c.logBetween(0.75, 1.4)
	case p < 0.87:
		fill, rate, echoes = c.music(), corpus.WideRate, 0.5
	case p < 0.935:
		fill, echoes = c.knocks(c.logBetween(70, 5000)), 0.5
		k.tiltDB -= c.pick(0, c.between(0, 12))
	case p < 0.95:
		fill = c.whine(c.logBetween(900, 7500))
	default:
		fill = c.machine()
		k.tiltDB -= c.between(0, 5)
	}
	if c.chance(echoes) {
		k.room = c.room(c.between(-15, 10))
	}
	return fill, rate
}

func (c *Call) hiss(dB float64) layer {
	k := c.equalised(3, 0)
	k.tiltDB, k.lowCutHz = c.between(-7, 1), 20
	return c.newLayer(c.white, c.Rate, k, dB)
}

// thuds returns doors and steps, which only their moments tell from puffs of breath.
func (c *Call) thuds(dB float64) layer {
	k := c.equalised(3, 1)
	k.lowCutHz, k.tiltDB = 20, k.tiltDB-c.between(0, 12)
	return c.newLayer(c.knocks(c.logBetween(50, 300)), c.Rate, k, dB)
}

// rumble returns a microphone's offset, or the shaking of a vehicle.
func (c *Call) rumble(dB float64) layer {
	offset, follow := c.chance(0.25), float32(2*math.Pi*c.logBetween(4, 70)/float64(c.Rate))
	var low, lower float32
	return func() []float32 {
		x := make([]float32, Seconds*c.Rate)
		c.white(x)
		for i, v := range x {
			low += (v - low) * follow
			lower += (low - lower) * follow
			x[i] = lower
		}
		if offset {
			vec.Fill(x, 1)
		}
		vec.Scale(x, x, amplitude(dB)/rms(x))
		return x
	}
}

// treble returns a noise that lies mostly above 8 kHz.
func (c *Call) treble(dB float64) layer {
	k := c.equalised(4, 1)
	k.lowCutHz, k.highCutHz = c.between(8000, 30000), c.pick(float64(c.Rate), c.between(11000, 16000))
	var fill source
	switch p := c.Float64(); {
	case p < 0.4:
		fill = c.whine(c.between(8200, 15500))
	case p < 0.6:
		fill = c.knocks(c.between(8000, 14000))
	case p < 0.8:
		fill = c.bursts()
	default:
		fill = c.recorded(c.draw(c.noises))
	}
	if c.chance(0.5) {
		k.stopHz = c.between(6000, 11000)
	}
	return c.newLayer(fill, c.Rate, k, dB)
}

// recorded joins stretches of one group's clips. Short ones come again and again, as keys, steps and doors do.
func (c *Call) recorded(g *corpus.Group) source {
	gap, wanders := c.pick(c.logBetween(0.06, 0.25), c.logBetween(0.1, 2.5)), c.chance(0.2)
	return func(x []float32) {
		clip := c.clip(g.Clips)
		for at := -c.IntN(g.Rate / 8); at < len(x); {
			part := clip.Read(c.IntN(max(clip.Length-len(x), clip.Length/3)+1)*min(clip.Length/(3*g.Rate), 1), len(x)-at)
			if clip.Length >= 3*g.Rate {
				fade(part, g.Rate/100)
				addAt(x, at, part, 1)
				at += max(len(part)-g.Rate/100, g.Rate/10)
			} else {
				addAt(x, at, part, amplitude(4*c.NormFloat64()))
				at += len(part)/2 + int(float64(g.Rate)*gap*math.Exp(0.6*c.NormFloat64()))
			}
			if c.chance(0.6) {
				clip = c.clip(g.Clips)
			}
		}
		if wanders {
			c.wander(x, c.samples(g.Rate, 0.1, 3), c.between(1, 5))
		}
	}
}

// creature repeats a few syllables, some of them backwards. Played far faster or slower than
// anybody speaks, they are like an animal's calls.
func (c *Call) creature(speaker *corpus.Group) source {
	calls, gap := make([][]float32, 1+c.IntN(6)), c.logBetween(0.1, 3)
	for i := range calls {
		phrase := c.phrase(speaker.Clips, 3*speaker.Rate)
		half, middle := c.samples(speaker.Rate, 0.06, 0.7), loudestSample(phrase)
		calls[i] = phrase[max(middle-half, 0):min(middle+half, len(phrase))]
		if fade(calls[i], half/4); c.chance(0.5) {
			slices.Reverse(calls[i])
		}
	}
	return func(x []float32) {
		for at := 0; at < len(x); {
			call := calls[c.IntN(len(calls))]
			addAt(x, at, call, amplitude(5*c.NormFloat64())/rms(call))
			at += len(call) + int(float64(speaker.Rate)*gap*math.Exp(0.8*c.NormFloat64()))
		}
	}
}

// babble returns a crowd in which no one voice stands out for long, and its rate.
func (c *Call) babble() (source, int) {
	talkers, unevenDB, rate, from := int(c.logBetween(4, 20)), c.between(1.5, 6), corpus.NarrowRate, c.speakers
	if c.Rate == corpus.WideRate && c.chance(0.7) {
		rate, from = corpus.WideRate, c.wideSpeakers
	}
	return func(x []float32) {
		for range talkers {
			for at := -c.IntN(rate); at < len(x); {
				if g := c.draw(from); g.Rate == rate {
					talk := c.phrase(g.Clips, c.samples(rate, 1, 6))
					addAt(x, at, talk, amplitude(unevenDB*c.NormFloat64())/rms(talk))
					at += max(len(talk)-rate/4, rate/10)
				}
			}
		}
	}, rate
}

// party has people in a crowd call out or laugh.
func (c *Call) party(crowd source, rate int) source {
	aboveDB, gap := c.between(3, 18), c.logBetween(0.4, 4)
	return func(x []float32) {
		crowd(x)
		level := rms(x)
		for at := c.IntN(2 * rate); at < len(x); {
			g := c.draw(c.speakers)
			if g.Rate != rate {
				continue
			}
			cry := c.phrase(g.Clips, c.samples(rate, 0.5, 2.5))
			v := voice{c.dice, cry, float64(rate), pitchPeriods(cry, rate)}
			if vowel := v.loudestVowel(); vowel >= 0 && c.chance(0.25) {
				cry = v.laugh(vowel)
			} else if vowel >= 0 && c.chance(0.6) {
				cry = v.leap(c.between(200, 480))
			}
			addAt(x, at, cry, level*amplitude(aboveDB+4*c.NormFloat64())/rms(cry))
			at += int(float64(rate) * gap * math.Exp(0.7*c.NormFloat64()))
		}
	}
}
