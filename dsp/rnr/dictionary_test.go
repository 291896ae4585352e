package rnr

import (
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp/rnr/lasso"
	"github.com/stillroom-audio/stillroom/internal/sound"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

func TestMaskTakesAtomsThatNoiseUsesAndSpeechDoesNot(t *testing.T) {
	prior, use, mask := make([]byte, Atoms), make([]float32, Atoms), make([]float32, Atoms)
	for j := range prior {
		prior[j] = byte(j / 4)
	}
	for j, count := range map[int]float32{3: 9, 1000: 8, 195: 7, 196: 6, 10: 5} {
		use[j] = count
	}
	for _, c := range []struct {
		k, rare int
		want    []int
	}{
		{0, 200, nil}, {2, 200, []int{3}}, {4, 200, []int{3, 195}}, {4, Atoms, []int{3, 195, 196, 1000}},
		{50, 200, []int{3, 10, 195}}, {50, 0, nil},
	} {
		Dictionary{prior: string(prior)}.Mask(mask, use, c.k, c.rare)
		var masked []int
		for j, kept := range mask {
			if kept == 0 {
				masked = append(masked, j)
			}
		}
		if !slices.Equal(masked, c.want) {
			t.Errorf("k = %d and the %d rarest mask %v, want %v", c.k, c.rare, masked, c.want)
		}
	}
}

// A voice that the dictionaries never heard is rebuilt from a few atoms a frame.
func TestDictionariesDescribeSpeech(t *testing.T) {
	const rate = 16000
	voice := sound.Voice(rate)[:2*rate]
	for name, a := range map[string]Analysis{"wideband": Wideband(), "narrowband": Narrowband()} {
		dict := a.Dictionary(rate)
		coder, rebuilt := lasso.NewCoder(dict.Dictionary, lasso.Options{NonNegative: true}), make([]float32, a.Size())
		var frames, used, missed, energy float32
		a.Spectra(voice, rate, func(spectrum []float32, _ float32) {
			coder.Code(spectrum, 0.05*root(vec.Dot(spectrum, spectrum)))
			coder.Reconstruct(rebuilt, nil)
			vec.Sub(rebuilt, rebuilt, spectrum)
			missed, energy, frames = missed+vec.Dot(rebuilt, rebuilt), energy+vec.Dot(spectrum, spectrum), frames+1
			atoms, _ := coder.Active()
			used += float32(len(atoms))
		})
		t.Logf("%s: %.1f atoms a frame miss %.3f of the energy", name, used/frames, missed/energy)
		if !(used/frames < 25 && missed/energy < 0.04) {
			t.Fail()
		}
	}
}
