package main

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/live"
	"github.com/stillroom-audio/stillroom/internal/separator"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/train/corpus"
	"github.com/stillroom-audio/stillroom/train/dictionary"
	"github.com/stillroom-audio/stillroom/train/scene"
)

const bands = gainnet.Bands

// learnDictionaries returns the stored forms of PLCA's speech bases and RNR's atoms.
func learnDictionaries(maker *scene.Maker, seed uint64) (bases, atoms []byte) {
	spectra := speechSpectra(maker, seed)
	bases = learnBases(spectra, seed)
	vec.Sqrt(spectra, spectra)
	dict := dictionary.Learn(spectra, dictionary.Options{Atoms: 256, Bands: bands, Lambda: 0.06, Batches: 200, Seed: seed})
	return bases, dictionary.Pack(dict, 15)
}

// speechSpectra returns rows of clean speech's magnitudes that each sum to 1.
func speechSpectra(maker *scene.Maker, seed uint64) (spectra []float32) {
	grid, row := live.Grid(corpus.Rate), make([]float32, bands)
	banding := stft.NewBands(grid, live.Edges())
	for number := range uint64(250) {
		frame := 0
		stft.Frames(grid, maker.Make(seed, number).Clean, 1, func(f *stft.Frame) {
			banding.Gather(row, f.Magnitudes)
			if frame++; frame%6 == 0 && vec.Sum(row) > 0.2*bands*scene.Level {
				vec.Affine(row, row, 1/vec.Sum(row), 1e-9)
				spectra = append(spectra, row...)
			}
		})
	}
	return spectra
}

// learnBases fits PLCA (Duan et al., Eq. 1) in mini-batches, and stores the roots of the bases as bytes.
func learnBases(spectra []float32, seed uint64) (stored []byte) {
	const count, batches, batchSize, iterations = 20, 150, 200, 15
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
