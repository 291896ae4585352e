package main

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/harness"
	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

const rate = 16000

// A mixture is one case of a test set. It starts with lead samples of noise alone.
type mixture struct {
	name, noise  string
	snr          float64
	lead         int
	noisy, clean []float32
	profile      *dsp.Profile // of the lead
}

// A set is mixtures, and the folder in which the scorer made them.
type set struct {
	dir      string
	mixtures []mixture
}

// mix makes those cases of a test set that keep accepts, given their place in the list and their SNR.
func (l *lab) mix(name string, keep func(place int, snr float64) bool) (s set, err error) {
	if s.dir, err = os.MkdirTemp(l.work, name); err != nil {
		return s, err
	}
	list, err := os.ReadFile(harness.Path("eval", "sets", name+".tsv"))
	if err != nil {
		return s, err
	}
	reader := csv.NewReader(bytes.NewReader(list))
	reader.Comma = '\t'
	rows, err := reader.ReadAll()
	if err != nil {
		return s, err
	}
	var names []string
	for place, row := range rows[1:] {
		field := func(column string) string { return row[slices.Index(rows[0], column)] }
		number := func(column string) float64 {
			v, _ := strconv.ParseFloat(field(column), 64) // the scorer refuses what is no number
			return v
		}
		if keep(place, number("snr")) {
			names = append(names, regexp.QuoteMeta(field("name")))
			s.mixtures = append(s.mixtures, mixture{name: field("name"), noise: field("noise"), snr: number("snr"), lead: int(number("lead") * rate)})
		}
	}
	if _, err := score("mix", name, s.dir, "--only", "^("+strings.Join(names, "|")+")$"); err != nil {
		return s, err
	}
	return s, parallel(s.mixtures, func(_ int, m *mixture) error { return m.load(s.dir) })
}

func (m *mixture) load(dir string) (err error) {
	if m.noisy, err = read(filepath.Join(dir, "noisy", m.name+".wav")); err != nil {
		return err
	}
	if m.clean, err = read(filepath.Join(dir, "clean", m.name+".wav")); err != nil {
		return err
	}
	if m.profile, err = dsp.Learn(m.noisy[:m.lead], rate, 1); err != nil {
		return fmt.Errorf("%s: %w", m.name, err)
	}
	return nil
}

// scores holds the mean of each measure at each SNR.
type scores func(snr float64, measure string) float64

// rate cleans a set with a system, and scores the result.
func (l *lab) rate(s set, sys system) (scores, error) {
	out, err := os.MkdirTemp(s.dir, "out")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(out)
	err = parallel(s.mixtures, func(_ int, m *mixture) error {
		cleaned, err := sys.run(m)
		if err != nil {
			return err
		}
		return write(filepath.Join(out, m.name+".wav"), append(make([]float32, m.lead), cleaned...))
	})
	if err != nil {
		return nil, err
	}
	report, err := score("rate", s.dir, out, "--bss", "--by", "snr", "--json")
	if err != nil {
		return nil, err
	}
	var table map[string]map[string]float64
	return func(snr float64, measure string) float64 {
		return table[fmt.Sprintf("%s snr=%g", filepath.Base(out), snr)][measure]
	}, json.Unmarshal(report, &table)
}

func score(args ...string) ([]byte, error) {
	cmd := exec.CommandContext(context.Background(), harness.Path("eval", "run"), args...)
	cmd.Stderr = os.Stderr
	return cmd.Output()
}

func read(path string) ([]float32, error) {
	r, err := audiofile.Open(path)
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.ReadUpTo(engine.MaxClipSeconds * rate)
}

func write(path string, samples []float32) error {
	file, err := staged.Create(path, false)
	if err != nil {
		return err
	}
	defer file.Discard()
	w, err := audiofile.NewWriter(file, audiofile.WAV, audiofile.Info{Format: media.Format{SampleRate: rate, Channels: 1, Encoding: media.Float32}})
	if err != nil {
		return err
	}
	if err := w.Write(samples); err != nil {
		return err
	}
	if err := w.Close(); err != nil {
		return err
	}
	return file.Commit()
}
