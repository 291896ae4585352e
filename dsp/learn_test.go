package dsp_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

func TestUselessCapturesAreRefused(t *testing.T) {
	for _, c := range []struct {
		name  string
		noise sound.Sound
		want  error
	}{
		{"empty", nil, dsp.ErrTooShort},
		{"short", room[:rate/4], dsp.ErrTooShort},
		{"long", make(sound.Sound, 601*rate), dsp.ErrTooLong},
		{"silent", make(sound.Sound, rate), dsp.ErrSilent},
		{"an offset", slices.Repeat(sound.Sound{0.1}, rate), dsp.ErrSilent},
		{"NaN", room.Times(math.NaN()), dsp.ErrSilent},
		{"talk", voice.Plus(room.Times(0.1))[:2*rate], dsp.ErrSpeech},
		{"talk over noise", noisy, dsp.ErrSpeech},
		{"talk for half the time", slices.Concat(make(sound.Sound, 5*rate/2), man).Plus(room), dsp.ErrSpeech},
	} {
		if _, err := dsp.Learn(c.noise, rate, 1); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

func TestTalkDuringACaptureIsNotLearned(t *testing.T) {
	want := sound.Sound(learn(t, room, rate).Mean[:]).Level()
	for name, dB := range map[string]float64{"the user": -14, "the other party, through speakers": -26} {
		talk := slices.Concat(make(sound.Sound, rate), voice[:5*rate/4].At(dB), make(sound.Sound, 3*rate))
		if got := sound.Sound(learn(t, room.Plus(talk), rate).Mean[:]).Level(); math.Abs(got-want) > 0.4 {
			t.Errorf("%s added %.1f dB", name, got-want)
		}
	}
}

func TestBabbleIsNoise(t *testing.T) {
	if p := learn(t, babble(), rate); p.Seconds < 3 {
		t.Errorf("only %.1f s were kept", p.Seconds)
	}
}

func TestMusicAndMachinesAreNoise(t *testing.T) {
	for name, noise := range recordedNoises() {
		if p := learn(t, noise, rate); p.Seconds < 4 {
			t.Errorf("%s: only %.1f s were kept", name, p.Seconds)
		}
	}
}

func TestOneProfileServesEveryRate(t *testing.T) {
	voice, noise := sound.Voice(48000), sound.Pink(1, 48000, 5)
	narrow, wide := learn(t, sound.Pink(2, 8000, 3), 8000), learn(t, sound.Pink(2, 48000, 3), 48000)
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		c.SampleRate, c.Profile = 48000, wide
		want := clean(t, c, voice.Plus(noise)).SNR(voice)
		c.Profile = narrow
		atLeast(t, "SNR with an 8 kHz profile", clean(t, c, voice.Plus(noise)).SNR(voice), want-1)
	})
}

func TestPausesTeachTheNoise(t *testing.T) {
	whistle := sound.White(3, 3*rate).Filtered(rate, rate, func(hz float64) float64 { return math.Exp(-math.Abs(hz-2500) / 300) })
	wrong, x := learn(t, whistle.At(-20), rate), slices.Concat(capture, noisy)
	eachEngine(t, func(t *testing.T, c dsp.Config) {
		snr := func(p *dsp.Profile) float64 {
			c.Profile = p
			return clean(t, c, x)[len(capture):].SNR(voice)
		}
		right, none := snr(c.Profile), snr(nil)
		atLeast(t, "SNR with no profile", none, max(right-1.5, noisy.SNR(voice)+2))
		atLeast(t, "SNR with another room's profile", snr(wrong), none-0.5)
	})
}
