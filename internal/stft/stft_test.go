package stft_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/sound"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

func eachGrid(visit func(stft.Grid)) {
	for _, rate := range []int{8000, 11025, 16000, 22050, 44100, 48000, 192000} {
		for _, shape := range []stft.Shape{stft.Hann, stft.RootHann, stft.Hamming, stft.LowDelay} {
			visit(stft.NewGrid(rate, 0.032, 0.01, shape))
		}
	}
}

func TestRemovingAShareLeavesTheRest(t *testing.T) {
	eachGrid(func(g stft.Grid) {
		x := sound.White(1, g.Rate/5)
		s, y := stft.NewStream(g, 1), make(sound.Sound, len(x))
		share := make([]float32, g.PaddedBins())
		vec.Fill(share, 0.75)
		for at := 0; at < len(x); {
			n, complete := s.Exchange(y[at:], x[at:])
			if at += n; complete {
				s.Analyse()
				s.Remove(s.All(), share)
				s.Advance()
			}
		}
		if snr := y[g.Latency():].SNR(x.Times(0.25)); snr < 100 {
			t.Errorf("%+v: %.0f dB", g, snr)
		}
	})
}

func TestOneSoundHasOneMagnitudeOnEveryGrid(t *testing.T) {
	eachGrid(func(g stft.Grid) {
		bands, x := stft.NewBands(g, []float64{300, 3500}), sound.White(2, g.Rate).Times(math.Sqrt(float64(g.Rate)/16000))
		var all sound.Sound
		stft.Frames(g, x, 1, func(frame *stft.Frame) {
			all = append(all, 0)
			bands.Gather(all[len(all)-1:], frame.Magnitudes)
		})
		if level := all[4:].Level(); math.Abs(level) > 0.3 {
			t.Errorf("%+v: %.2f dB", g, level)
		}
	})
}

func TestBandsLeaveNoBinOut(t *testing.T) {
	edges := stft.VoiceEdges(0.032, 80, 128)
	eachGrid(func(g stft.Grid) {
		bands, bins := stft.NewBands(g, edges), make([]float32, g.Bins())
		bands.Spread(bins, slices.Repeat([]float32{1}, 128))
		if bin := slices.Index(bins, 0); bin >= 0 && float64(bin)*g.BinHz() < stft.VoiceTopHz {
			t.Errorf("%+v: bin %d is in no band", g, bin)
		}
	})
}
