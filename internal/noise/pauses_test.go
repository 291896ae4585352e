package noise_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/noise"
	"github.com/stillroom-audio/stillroom/internal/sound"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

func TestListenerTellsSpeechFromNoise(t *testing.T) {
	const rate = 16000
	voice, steady := sound.Voice(rate), sound.Pink(1, rate, 5)
	clicks := sound.White(2, len(steady)).At(-20)
	for i := range clicks {
		clicks[i] *= float32(math.Exp(-float64(i%(rate/3)) / 100))
	}
	louder := slices.Concat(steady[:rate].Times(0.05), steady)
	for name, c := range map[string]struct {
		heard, counted sound.Sound // the share is of counted's energy
		least, most    float32
	}{
		"clean speech":               {voice, voice, 0.9, 1},
		"speech in noise":            {voice.Plus(steady), voice, 0.8, 1},
		"faint speech in noise":      {voice.Plus(steady).Times(1e-3), voice, 0.8, 1},
		"steady noise":               {steady, steady, 0, 0.05},
		"clicks":                     {clicks.Plus(steady), clicks, 0, 0.2},
		"a noise 3 s after it began": {louder, slices.Concat(make(sound.Sound, 4*rate), steady[3*rate:]), 0, 0.05},
	} {
		for _, g := range []stft.Grid{stft.NewGrid(rate, 0.064, 0.016, stft.Hann), stft.NewGrid(rate, 0.032, 0.010, stft.Hann)} {
			l := noise.NewListener(g)
			var speech []bool
			stft.Frames(g, c.heard, 1, func(frame *stft.Frame) { speech = append(speech, l.Speech(frame.Magnitudes)) })
			var flagged, all float32
			stft.Frames(g, c.counted, 1, func(frame *stft.Frame) {
				if all += vec.Dot(frame.Magnitudes, frame.Magnitudes); speech[0] {
					flagged += vec.Dot(frame.Magnitudes, frame.Magnitudes)
				}
				speech = speech[1:]
			})
			if share := flagged / all; !(share >= c.least && share <= c.most) {
				t.Errorf("%s, in frames of %d: %.2f is taken for speech", name, g.Window, share)
			}
		}
	}
}
