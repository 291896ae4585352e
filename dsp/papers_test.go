package dsp_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/dsp/classic"
	"github.com/stillroom-audio/stillroom/dsp/plca"
	"github.com/stillroom-audio/stillroom/dsp/rnr"
	"github.com/stillroom-audio/stillroom/internal/engine"
	algorithm "github.com/stillroom-audio/stillroom/internal/rnr"
	"github.com/stillroom-audio/stillroom/internal/rnr/atoms"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

// These tests are of what is particular to the papers' systems.

// beeps returns a noise that no one spectrum describes: four pitches in turn, over a faint hiss.
func beeps(seed uint64, seconds int) sound.Sound {
	x := make(sound.Sound, seconds*rate)
	for i := range x {
		t := float64(i) / rate
		hz := [...]float64{2100, 3300, 1700, 2700}[(int(4*t)+int(seed))%4]
		x[i] = float32(math.Sin(2*math.Pi*hz*t) * math.Abs(math.Sin(4*math.Pi*t)))
	}
	return x.At(-24).Plus(sound.Pink(seed, rate, seconds).At(-50))
}

func TestDictionariesBeatOneSpectrumOnChangingNoise(t *testing.T) {
	x, p := voice[:3*rate].Plus(beeps(1, 3)), learn(t, beeps(2, 4), rate)
	snr := func(e dsp.Engine) float64 {
		return clean(t, dsp.Config{SampleRate: rate, Engine: e, Profile: p}, x).SNR(voice[:len(x)])
	}
	supervised, err := plca.Supervised(sound.Voice(48000)[3*48000:], 48000, 1)
	if err != nil {
		t.Fatal(err)
	}
	offline, err := plca.Offline(x, rate, 1, p)
	if err != nil {
		t.Fatal(err)
	}
	baseline := snr(classic.LogMMSE)
	atLeast(t, "plca's lead", snr(plca.New)-baseline, 6)
	atLeast(t, "supervised plca's lead", snr(supervised)-baseline, 6)
	atLeast(t, "offline plca's lead", sound.Sound(offline).SNR(voice[:len(x)])-baseline, 6)
	atLeast(t, "rnr's lead", snr(rnr.New)-baseline, 2)
}

func TestAFaintNoisesProfileLeavesTheVoiceAlone(t *testing.T) {
	faint := learn(t, capture.At(-70), rate)
	for name, e := range map[string]dsp.Engine{"plca": plca.New, "rnr": rnr.New} {
		for _, p := range []*dsp.Profile{faint, nil} {
			atLeast(t, name, clean(t, dsp.Config{SampleRate: rate, Engine: e, Profile: p}, voice.Plus(room.At(-70))).SNR(voice), 25)
		}
	}
}

func TestPublishedFormsNeedAProfile(t *testing.T) {
	x, p := noisy[:rate], learn(t, capture, rate)
	for name, e := range map[string]dsp.Engine{"plca": plca.Published, "rnr": rnr.Published} {
		c := dsp.Config{SampleRate: rate, Engine: e}
		if !slices.Equal(clean(t, c, x), x) {
			t.Errorf("%s changed the sound without one", name)
		}
		c.Profile = p
		atLeast(t, name+"'s fall in noise", room.Level()-clean(t, c, room[:rate]).Level(), 4)
	}
}

func TestMaskingLowersResidualNoise(t *testing.T) {
	p := learn(t, capture, rate)
	residue := func(k int) float64 {
		e := algorithm.Parameters{Lambda: 0.5, K: k, Rare: algorithm.Atoms}.Engine(atoms.Narrowband)
		return clean(t, dsp.Config{SampleRate: rate, Engine: e, Profile: p}, room[:rate]).Level()
	}
	atLeast(t, "the fall", residue(0)-residue(50), 10)
}

func TestSupervisedRefusesWhatHoldsNoVoice(t *testing.T) {
	for _, x := range []sound.Sound{nil, voice[:rate/2], make(sound.Sound, 2*rate)} {
		if _, err := plca.Supervised(x, rate, 1); !errors.Is(err, plca.ErrNoSpeech) {
			t.Errorf("%d samples gave %v", len(x), err)
		}
	}
}

func TestWholeClipMethodsTakeOddClips(t *testing.T) {
	p := learn(t, capture, rate)
	spoilt := slices.Concat(noisy[:rate/4], sound.Sound{float32(math.NaN()), float32(math.Inf(1))}, make(sound.Sound, rate/4))
	for name, method := range map[string]dsp.Clip{"offline": plca.Offline, "klt": classic.KLT} {
		for _, x := range []sound.Sound{nil, noisy[:2], make(sound.Sound, rate/4), spoilt} {
			for channels := 1; channels <= 2; channels++ {
				y, err := method(x, rate, channels, p)
				if err != nil || len(y) != len(x) || len(y) > 0 && !(sound.Sound(y).Level() < 0) {
					t.Errorf("%s: %d samples in %d channels gave %d at %g dB, and %v", name, len(x), channels, len(y), sound.Sound(y).Level(), err)
				}
			}
		}
		if _, err := method(make(sound.Sound, engine.MaxClipSeconds*8000+1), 8000, 1, p); !errors.Is(err, engine.ErrClipTooLong) {
			t.Errorf("%s: a long clip gave %v", name, err)
		}
	}
}

func TestPapersEnginesRefuseFocusAndVoices(t *testing.T) {
	v := (*dsp.Voice)(learn(t, capture, rate))
	for name, e := range map[string]dsp.Engine{"plca": plca.New, "rnr": rnr.New} {
		d := start(t, dsp.Config{SampleRate: rate, Engine: e})
		_, err := dsp.New(dsp.Config{SampleRate: rate, Engine: e, Voice: v})
		for _, err := range []error{err, d.SetFocus(true), d.SetVoice(v)} {
			if !errors.Is(err, dsp.ErrCannotFocus) {
				t.Errorf("%s gave %v", name, err)
			}
		}
		if err := errors.Join(d.SetFocus(false), d.SetVoice(nil)); err != nil {
			t.Errorf("%s refused the default: %v", name, err)
		}
	}
}
