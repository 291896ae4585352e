package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

const speex = "Speex"

// webRow has an engine and its peers each take one measure, by their names in page.js.
func webRow(name, unit string, rounds int, engine string, peers []string, job string, measure func(denoiser string) (float64, error)) row {
	entrantFor := func(denoiser string) entrant {
		return entrant{denoiser, job, func() (figure, error) {
			value, err := measure(denoiser)
			return figure{value: value}, err
		}}
	}
	r := row{name: name, unit: unit, rounds: rounds, ours: entrantFor(engine)}
	for _, peer := range peers {
		r.peers = append(r.peers, entrantFor(peer))
	}
	return r
}

// webPeers are those that can clean a clip. Only Speex, the faster, is given a long one.
func webPeers(c clip) []string {
	if c.isLong() || c.rate != 48000 {
		return []string{speex}
	}
	return []string{speex, rnnoise}
}

// play calls a function of page.js on a clip.
func (l *lab) play(function, denoiser string, c clip) (float64, error) {
	path, err := l.file(c.period())
	if err != nil {
		return 0, err
	}
	if c.isLong() {
		defer l.browser.close() // it holds gigabytes
	}
	return l.browser.call(function, denoiser, map[string]any{
		"url": "/files" + strings.TrimPrefix(path, l.work), "rate": c.rate, "seconds": c.seconds,
	})
}

// renderRow times the function worklet or denoiseBuffer.
func (l *lab) renderRow(function, engine string, c clip) row {
	name := fmt.Sprintf("%s: %s, %v", function, engine, c)
	return webRow(name, "ms/s", c.rounds(), engine, webPeers(c), fmt.Sprint(function, c), func(denoiser string) (float64, error) {
		ms, err := l.play(function, denoiser, c)
		return ms / float64(c.seconds), err
	})
}

// quantumRow is the time within which 99.9% of quanta are done, from the very first.
func (l *lab) quantumRow(engine string) row {
	name := fmt.Sprintf("worklet: %s, 99.9%% of quanta", engine)
	return webRow(name, "ms", 1, engine, webPeers(basic), "quanta", func(denoiser string) (float64, error) {
		quanta, err := l.browser.traceQuanta(func() error {
			_, err := l.play("worklet", denoiser, basic)
			return err
		})
		if err != nil {
			return 0, err
		}
		if want := basic.seconds * basic.rate / 128; len(quanta) < want {
			return 0, fmt.Errorf("the trace has %d of %d quanta", len(quanta), want)
		}
		slices.Sort(quanta)
		return quanta[len(quanta)*999/1000], nil
	})
}

func (l *lab) readyRow() row {
	return webRow("worklet: start-up", "ms", 3, engines[0], webPeers(basic), "ready", func(denoiser string) (float64, error) {
		l.browser.close() // so that nothing is compiled yet
		return l.browser.call("ready", denoiser)
	})
}

// captureRow has no peer: none can learn a room.
func (l *lab) captureRow() row {
	return webRow(fmt.Sprint("worklet: learn, ", lead), "ms", 1, engines[0], nil, "", func(denoiser string) (float64, error) {
		l.browser.close()
		return l.play("capture", denoiser, lead)
	})
}

func (l *lab) sizeRow() row {
	return webRow("worklet: download, gzipped", "kB", 1, engines[0], webPeers(basic), "size", func(denoiser string) (float64, error) {
		switch denoiser {
		case speex:
			return gzippedKB(l.browser.peers, "index.js", "speex/workletProcessor.js", "speex.wasm")
		case rnnoise:
			return gzippedKB(l.browser.peers, "index.js", "rnnoise/workletProcessor.js", "rnnoise_simd.wasm")
		}
		return gzippedKB(harness.Path("dist", "lib"), "*")
	})
}

// gzippedKB is the size of the matching files, each compressed alone.
func gzippedKB(dir string, patterns ...string) (float64, error) {
	var packed bytes.Buffer
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(filepath.Join(dir, pattern))
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				return 0, err
			}
			w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
			_, _ = w.Write(content) // a Buffer takes everything
			_ = w.Close()
		}
	}
	return float64(packed.Len()) / 1000, nil
}
