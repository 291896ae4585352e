package dsp_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/dsp/plca"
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

func TestInt16IsRoundedAndSaturates(t *testing.T) {
	// Taking the overtones off a clipped sound raises its peaks past full scale.
	in, floats := make([]int16, 2*rate), make(sound.Sound, 2*rate)
	for i := range in {
		in[i] = int16(min(max(noisy[i]*20*32768, math.MinInt16), math.MaxInt16))
		floats[i] = float32(in[i]) / 32768
	}
	for channels := 1; channels <= 2; channels++ {
		c := dsp.Config{SampleRate: rate, Channels: channels, Engine: plca.New, Profile: learn(t, capture.Times(20), rate)}
		want, got, d := process(start(t, c), floats), slices.Clone(in), start(t, c)
		for block := range slices.Chunk(got, 1234) {
			d.ProcessInt16(block, block)
		}
		for i, v := range want {
			if math.Abs(float64(got[i])-min(max(float64(v)*32768, math.MinInt16), math.MaxInt16)) > 0.5 {
				t.Fatalf("sample %d is %d, for %g", i, got[i], v)
			}
		}
		if slices.Max(want) <= 1 || slices.Min(want) >= -1 {
			t.Error("nothing needed to saturate")
		}
	}
}

// Under -race, this also shows that the models which they share are only read.
func TestDenoisersRunSideBySide(t *testing.T) {
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		var outputs [3]sound.Sound
		var all sync.WaitGroup
		for i := range outputs {
			all.Go(func() { outputs[i] = clean(t, c, noisy[:rate]) })
		}
		all.Wait()
		if !slices.Equal(outputs[0], outputs[1]) || !slices.Equal(outputs[0], outputs[2]) {
			t.Error("they differ")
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
		if _, err := dsp.Learn(nil, c[0], c[1]); !errors.Is(err, want) {
			t.Errorf("%v: Learn gave %v", c, err)
		}
	}
	if _, err := dsp.Learn(room[:2*rate+1], rate, 2); !errors.Is(err, dsp.ErrChannels) {
		t.Errorf("uneven channels gave %v", err)
	}
	if _, err := dsp.Learn(room[:rate], rate, 0); err != nil {
		t.Errorf("0 channels should mean 1, as for New: %v", err)
	}
}

func TestProfilesThatWereNotLearnedAreRefused(t *testing.T) {
	spoilt := learn(t, capture, rate)
	spoilt.Mean[9] = float32(math.NaN())
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		d, want := start(t, c), clean(t, c, noisy[:rate])
		for _, c.Profile = range []*dsp.Profile{{}, spoilt} {
			if _, err := dsp.New(c); !errors.Is(err, dsp.ErrProfileDamaged) || !errors.Is(d.SetProfile(c.Profile), err) {
				t.Errorf("got %v", err)
			}
		}
		if !slices.Equal(finish(d, noisy[:rate]), want) {
			t.Error("the good profile was lost")
		}
	})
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
		for _, gain := range []float64{0.03, 0.001, 1 << 15, 1 << 31} {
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
