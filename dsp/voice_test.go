package dsp_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

// These tests hold the default engine to leaving the voice alone.

// sung returns an "ah" with the given pitch and loudness at each moment, in seconds.
func sung(seconds int, pitch, loudness func(t float64) float64) sound.Sound {
	pulses, phase := make(sound.Sound, seconds*rate), 0.0
	for i := range pulses {
		t := float64(i) / rate
		phase += 2 * math.Pi * pitch(t) / rate
		for h := 1.0; h < 25 && h*pitch(t) < rate/2; h++ {
			pulses[i] += float32(loudness(t) * math.Sin(h*phase) / h)
		}
	}
	return pulses.Filtered(rate, rate, func(hz float64) float64 {
		gain := 1.0
		for _, formant := range []float64{730, 1200, 2600, 3500} {
			gain /= math.Hypot(1-hz*hz/(formant*formant), 0.13*hz/formant)
		}
		return gain
	}).At(-24)
}

func TestVoicesComeThrough(t *testing.T) {
	clipped := voice.Times(10)
	for i, v := range clipped {
		clipped[i] = min(max(v, -1), 1)
	}
	for name, x := range map[string]sound.Sound{
		"speech":  voice,
		"clipped": clipped.At(-24),
		"a telephone": voice.Filtered(rate, rate, func(hz float64) float64 {
			return min(max(min(hz-200, 3500-hz)/100, 0), 1)
		}).At(-24),
		"a held vowel": sung(4,
			func(t float64) float64 { return 170 + 2*math.Sin(33*t) + math.Sin(5*t) },
			func(t float64) float64 { return min(10*t, 10*(4-t), 1) }),
		"a falsetto": sung(3,
			func(t float64) float64 { return 560 - 330*math.Cos(2.2*t) + 4*math.Sin(33*t) },
			func(t float64) float64 { return math.Sqrt(max(math.Sin(2*math.Pi*2.5*t)+0.7, 0)) }),
		"a laugh": sung(2,
			func(t float64) float64 { return 300 - 40*t - 200*math.Mod(t, 0.2) },
			func(t float64) float64 { return max(math.Sin(2*math.Pi*5*t), 0) }),
	} {
		c := dsp.Config{SampleRate: rate}
		atLeast(t, name+", clean", clean(t, c, x).SNR(x), 20)
		out := clean(t, c, slices.Concat(capture, x.Plus(room.Times(0.3))))[len(capture):]
		atLeast(t, name+", in noise", out.SNR(x), 15)
		last := len(x) - rate
		atLeast(t, name+", its last second's level", out[last:].Level()-x[last:].Level(), -1.5)
	}
}

func TestSoftSoundsStay(t *testing.T) {
	out := clean(t, dsp.Config{SampleRate: rate}, slices.Concat(capture.At(-70), voice.Plus(room.At(-70))))[len(capture):]
	var before, after sound.Sound
	for at := 0; at < len(voice); at += rate / 50 {
		if level := voice[at:][:rate/50].Level(); level > -54 && level < -39 {
			before, after = append(before, voice[at:][:rate/50]...), append(after, out[at:][:rate/50]...)
		}
	}
	atLeast(t, "the change in sounds 15 to 30 dB under the rest", after.Level()-before.Level(), -1.5)
}

func TestTrebleKeepsSpeechAndLosesNoise(t *testing.T) {
	const full = 48000
	above := func(s sound.Sound, low float64) sound.Sound {
		return s.Filtered(full, full, func(hz float64) float64 { return min(max((hz-low)/500, 0), 1) })
	}
	// The voice's top, mirrored about 8 kHz, stands for its treble.
	speech := sound.Voice(full)
	treble := above(speech, 4000)
	for i := range treble {
		treble[i] *= float32(math.Cos(2 * math.Pi * 16000 * float64(i) / full))
	}
	treble = treble.Filtered(full, full, func(hz float64) float64 { return min(max(16000-hz, 0), 1) }) // mixing also made a copy above 20 kHz
	speech, hiss := speech.Plus(treble), sound.White(1, 7*full).At(-56)
	out := above(clean(t, dsp.Config{SampleRate: full}, slices.Concat(make(sound.Sound, 2*full), speech).Plus(hiss)), 8000)
	atLeast(t, "the fall in hiss", above(hiss, 8000).Level()-out[full:2*full-full/10].Level(), 20)
	atLeast(t, "the change in speech", out[2*full:].Level()-treble.Level(), -3)
	atLeast(t, "SNR", out[2*full:].SNR(above(speech, 8000)), above(speech, 8000).Level()-above(hiss, 8000).Level()+3)
}
