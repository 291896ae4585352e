package picture

import (
	"math"
	"strconv"
)

// Every picture has the same frequency axis: the mel scale, over the band that holds speech.
const (
	topHertz  = 8000
	kneeHertz = 700
)

// hertzAt returns the frequency at a fraction of a picture's height.
func hertzAt(height float64) float64 {
	return kneeHertz * math.Expm1(height*math.Log1p(topHertz/float64(kneeHertz)))
}

// heightOf undoes hertzAt.
func heightOf(hertz float64) float64 {
	return math.Log1p(hertz/kneeHertz) / math.Log1p(topHertz/float64(kneeHertz))
}

// A Tick is a label at a fraction of an axis.
type Tick struct {
	At    float64
	Label string
}

// FrequencyTicks labels the frequency axis, from the bottom up.
func FrequencyTicks() []Tick {
	return []Tick{{heightOf(200), "200 Hz"}, {heightOf(1000), "1 kHz"}, {heightOf(3000), "3 kHz"}, {heightOf(7000), "7 kHz"}}
}

// TimeTicks labels a span of seconds at round times, few enough to fit a phone.
// Negative times lie before the present.
func TimeTicks(from, to float64) []Tick {
	const most = 7
	step := 1
	for _, step = range []int{1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900} {
		if to-from < float64(most*step) {
			break
		}
	}
	var ticks []Tick
	for t := int(math.Ceil(from/float64(step))) * step; float64(t) <= to; t += step {
		label := strconv.Itoa(t) + " s"
		switch {
		case t == 0 && from < 0:
			label = "now"
		case to > 60:
			label = strconv.Itoa(t/60) + ":" + strconv.Itoa(100 + t%60)[1:]
		}
		ticks = append(ticks, Tick{(float64(t) - from) / (to - from), label})
	}
	return ticks
}
