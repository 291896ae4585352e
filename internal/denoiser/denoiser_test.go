package denoiser_test

import (
	"errors"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp/live"
	"github.com/stillroom-audio/stillroom/dsp/rnr"
	"github.com/stillroom-audio/stillroom/internal/denoiser"
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/noise"
	"github.com/stillroom-audio/stillroom/internal/plca"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

const rate = 16000

var (
	engines = map[string]engine.Constructor{"live": live.New, "plca": plca.New, "rnr": rnr.New}
	profile = noise.NewCapture(sound.Pink(2, rate, 1), rate, 1).Profile()
)

func start(e engine.Constructor, rate, channels int) *denoiser.Denoiser {
	return engine.Must(denoiser.New(e, rate, channels))
}

func TestAudioThreadCallsDoNotAllocate(t *testing.T) {
	x := slices.Concat(make(sound.Sound, rate), sound.Voice(rate)[:rate]).Plus(sound.Pink(1, rate, 2))
	for i := 1; i < len(x); i += 2 { // as stereo, the channels are together and then apart
		x[i] *= float32(1 - i/(3*rate/2))
	}
	y, integers, bases := make([]float32, len(x)), make([]int16, rate), new(engine.Bases)
	for name, e := range engines {
		d := start(e, rate/2, 2)
		prepared := engine.Must(d.PrepareProfile(profile))
		if n := testing.AllocsPerRun(1, func() {
			for _, p := range [][]float32{nil, prepared} {
				if err := d.SetPreparedProfile(p); err != nil {
					t.Error(err)
				}
				d.SetTau(float64(len(p) % 20))
				d.Process(y, x)
				d.ProcessInt16(integers, integers)
				d.Stats()
				d.Bases(bases)
			}
			d.Reset()
		}); n > 0 {
			t.Errorf("%s: %g allocations", name, n)
		}
	}
}

func TestAProfileSuitsOnlyWhatItWasPreparedFor(t *testing.T) {
	for name, e := range engines {
		prepared := engine.Must(start(e, 8000, 1).PrepareProfile(profile))
		for otherName, other := range engines {
			for _, rate := range []int{8000, 48000} {
				err := start(other, rate, 1).SetPreparedProfile(prepared)
				if suits := otherName == name && rate == 8000; suits == errors.Is(err, denoiser.ErrMisprepared) {
					t.Errorf("%s's at 8000 Hz, given to %s at %d Hz: %v", name, otherName, rate, err)
				}
			}
		}
	}
}

// A focuser records what it is told. Its voices are as long as its profiles.
type focuser struct {
	engine.Engine
	focus bool
	voice []float32
}

func (f *focuser) SetFocus(on bool)                            { f.focus = on }
func (f *focuser) VoiceSize() int                              { return f.ProfileSize() }
func (f *focuser) PrepareVoice(dst []float32, v *engine.Voice) { dst[0] = v.Seconds }
func (f *focuser) SetVoice(prepared []float32)                 { f.voice = prepared }

func TestFocusAndVoicesReachTheEngine(t *testing.T) {
	var made []*focuser
	d := start(func(rate int) engine.Engine {
		made = append(made, &focuser{Engine: plca.New(rate)})
		return made[len(made)-1]
	}, rate, 2)
	if err := errors.Join(d.SetFocus(true), d.SetVoice((*engine.Voice)(profile))); err != nil {
		t.Fatal(err)
	}
	if err := d.SetVoice(&engine.Voice{}); !errors.Is(err, engine.ErrVoiceDamaged) {
		t.Errorf("an empty voice gave %v", err)
	}
	if err := d.SetPreparedVoice(engine.Must(d.PrepareProfile(profile))); !errors.Is(err, denoiser.ErrMisprepared) {
		t.Errorf("a profile as a voice gave %v", err)
	}
	for _, f := range made {
		if !f.focus || len(f.voice) != f.VoiceSize() || f.voice[0] != profile.Seconds {
			t.Errorf("focus is %v, and the voice has %d numbers", f.focus, len(f.voice))
		}
	}
	if err := d.SetVoice(nil); err != nil || made[0].voice != nil {
		t.Errorf("the voice was not cleared: %v", err)
	}
}
