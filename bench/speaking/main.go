// Speaking measures the speaking event on a mixed test set: a folder with noisy/ and clean/,
// whose files are named for their noise up to an underscore.
//
//	go run ./bench/speaking FOLDER
//
// Noise-only time is all that comes before the clean voice's first sound. Talk is each 10 ms
// in which the clean voice is within 30 dB of its loudest.
package main

import (
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

// A share counts the blocks of one kind, and those of them in which the state was "speaking".
type share struct{ speaking, all float64 }

func (s *share) add(speaking bool) {
	if s.all++; speaking {
		s.speaking++
	}
}

func (s share) String() string { return fmt.Sprintf("%.1f", 100*s.speaking/s.all) }

type tally struct{ noise, talk share }

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./bench/speaking FOLDER")
	}
	files, err := os.ReadDir(filepath.Join(os.Args[1], "noisy"))
	if err != nil {
		log.Fatal(err)
	}
	byNoise, total := map[string]*tally{}, &tally{}
	for _, file := range files {
		noise, _, _ := strings.Cut(file.Name(), "_")
		if byNoise[noise] == nil {
			byNoise[noise] = &tally{}
		}
		tallies := []*tally{byNoise[noise], total}
		if noise == "babble" { // which is talk too
			tallies = tallies[:1]
		}
		if err := measure(os.Args[1], file.Name(), tallies); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Print("| Noise | % of noise-only time | % of talk |\n|---|--:|--:|\n")
	for _, noise := range slices.Sorted(maps.Keys(byNoise)) {
		fmt.Printf("| %s | %v | %v |\n", noise, byNoise[noise].noise, byNoise[noise].talk)
	}
	fmt.Printf("| All but babble | %v | %v |\n", total.noise, total.talk)
}

func measure(folder, name string, tallies []*tally) error {
	noisy, rate, err := read(filepath.Join(folder, "noisy", name))
	if err != nil {
		return err
	}
	clean, _, err := read(filepath.Join(folder, "clean", name))
	if err != nil {
		return err
	}
	d, err := dsp.New(dsp.Config{SampleRate: rate})
	if err != nil {
		return err
	}
	size := rate / 100
	var levels []float64
	for block := range slices.Chunk(clean, size) {
		levels = append(levels, block.Level())
	}
	start, loudest := slices.IndexFunc(clean, func(v float32) bool { return v != 0 })/size, slices.Max(levels)
	for i, block := range slices.Collect(slices.Chunk(noisy, size)) {
		d.Process(block, block)
		for _, t := range tallies {
			if i < start {
				t.noise.add(d.Speaking())
			} else if levels[i] > loudest-30 {
				t.talk.add(d.Speaking())
			}
		}
	}
	return nil
}

func read(path string) (sound.Sound, int, error) {
	reader, err := audiofile.Open(path)
	if err != nil {
		return nil, 0, err
	}
	defer reader.Close()
	samples, err := reader.ReadUpTo(reader.Frames)
	return samples, reader.SampleRate, err
}
