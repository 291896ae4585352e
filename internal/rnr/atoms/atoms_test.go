package atoms

import (
	"math"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/lasso"
	"github.com/stillroom-audio/stillroom/internal/rnr"
	"github.com/stillroom-audio/stillroom/internal/sound"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// A voice that the dictionaries never heard is rebuilt from a few atoms a frame.
func TestDictionariesDescribeSpeech(t *testing.T) {
	const rate = 16000
	voice := sound.Voice(rate)[:2*rate]
	for name, a := range map[string]*rnr.Model{"wideband": Wideband, "narrowband": Narrowband} {
		dict := a.Dictionary(rate)
		coder, rebuilt := lasso.NewCoder(dict.Dictionary, lasso.Options{NonNegative: true}), make([]float32, a.Size())
		var frames, used, missed, energy float32
		a.Spectra(voice, rate, func(spectrum []float32, _ float32) {
			coder.Code(spectrum, 0.05*float32(math.Sqrt(float64(vec.Dot(spectrum, spectrum)))))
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
