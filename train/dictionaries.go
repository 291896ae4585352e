package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/live"
	"github.com/stillroom-audio/stillroom/internal/separator"
	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/train/dictionary"
	"github.com/stillroom-audio/stillroom/train/scene"
)

const bands = gainnet.Bands

// learnDictionaries returns a model with PLCA's speech bases and RNR's atoms, and no network.
func learnDictionaries(maker *scene.Maker, seed uint64) live.Parts {
	spectra := speechSpectra(maker, seed)
	bases := learnBases(spectra, seed)
	vec.Sqrt(spectra, spectra)
	dict := dictionary.Learn(spectra, dictionary.Options{Atoms: live.Atoms, Bands: bands, Lambda: 0.06, Batches: 200, Seed: seed})
	return live.Parts{Bases: string(bases), Atoms: string(dictionary.Pack(dict, 15))}
}

// speechSpectra returns rows of clean speech's magnitudes that each sum to 1.
func speechSpectra(maker *scene.Maker, seed uint64) (spectra []float32) {
	row := make([]float32, bands)
	for number := range uint64(350) {
		call := maker.NewCall(seed, number)
		s, layout, count := call.Next(), live.Banding.At(call.Rate), 0
		layout.Spectra(row, s.Clean, 1, func() {
			if count%6 == 0 && vec.Sum(row) > 0.2*bands*s.Level[count] {
				vec.Affine(row, row, 1/vec.Sum(row), 1e-9)
				spectra = append(spectra, row...)
			}
			count++
		})
	}
	return spectra
}

// learnBases fits PLCA (Duan et al., Eq. 1) in mini-batches, and stores the roots of the bases as bytes.
func learnBases(spectra []float32, seed uint64) (stored []byte) {
	const count, batches, batchSize, iterations = live.SpeechBases, 150, 200, 15
	r, s := rand.New(rand.NewPCG(seed, 0)), separator.New(bands, count, 0)
	anySpectrum := func() []float32 { return spectra[r.IntN(len(spectra)/bands)*bands:][:bands] }
	for basis := range slices.Chunk(s.SpeechBases(), bands) {
		vec.Mix(basis, basis, anySpectrum(), 0.2, 0.8)
	}
	counts := make([]float32, count*bands)
	for range batches {
		vec.Scale(counts, counts, 0.7)
		for range batchSize {
			v := anySpectrum()
			s.Relax(1)
			for range iterations {
				s.Expect(v)
				s.Reweigh()
			}
			s.Expect(v)
			s.Count(counts, 1)
		}
		for z := range count {
			s.Reestimate(z, counts, s.SpeechBases(), 0)
		}
	}
	for basis := range slices.Chunk(s.SpeechBases(), bands) {
		peak := vec.Peak(basis)
		for _, v := range basis {
			stored = append(stored, byte(math.Round(255*math.Sqrt(float64(v/peak)))))
		}
	}
	return stored
}
