// Command rnr learns the two speech dictionaries that package dsp/rnr embeds.
//
//	go run ./train/dictionary/rnr .cache/corpus dsp/rnr
package main

import (
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/lasso"
	"github.com/stillroom-audio/stillroom/internal/rnr"
	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/train/corpus"
	"github.com/stillroom-audio/stillroom/train/dictionary"
)

const (
	seed = 1
	// No speaker gives more than this, so that none dominates.
	speakerSeconds = 30
	// Frames this far below a speaker's mean power are pauses.
	pauseDB = -22
)

type recipe struct {
	file     string
	analysis rnr.Analysis
	lambda   float32
	batches  int
	top      uint8
	// telephone is the share of speakers that are cut to a telephone's band.
	telephone float64
}

var recipes = []recipe{
	{"wideband.bin", rnr.Wideband(), 0.05, 400, 31, 0.2},
	{"narrowband.bin", rnr.Narrowband(), 0.05, 400, 63, 0.2},
}

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: rnr CORPUS_FOLDER OUTPUT_FOLDER")
	}
	all, err := corpus.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	for _, r := range recipes {
		if err := os.WriteFile(filepath.Join(os.Args[2], r.file), r.learn(all[corpus.Speech]), 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

func (r recipe) learn(speakers []*corpus.Group) []byte {
	spectra, size := r.spectra(speakers), r.analysis.Size()
	log.Printf("%s: learning from %d spectra", r.file, len(spectra)/size)
	dict := dictionary.Learn(spectra, dictionary.Options{Atoms: rnr.Atoms, Bands: size, Lambda: r.lambda, Batches: r.batches, Seed: seed})
	atoms := dictionary.Pack(dict, r.top)

	// The prior is counted on the atoms as they are stored, and kept in sixteenths of an octave.
	var file []byte
	for _, use := range dictionary.Prior(lasso.Unpack(string(atoms), size), spectra, r.lambda) {
		file = append(file, byte(max(255+16*math.Log2(float64(use)), 0)))
	}
	return append(file, atoms...)
}

func (r recipe) spectra(speakers []*corpus.Group) (spectra []float32) {
	rng := rand.New(rand.NewPCG(seed, 0))
	for _, speaker := range speakers {
		if speaker.HeldOut || speaker.Rate != corpus.NarrowRate {
			continue
		}
		var samples []float32
		for _, clip := range speaker.Clips {
			samples = append(samples, clip.Read(0, speakerSeconds*speaker.Rate-len(samples))...)
		}
		if rng.Float64() < r.telephone {
			samples = telephone(samples, 150+250*rng.Float64(), 3300+600*rng.Float64())
		}
		var rows [][]float32
		var powers []float32
		var total float32
		r.analysis.Spectra(samples, corpus.NarrowRate, func(spectrum []float32, power float32) {
			rows, powers, total = append(rows, slices.Clone(spectrum)), append(powers, power), total+power
		})
		least := total / float32(len(rows)) * float32(math.Pow(10, pauseDB/10.0))
		for i, row := range rows {
			if powers[i] > least {
				spectra = append(spectra, row...)
			}
		}
	}
	return spectra
}

// telephone keeps the band between two frequencies, with a windowed sinc.
func telephone(samples []float32, lowHz, highHz float64) []float32 {
	const half = 64
	var taps [2*half + 1]float32
	for i := range taps {
		n := float64(i-half) + 1e-9
		ideal := (math.Sin(2*math.Pi*highHz/corpus.NarrowRate*n) - math.Sin(2*math.Pi*lowHz/corpus.NarrowRate*n)) / (math.Pi * n)
		taps[i] = float32(ideal * (0.5 + 0.5*math.Cos(math.Pi*n/half)))
	}
	out := make([]float32, len(samples)-len(taps))
	for i := range out {
		out[i] = vec.Dot(taps[:], samples[i:])
	}
	return out
}
