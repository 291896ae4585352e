package dsp_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/dsp/engine"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

func TestBlocksAndResetChangeNothing(t *testing.T) {
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		d, x := start(t, c), noisy[:2*rate]
		want, r := process(d, x), rand.New(rand.NewPCG(1, 0))
		for _, largest := range []int{2, 130, 5000} {
			d.Reset()
			var got sound.Sound
			for len(got) < len(x) {
				got = append(got, process(d, x[len(got):min(len(x), len(got)+r.IntN(largest))])...)
			}
			if !slices.Equal(got, want) {
				t.Errorf("blocks of under %d samples differ", largest)
			}
		}
	})
}

func TestAudioThreadCallsDoNotAllocate(t *testing.T) {
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		d, x, bases := start(t, c), slices.Concat(room[:rate], noisy[:rate]), new(engine.Bases)
		prepared, y := d.Prepare(c.Profile), make([]float32, len(x))
		if n := testing.AllocsPerRun(1, func() {
			for _, r := range [][]float32{nil, prepared} {
				d.SetRoom(r)
				d.SetTau(float64(len(r) % 20))
				d.Process(y, x)
				d.Stats()
				d.Bases(bases)
			}
			d.Reset()
		}); n > 0 {
			t.Errorf("%g allocations", n)
		}
	})
}

func TestEveryRateIsCleanedAlike(t *testing.T) {
	rates := []int{8000, 11025, 22050, 24000, 44100, 48000, 96000, 192000}
	if testing.Short() {
		rates = []int{8000, 44100}
	}
	for _, other := range rates {
		voice, noise, capture := sound.Voice(other), sound.Pink(1, other, 5), sound.Pink(2, other, 3)
		profile := learn(t, capture, other)
		eachEngine(t, func(t *testing.T, c dsp.Config) {
			want := clean(t, c, noisy).SNR(sound.Voice(rate))
			c.SampleRate, c.Profile = other, profile
			atLeast(t, fmt.Sprint("SNR at ", other), clean(t, c, voice.Plus(noise)).SNR(voice), want-1.5)
		})
	}
}

func TestDefaultDelayIsAtMost20ms(t *testing.T) {
	for _, rate := range []int{8000, 11025, 22050, 44100, 48000, 192000} {
		if n := start(t, dsp.Config{SampleRate: rate}).Latency(); 50*n > rate {
			t.Errorf("%d samples at %d Hz", n, rate)
		}
	}
}

func TestAbsurdFormatsAreRefused(t *testing.T) {
	for c, want := range map[[2]int]error{
		{7999, 1}: dsp.ErrSampleRate, {192001, 1}: dsp.ErrSampleRate, {rate, -1}: dsp.ErrChannels, {rate, 65}: dsp.ErrChannels,
	} {
		if _, err := dsp.New(dsp.Config{SampleRate: c[0], Channels: c[1]}); !errors.Is(err, want) {
			t.Errorf("%v: got %v", c, err)
		}
	}
}

func TestStereoImageHolds(t *testing.T) {
	var stereo, left, right sound.Sound
	for _, v := range noisy {
		stereo = append(stereo, v, -0.25*v)
	}
	d := start(t, dsp.Config{SampleRate: rate, Channels: 2})
	for pair := range slices.Chunk(process(d, stereo)[2*d.Latency():], 2) {
		left, right = append(left, pair[0]), append(right, pair[1])
	}
	atLeast(t, "the channels' match", right.Times(-4).SNR(left), 100)
	atLeast(t, "SNR", left.SNR(voice), noisy.SNR(voice)+3)
}

func TestBadSamplesPassQuickly(t *testing.T) {
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		want := clean(t, c, noisy)
		for _, bad := range []float64{math.NaN(), math.Inf(-1), 1e30} {
			x := slices.Clone(noisy)
			x[rate] = float32(bad)
			got, after := clean(t, c, x), rate+rate/10
			atLeast(t, "match of the whole", got.SNR(want), 20)
			atLeast(t, "match 100 ms later", got[after:].SNR(want[after:]), 25)
		}
	})
}

func TestSilenceStaysSilentAndTheNextWordIsWhole(t *testing.T) {
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		d := start(t, c)
		process(d, noisy)
		for _, faint := range []float64{0, 1e-38} {
			if out := process(d, sound.White(1, 60*rate).Times(faint))[rate/5:]; slices.Max(out) != 0 {
				t.Errorf("%.0f dB out of silence", out.Level())
			}
		}
		out := finish(d, noisy)[:rate]
		atLeast(t, "SNR of the first second", out.SNR(voice[:rate]), clean(t, c, noisy)[:rate].SNR(voice[:rate])-2)
	})
}

func TestLevelDoesNotMatter(t *testing.T) {
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		want := clean(t, c, noisy).SNR(voice)
		for _, gain := range []float64{0.03, 0.001, 32768} {
			c.Profile = learn(t, capture.Times(gain), rate)
			atLeast(t, fmt.Sprint("SNR at a gain of ", gain), clean(t, c, noisy.Times(gain)).SNR(voice.Times(gain)), want-0.5)
		}
	})
}

func TestOddSoundsStayFiniteAndNoLouder(t *testing.T) {
	const n = 2 * rate
	for name, at := range map[string]func(i int) float64{
		"an offset":      func(int) float64 { return 0.5 },
		"a sine":         func(i int) float64 { return math.Sin(float64(i) * math.Pi / 8) },
		"half the rate":  func(i int) float64 { return float64(i%2*2 - 1) },
		"clicks":         func(i int) float64 { return float64(max(1-i%5000, 0)) },
		"a 300 dB swing": func(i int) float64 { return float64(room[i]) * math.Pow(10, float64(i/8000%2*15-7)) },
	} {
		x := make(sound.Sound, n)
		for i := range x {
			x[i] = float32(at(i))
		}
		eachEngine(t, func(t *testing.T, c dsp.Config) {
			d := start(t, c)
			atLeast(t, "fall in "+name, x.Level()-process(d, x).Level(), -0.5)
			finish(d, slices.Concat(noisy, room, noisy, room))
			atLeast(t, "SNR after "+name, finish(d, noisy).SNR(voice), noisy.SNR(voice)+2)
		})
	}
}

func BenchmarkProcess(b *testing.B) {
	for _, name := range []string{"live", "plca", "rnr"} {
		for _, rate := range []int{16000, 48000} {
			b.Run(fmt.Sprint(name, "/", rate), func(b *testing.B) {
				d := start(b, dsp.Config{SampleRate: rate, Engine: engines[name], Profile: learn(b, sound.Pink(2, rate, 3), rate)})
				x := sound.Voice(rate).Plus(sound.Pink(1, rate, 5))
				y := make([]float32, len(x))
				for b.Loop() {
					d.Process(y, x)
				}
				b.ReportMetric(b.Elapsed().Seconds()*1000/5/float64(b.N), "ms/s")
			})
		}
	}
}
