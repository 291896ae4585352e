package dsp_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/dsp/live"
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/sound"
	"github.com/stillroom-audio/stillroom/internal/stft"
)

// guest is the voice at another pitch, and with other words at each moment.
var guest = slices.Repeat(voice.Filtered(rate, 20000, func(float64) float64 { return 1 }), 2)[3*rate:][:len(voice)]

func interleave(tracks ...sound.Sound) (x sound.Sound) {
	for i := range tracks[0] {
		for _, track := range tracks {
			x = append(x, track[i])
		}
	}
	return x
}

// cleanTracks returns each channel cleaned and aligned.
func cleanTracks(t *testing.T, c dsp.Config, tracks ...sound.Sound) []sound.Sound {
	c.Channels = len(tracks)
	d, out := start(t, c), make([]sound.Sound, len(tracks))
	late := make(sound.Sound, d.Latency()*c.Channels)
	for i, v := range process(d, append(interleave(tracks...), late...))[len(late):] {
		out[i%c.Channels] = append(out[i%c.Channels], v)
	}
	return out
}

// inARoom adds as much reverberation as there is direct sound.
func inARoom(s sound.Sound, seed uint64) sound.Sound {
	sum := s
	for i, strength := range sound.White(seed, 60) {
		delay := 100 + 67*i + int(seed)*(i*i%13)
		sum = sum.Plus(slices.Concat(make(sound.Sound, delay), s).Times(0.3 * float64(strength) * math.Exp(-float64(delay)/1500)))
	}
	return sum
}

// A counter counts the frames that reach an engine.
type counter struct {
	engine.Engine
	frames *int
}

func (c counter) Gains(dst []float32, frame *stft.Frame) float32 {
	*c.frames++
	return c.Engine.Gains(dst, frame)
}

func TestCopiesStayCopies(t *testing.T) {
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		out := cleanTracks(t, c, noisy, noisy.Times(-0.3))
		atLeast(t, "the channels' match", out[1].SNR(out[0].Times(-0.3)), 90)
		atLeast(t, "SNR", out[0].SNR(voice), noisy.SNR(voice)+2)
	})
}

func TestAStereoImageHoldsAtTheCostOfOneEngine(t *testing.T) {
	left, right := room.Times(0.5), sound.Pink(3, rate, 5).Times(0.5)
	for name, c := range map[string]struct{ a, b, noiseA, noiseB sound.Sound }{
		"12 dB to the right":   {voice.Times(0.25), voice, left, right},
		"20 dB to the left":    {voice, voice.Times(-0.1), left.Times(0.3), right.Times(0.3)},
		"a millisecond apart":  {voice, slices.Concat(make(sound.Sound, rate/1000), voice)[:len(voice)].Times(0.5), left, right},
		"noise on one side":    {voice, voice.Times(0.5), left.Times(0.1), right.Times(2)},
		"spaced, in live room": {inARoom(voice, 1), inARoom(voice, 2).Times(0.5), left, right},
	} {
		frames := 0
		counted := func(rate int) engine.Engine { return counter{live.New(rate), &frames} }
		out := cleanTracks(t, dsp.Config{SampleRate: rate, Engine: counted}, c.a.Plus(c.noiseA), c.b.Plus(c.noiseB))
		if shift := kept(out[0], c.a) - kept(out[1], c.b); !(math.Abs(shift) < 0.5) || frames > 550 {
			t.Errorf("%s: the voice moved by %.2f dB, and 500 frames took %d of an engine's", name, shift, frames)
		}
	}
}

func TestDifferentSoundsAreEachCleanedAsAlone(t *testing.T) {
	pause, hiss, vacuum := make(sound.Sound, len(voice)), sound.Pink(3, rate, 10).At(-66), sound.Pink(4, rate, 10)
	first, second := slices.Concat(voice, pause), slices.Concat(pause, guest)
	for name, tracks := range map[string][]sound.Sound{
		"in turn":            {first.Plus(hiss), second.Plus(vacuum)},
		"at once":            {noisy, guest.Plus(hiss)},
		"with spill":         {second.Plus(vacuum).Plus(first.Times(0.06)), first.Plus(hiss).Plus(second.Times(0.06))},
		"a dead channel":     {pause, noisy},
		"a pair and a third": {noisy, guest.Plus(hiss), noisy},
	} {
		c := dsp.Config{SampleRate: rate}
		for i, out := range cleanTracks(t, c, tracks...) {
			if alone := clean(t, c, tracks[i]); !slices.Equal(out, alone) {
				atLeast(t, fmt.Sprint(name, ": the match of channel ", i), out.SNR(alone), 30)
			}
		}
	}
}

// The recording goes from stereo to an interview, and back.
func TestChannelsPartAndJoinWithNoClick(t *testing.T) {
	pause := make(sound.Sound, len(voice))
	left := slices.Concat(voice, voice, voice, voice).Plus(sound.Pink(3, rate, 20).At(-60))
	right := slices.Concat(voice.Times(0.5), pause, voice.Times(0.5), voice.Times(0.5)).Plus(sound.Pink(4, rate, 20).At(-36))
	low := func(hz float64) float64 { return min(max((3000-hz)/500, 0), 1) }
	left, right = left.Filtered(rate, rate, low), right.Filtered(rate, rate, low)
	out := cleanTracks(t, dsp.Config{SampleRate: rate}, left, right)

	atLeast(t, "the fall in the noise while apart", right[7*rate:10*rate].Level()-out[1][7*rate:10*rate].Level(), 15)
	spoken := voice.Filtered(rate, rate, low)
	atLeast(t, "the image once joined", -math.Abs(kept(out[0][15*rate:], spoken)-kept(out[1][15*rate:], spoken.Times(0.5))), -0.2)
	for _, y := range out {
		high := y.Filtered(rate, rate, func(hz float64) float64 { return min(max((hz-5000)/500, 0), 1) })[rate/10 : len(y)-rate/10]
		atLeast(t, "the voice over the loudest click", voice.Level()-20*math.Log10(float64(slices.Max(high))), 45)
	}
}

func TestBlocksAndResetChangeNothingInTracks(t *testing.T) {
	x := interleave(noisy, guest, voice.Times(0.5))[:6*rate]
	d := start(t, dsp.Config{SampleRate: rate, Channels: 3})
	want := process(d, x)
	d.Reset()
	for block := range slices.Chunk(x, 3*77) {
		d.Process(block, block)
	}
	if !slices.Equal(x, want) {
		t.Error("they differ")
	}
}
