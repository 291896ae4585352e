package scene

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/train/corpus"
)

// dry is the level of a tail that is not there.
const dry = -100

// A talker is a speaker at some place in the room.
type talker struct {
	speaker *corpus.Group
	clips   []corpus.Clip
	colouring
	dB       float64
	clipping float32 // the ceiling over the level, or 0
	puffs    float64 // the size of their breath on the microphone, or 0
}

func (c *Call) newTalker(from lottery, dB, tailDB float64) *talker {
	t := &talker{colouring: c.equalised(c.between(0, 4), 1.1), dB: dB}
	t.speed = c.pick(1, 1, c.between(0.9, 1.1), c.between(0.82, 1.3))
	t.brightDB = c.pick(0, c.between(0, 14))
	t.lowCutHz = c.pick(10, 10, 10, c.logBetween(50, 300))
	if tailDB > dry {
		t.room = c.room(tailDB)
	}
	if c.chance(0.04) {
		t.clipping = float32(c.between(1.2, 5))
	}
	t.cast(c, from)
	return t
}

func (t *talker) cast(c *Call, from lottery) {
	t.speaker = c.draw(from)
	t.clips = t.speaker.Clips
}

// sample records a talker's voice, from clips that the call then does not use, and perhaps on another microphone.
func (c *Call) sample(t *talker) Recording {
	k, clips := t.colouring, t.clips[:len(t.clips)/2]
	if t.clips = t.clips[len(clips):]; c.chance(0.5) {
		clips, t.clips = t.clips, clips
	}
	if c.chance(0.5) {
		k = c.equalised(c.between(0, 4), 1.1)
		k.speed, k.lowCutHz = t.speed*c.between(0.97, 1.03), c.logBetween(10, 200)
	}
	x := k.blank(t.speaker.Rate)
	for at := 0; at < len(x); {
		phrase := c.phrase(clips, len(x))
		addAt(x, at, phrase, 1/rms(phrase))
		at += len(phrase)
	}
	y := c.colour(x, &k, corpus.NarrowRate)
	hiss := make([]float32, len(y))
	c.white(hiss)
	vec.Mix(y, y, hiss, 0.02/rms(y), 0.02*amplitude(c.between(-60, -25)))
	return Recording{y, corpus.NarrowRate}
}

// talk returns a talker's part in a scene, its level at each of Steps, and the sample at which it
// starts. With the given chance the talker only listens.
func (c *Call) talk(t *talker, listens float64) (y, level []float32, first int) {
	level, first = make([]float32, Steps), Seconds*c.Rate
	vec.Fill(level, amplitude(t.dB))
	if c.chance(listens) {
		return make([]float32, first), level, first
	}
	rate := t.speaker.Rate
	x := t.blank(rate)
	end, at := len(x)*Seconds/takeSeconds, 0
	if c.chance(0.45) {
		at = c.samples(rate, 0.1, 5)
	}
	first = min(at*takeSeconds*c.Rate/len(x), first)
	speaker, clips := t.speaker, t.clips
	for at < end {
		turn := c.phrase(clips, min(c.samples(rate, 1.2, 14), len(x)-at))
		opening := at == 0 && !c.started
		// Whose laugh it is cannot be told, so it is always one to keep.
		if (t == c.user || !c.Focus) && (c.chance(0.12) || opening && len(c.changing) == 0 && c.chance(0.5)) {
			turn = c.vocalise(turn, rate)
		} else if t.puffs > 0 {
			c.blow(turn, rate, t.puffs)
		}
		if opening && c.chance(0.6) { // cleaning starts in the middle of a word
			turn = turn[c.IntN(len(turn)/2+1):]
		}
		gain := amplitude(t.dB + 2*c.NormFloat64())
		if t == c.user {
			gain *= amplitude(c.turnDB())
		}
		addAt(x, at, turn, gain/max(rms(turn), 0.03))
		vec.Fill(level[at*Steps/end:], gain)
		if at += len(turn) + c.samples(rate, 0.02, 0.7); c.chance(0.09) {
			at += c.samples(rate, 1, 5)
		}
		// One short recording would be heard over and over.
		if next := c.draw(c.speakers); !c.Focus && next.Rate == rate && speaker.Seconds < 15 {
			speaker, clips = next, next.Clips
		}
	}
	y = c.colour(x, &t.colouring, c.Rate)
	vec.Scale(y, y, rms(x[:end])/rms(y))
	if t.clipping > 0 {
		ceiling := t.clipping * vec.Peak(level)
		vec.Clamp(y, y, -ceiling, ceiling)
	}
	return y, level, first
}

// turnDB returns how much louder than usual one of the user's turns is.
func (c *Call) turnDB() float64 {
	switch p := c.Float64(); {
	case p < 0.02 && c.Focus: // a shout
		return c.between(8, 20)
	case p < 0.05 && !c.Focus: // a shout, or somebody much nearer
		return c.pick(c.between(10, 30), c.between(25, 42))
	case p > 0.9 && c.Focus: // leaning back
		return c.between(-12, -5)
	}
	return 0
}

// phrase returns up to n samples of speech, cut between words where it can be.
func (c *Call) phrase(clips []corpus.Clip, n int) []float32 {
	clip := c.clip(clips)
	x := clip.Read(c.IntN(max(clip.Length-n, 0)+1), n)
	if spot := clip.Rate / 25; len(x) < clip.Length {
		edge := min(clip.Rate/2, len(x)/3)
		x = x[quietest(x[:edge], spot):min(len(x)-edge+quietest(x[len(x)-edge:], spot)+spot, len(x))]
	}
	fade(x, clip.Rate/100)
	return x
}

// quietest returns the start of the quietest spot of the given length.
func quietest(x []float32, spot int) (at int) {
	least := float32(math.Inf(1))
	for i := 0; i+spot <= len(x); i += spot / 2 {
		if level := rms(x[i:][:spot]); level < least {
			at, least = i, level
		}
	}
	return at
}
