package dsp_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

func TestNoLimitAndBypassAreExact(t *testing.T) {
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		limited, bypassed := start(t, c), start(t, c)
		limited.SetLimit(0)
		bypassed.SetBypass(true)
		if x := noisy[:rate]; !slices.Equal(finish(limited, x), x) || !slices.Equal(finish(bypassed, x), x) {
			t.Error("the sound changed")
		}
	})
}

func TestLimitBoundsTheFallAndStatsReportIt(t *testing.T) {
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		d := start(t, c)
		d.SetLimit(6)
		fall, stats := room.Level()-process(d, room).Level(), d.Stats()
		if fall < 5 || fall > 6.1 || math.Abs(stats.ReductionDB-fall) > 0.1 || math.Abs(stats.InputDB-room.Level()) > 0.1 || stats.Speech > 0.3 {
			t.Errorf("a fall of %.2f dB, and %+v", fall, stats)
		}
	})
}

func TestHigherTauRemovesMore(t *testing.T) {
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		var levels []float64
		for _, tau := range []float64{20, 5, 0} {
			d := start(t, c)
			d.SetTau(tau)
			levels = append(levels, finish(d, noisy).Level())
		}
		if !slices.IsSorted(levels) || levels[2]-levels[0] < 0.1 {
			t.Errorf("levels %.2f", levels)
		}
	})
}

// A click has energy at every frequency, so it shows above a sound that stops at 3 kHz.
func TestChangesMakeNoClick(t *testing.T) {
	between := func(low, high float64) func(float64) float64 {
		return func(hz float64) float64 { return min(max(min(hz-low, high-hz)/500, 0), 1) }
	}
	x := noisy.Filtered(rate, rate, between(-500, 3000))
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		d := start(t, c)
		changes := []func(){
			func() { d.SetTau(20) }, func() { d.SetTau(0) }, func() { d.SetLimit(0) }, func() { d.SetLimit(100) },
			func() { d.SetBypass(true) }, func() { d.SetBypass(false) }, func() { _ = d.SetProfile(nil) }, func() { _ = d.SetProfile(c.Profile) },
		}
		var y sound.Sound
		for block := range slices.Chunk(x, 3001) {
			changes[len(y)/3001%len(changes)]()
			y = append(y, process(d, block)...)
		}
		high := y.Filtered(rate, rate, between(5000, 9000))[rate/10 : len(y)-rate/10]
		atLeast(t, "the voice over the loudest click", voice.Level()-20*math.Log10(float64(slices.Max(high))), 45)
	})
}

func TestSpeakingFollowsTheVoice(t *testing.T) {
	d := start(t, dsp.Config{SampleRate: rate})
	for i, x := range []sound.Sound{room, noisy[:rate], room[:2*rate], noisy[:rate], make(sound.Sound, rate), noisy[:rate]} {
		if process(d, x); d.Speaking() != (i%2 == 1) {
			t.Errorf("after stretch %d it is %v", i, d.Speaking())
		}
	}
	if d.Reset(); d.Speaking() {
		t.Error("it outlived Reset")
	}
}
