package dsp_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

// The user is the man. His voice is learned from other words than those he then says.
var sample, said = between(man, 6, 15), between(man, 0, 6).At(-24)

func learnVoice(t *testing.T, x sound.Sound, rate int) *dsp.Voice {
	t.Helper()
	v, err := dsp.LearnVoice(x, rate, 1)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func eachSetting(t *testing.T, test func(t *testing.T, d *dsp.Denoiser, learned bool)) {
	for name, v := range map[string]*dsp.Voice{"focus": nil, "a voice": learnVoice(t, inRoom(sample, -45), rate)} {
		t.Run(name, func(t *testing.T) {
			d := start(t, dsp.Config{SampleRate: rate, Voice: v})
			if err := d.SetFocus(v == nil); err != nil {
				t.Fatal(err)
			}
			test(t, d, v != nil)
		})
	}
}

func TestATalkerAcrossTheRoomIsRemovedOnlyWhenAsked(t *testing.T) {
	far := reverberant(woman[:10*rate], 2).At(-36)
	x := inRoom(slices.Concat(said, silence(4)).Plus(far), -60)
	atLeast(t, "kept by default", kept(between(cleanCall(t, x), 6.5, 10), between(far, 6.5, 10)), -3)
	eachSetting(t, func(t *testing.T, d *dsp.Denoiser, learned bool) {
		out := process(d, x[:13*rate/2])
		unless(learned)(t, "kept of the user", kept(out[d.Latency():], said), -1)
		d.Stats()
		process(d, x[13*rate/2:])
		stats := d.Stats()
		unless(!learned)(t, "removed of the other", stats.ReductionDB, 15)
		atLeast(t, "speech under 0.3 while only the other talks", 10*math.Log10(0.3/stats.Speech), 0)
	})
}

func TestALearnedVoiceOutranksOneWhoSpeaksFirst(t *testing.T) {
	// The sample is from another microphone, at another rate.
	other := sample.Filtered(rate, 44100, func(hz float64) float64 { return math.Pow((hz+200)/1000, 0.3) })
	x := inRoom(slices.Concat(silence(3), said).Plus(reverberant(woman[:9*rate], -10).At(-30)), -60)
	out := clean(t, dsp.Config{SampleRate: rate, Voice: learnVoice(t, other, 44100)}, x)
	shortOf(t, "removed of the other", between(x, 0.5, 3).Level()-between(out, 0.5, 3).Level(), 12)
	atLeast(t, "kept of the user", kept(out[3*rate:], said), -2)
}

// whispered returns x with the phases of each 8 ms scrambled, which leaves it no pitch.
func whispered(x sound.Sound) sound.Sound {
	const half = rate / 250
	y, signs := make(sound.Sound, len(x)), sound.White(6, len(x))
	for at := half; at+3*half < len(x); at += half / 4 {
		to := at + int(math.Abs(float64(signs[at+1]))*1000)%half
		for i := range 2 * half {
			y[to+i-half] += signs[at] * (x[at+i] - 0.8*x[at+i-1]) * float32(math.Sin(math.Pi*float64(i)/(2*half)))
		}
	}
	return y
}

func TestTheUserIsAlwaysKept(t *testing.T) {
	before, after := between(said, 0, 3), between(said, 3, 6)
	cough := sound.White(7, rate).Filtered(rate, rate, func(hz float64) float64 {
		return 1/math.Hypot(1, (hz-500)/150) + 0.6/math.Hypot(1, (hz-1500)/250) + 0.3/math.Hypot(1, (hz-2600)/400)
	})
	for i := range cough {
		cough[i] *= float32(math.Exp(-14 * math.Mod(float64(i)/rate, 0.35)))
	}
	laugh := sung(2, func(t float64) float64 { return 220 - 20*t - 150*math.Mod(t, 0.2) }, func(t float64) float64 { return max(math.Sin(2*math.Pi*5*t), 0) })
	cases := map[string][2]sound.Sound{
		"speaking first":       {nil, before},
		"leaning back":         {before, after.At(-34)},
		"whispering":           {before, whispered(after).At(-34)},
		"laughing":             {before, laugh},
		"after a cough":        {slices.Concat(before, cough.At(-18)), after},
		"after one loud shout": {slices.Concat(before, between(sample, 1, 2).At(-6), silence(0.3)), after},
	}
	if !testing.Short() {
		cases["after ten minutes of listening"] = [2]sound.Sound{slices.Concat(before, silence(600)), after}
	}
	eachSetting(t, func(t *testing.T, d *dsp.Denoiser, learned bool) {
		for name, c := range cases {
			d.Reset()
			check := unless(learned && name == "speaking first")
			check(t, name, kept(finish(d, inRoom(slices.Concat(c[0], c[1]), -60))[len(c[0]):], c[1]), -2)
		}
	})
}

func TestSamplesWithTooLittleSpeechAreRefused(t *testing.T) {
	for name, c := range map[string]struct {
		x    sound.Sound
		want error
	}{
		"empty":    {nil, dsp.ErrNoVoice},
		"silent":   {silence(10), dsp.ErrNoVoice},
		"noise":    {slices.Repeat(room, 2), dsp.ErrNoVoice},
		"one word": {inRoom(slices.Concat(said[:rate], silence(9)), -50), dsp.ErrNoVoice},
		"long":     {silence(601), dsp.ErrVoiceTooLong},
	} {
		if _, err := dsp.LearnVoice(c.x, rate, 1); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
