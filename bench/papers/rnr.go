package main

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/dsp/classic"
	"github.com/stillroom-audio/stillroom/internal/lasso"
	"github.com/stillroom-audio/stillroom/internal/rnr"
	"github.com/stillroom-audio/stillroom/internal/rnr/atoms"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// rnrSparsity is He et al., Figure 1: how well the speech dictionary rebuilds
// speech and each noise, without and then with that noise's mask.
func (l *lab) rnrSparsity() ([]panel, error) {
	s, err := l.mix("rnr", func(_ int, snr float64) bool { return snr == 0 })
	if err != nil {
		return nil, err
	}
	var voices []float32
	for _, m := range s.mixtures {
		voices = append(voices, m.clean[m.lead:]...)
	}
	dict, speech := atoms.Narrowband.Dictionary(rate), atPaperScale(voices)
	lambdas := []float64{0.1, 0.5, 1, 1.5, 2}
	plain, masked := panel{title: "Reconstruction error", axis: "λ", xs: lambdas}, panel{title: "The same, with the noise's mask", axis: "λ", xs: lambdas}
	plain.add("speech", reconstructionError(dict, speech, nil))
	for _, m := range s.mixtures {
		alone := make([]float32, len(m.noisy))
		vec.Sub(alone, m.noisy, m.clean)
		noise := atPaperScale(alone)
		const second = 100 // frames
		mask := paperMask(dict, noise[:second])
		plain.add(m.noise, reconstructionError(dict, noise[second:], nil))
		masked.add(m.noise, reconstructionError(dict, noise[second:], mask))
		masked.add("speech, "+m.noise+" mask", reconstructionError(dict, speech, mask))
	}
	return []panel{plain, masked}, nil
}

// atPaperScale returns a sound's frames at the level of the paper's 0 dB mixtures.
// The paper states no scale, but its best λ there is 6.
func atPaperScale(x []float32) [][]float32 {
	spectra := frames(x)
	var power float32
	for _, f := range spectra {
		power += vec.Dot(f, f) / float32(len(spectra))
	}
	for _, f := range spectra {
		vec.Scale(f, f, 6/rnr.Paper().Lambda/float32(math.Sqrt(float64(power))))
	}
	return spectra
}

func paperMask(dict rnr.Dictionary, noise [][]float32) []float32 {
	coder, use, mask := lasso.NewCoder(dict.Dictionary, lasso.Options{}), make([]float32, rnr.Atoms), make([]float32, rnr.Atoms)
	for _, f := range noise {
		coder.Code(f, 1)
		atoms, _ := coder.Active()
		for _, j := range atoms {
			use[j]++
		}
	}
	dict.Mask(mask, use, rnr.Paper().K, rnr.Paper().Rare)
	return mask
}

// reconstructionError returns the mean over an even sample of the frames, as a function of λ.
func reconstructionError(dict rnr.Dictionary, spectra [][]float32, mask []float32) func(float64) float64 {
	const sample = 300
	return func(lambda float64) (mean float64) {
		coder, rebuilt := lasso.NewCoder(dict.Dictionary, lasso.Options{}), make([]float32, dict.Bands())
		for i := range sample {
			f := spectra[i*len(spectra)/sample]
			coder.Reset()
			coder.Code(f, float32(lambda))
			coder.Reconstruct(rebuilt, mask)
			mean += distance(rebuilt, f) / sample
		}
		return mean
	}
}

// rnrAgainstBaselines is He et al., Figure 3.
func (l *lab) rnrAgainstBaselines() ([]panel, error) {
	s, err := l.mix("rnr", func(int, float64) bool { return true })
	if err != nil {
		return nil, err
	}
	distances := make([]map[string]float64, len(s.mixtures))
	err = parallel(s.mixtures, func(i int, m *mixture) (err error) {
		distances[i], err = m.distances()
		return err
	})
	if err != nil {
		return nil, err
	}
	const allNoises = "all four"
	var panels []panel
	for _, noise := range []string{"white", "f16", "babble", "pink", allNoises} {
		p := panel{title: "Distance: " + noise, axis: "SNR (dB)", xs: []float64{-5, 0, 5, 10, 20}}
		for _, name := range []string{"rnr", "rnr-published", "bpdn", "ss"} {
			p.add(name, func(snr float64) float64 {
				var found []float64
				for i, m := range s.mixtures {
					if m.snr == snr && (noise == m.noise || noise == allNoises) {
						found = append(found, distances[i][name])
					}
				}
				return stat.Mean(found, nil)
			})
		}
		panels = append(panels, p)
	}
	return panels, nil
}

// distances measures each system. bpdn gets its best λ for this very mixture, and
// as in the paper, the published RNR gets the same one.
func (m *mixture) distances() (map[string]float64, error) {
	results, published := map[string]float64{"bpdn": math.Inf(1)}, rnr.Paper()
	for _, lambda := range []float32{0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.2, 1.5} {
		d, err := m.distance(streaming("bpdn", rnr.Parameters{Lambda: lambda}.Engine(atoms.Narrowband), 0))
		if err != nil {
			return nil, err
		}
		if d < results["bpdn"] {
			results["bpdn"], published.Lambda = d, lambda
		}
	}
	for _, sys := range []system{streaming("rnr", atoms.Wideband.New, dsp.DefaultTau), streaming("rnr-published", published.Engine(atoms.Narrowband), 0), streaming("ss", classic.SS, 0)} {
		d, err := m.distance(sys)
		if err != nil {
			return nil, err
		}
		results[sys.name] = d
	}
	return results, nil
}

// distance is the paper's measure: the mean distance between enhanced and clean
// magnitude frames. Its unit is the clean frames' mean norm.
func (m *mixture) distance(sys system) (float64, error) {
	cleaned, err := sys.run(m)
	if err != nil {
		return 0, err
	}
	var apart, size float64
	enhanced := frames(cleaned)
	for t, clean := range frames(m.clean[m.lead:]) {
		apart += distance(enhanced[t], clean)
		size += math.Sqrt(float64(vec.Dot(clean, clean)))
	}
	return apart / size, nil
}

// frames returns the magnitudes of the paper's frames.
func frames(x []float32) (spectra [][]float32) {
	rnr.Narrowband().Spectra(x, rate, func(f []float32, _ float32) { spectra = append(spectra, slices.Clone(f)) })
	return spectra
}

// distance returns the Euclidean distance, and overwrites a.
func distance(a, b []float32) float64 {
	vec.Sub(a, a, b)
	return math.Sqrt(float64(vec.Dot(a, a)))
}
