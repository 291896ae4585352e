package classic

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mathext"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/noise"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

func asClip(e dsp.Engine) dsp.Clip {
	return func(x []float32, rate, channels int, p *dsp.Profile) ([]float32, error) {
		d, err := dsp.New(dsp.Config{SampleRate: rate, Channels: channels, Engine: e, Profile: p})
		if err != nil {
			return nil, err
		}
		y := slices.Concat(x, make([]float32, d.Latency()*channels))
		d.Process(y, y)
		return y[len(y)-len(x):], nil
	}
}

func profile(rate int) *dsp.Profile {
	return (*dsp.Profile)(noise.NewCapture(sound.Pink(2, rate, 3), rate, 1).Profile())
}

func TestBaselinesRemoveSteadyNoise(t *testing.T) {
	rates := []int{8000, 16000, 44100, 48000}
	if testing.Short() {
		rates = rates[:1]
	}
	for _, rate := range rates {
		// One second of noise alone, and then two with a voice at about 0 dB.
		voice, p := sound.Voice(rate)[:2*rate].At(-30), profile(rate)
		x := slices.Concat(make(sound.Sound, rate), voice).Plus(sound.Pink(1, rate, 3))
		for name, c := range map[string]struct {
			clean      dsp.Clip
			fall, gain float64 // the least, in dB: of the noise alone, and in SNR
		}{
			"ss": {asClip(SS), 12, 2.5}, "mb": {asClip(MB), 10, 2}, "wiener": {asClip(Wiener), 10, 5},
			"logmmse": {asClip(LogMMSE), 18, 3}, "klt": {KLT, 25, 4}, "bpdn": {asClip(BPDN), 18, 3},
		} {
			t.Run(fmt.Sprint(name, "/", rate), func(t *testing.T) {
				y, err := c.clean(x, rate, 1, p)
				if err != nil || len(y) != len(x) {
					t.Fatalf("%d samples of %d, and the error %v", len(y), len(x), err)
				}
				out := sound.Sound(y)
				fall, gain := x[:rate*9/10].Level()-out[:rate*9/10].Level(), out[rate:].SNR(voice)-x[rate:].SNR(voice)
				t.Logf("the noise falls by %.1f dB, and the SNR rises by %.1f", fall, gain)
				if !(fall >= c.fall && gain >= c.gain) {
					t.Fail()
				}
			})
		}
	}
}

func TestWithoutAProfileNothingChanges(t *testing.T) {
	x := sound.Pink(1, 8000, 1)
	for i, e := range []dsp.Engine{SS, MB, Wiener, LogMMSE, BPDN} {
		if y, _ := asClip(e)(x, 8000, 1, nil); !slices.Equal(x, y) {
			t.Errorf("engine %d changed the sound", i)
		}
	}
	if _, err := KLT(x, 8000, 1, nil); !errors.Is(err, engine.ErrNoProfile) {
		t.Errorf("KLT gave %v", err)
	}
}

func TestExpint(t *testing.T) {
	const a = 1e-7 // E₁(x) is the limit of Γ(a, x)
	for x := 1e-4; x < 20; x *= 1.3 {
		if got, want := expint(x), mathext.GammaIncRegComp(a, x)/a; !(math.Abs(got-want) < 1e-4) {
			t.Errorf("E₁(%g) = %g, want %g", x, got, want)
		}
	}
}
