package main

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

const speex = "Speex"

// talk is the clip that a voice is learned from.
var talk = basic.lasting(15)

// settingRows time what the library has beyond one engine in Chromium.
func (l *lab) settingRows() (rows []row) {
	for _, c := range []clip{basic, basic.lasting(1)} {
		for _, setting := range []string{"focus", "voice"} {
			rows = append(rows, l.renderRow("worklet", setting, c), l.renderRow("denoiseBuffer", setting, c))
		}
		for _, setting := range []string{engines[0], "int16", "focus", "voice"} {
			rows = append(rows, l.pcmRow(setting, c))
		}
	}
	return append(rows, l.pcmRow(engines[0], basic.at(16000)), l.captureRow("learn a voice", "learnVoice", talk),
		l.otherBrowserRow("Firefox", harness.OpenFirefox), l.otherBrowserRow("WebKit", harness.OpenWebKit))
}

func (l *lab) otherBrowserRow(name string, open func(url string) (*harness.Page, error)) row {
	job := fmt.Sprintf("worklet: %s, in %s", engines[0], name)
	return webRow(job, "ms/s", 1, engines[0], webPeers(basic), job, func(denoiser string) (float64, error) {
		l.browser.close()
		l.browser.other = open
		defer func() { l.browser.close(); l.browser.other = nil }()
		best := math.Inf(1)
		for range basic.rounds() { // in one browser, which takes seconds to start
			ms, err := l.play("worklet", denoiser, basic)
			if err != nil {
				return 0, err
			}
			best = min(best, ms)
		}
		return best / float64(basic.seconds), nil
	})
}

// pcmRow runs pcm.js in Node.
func (l *lab) pcmRow(setting string, c clip) row {
	ours := entrant{name: "Stillroom", measure: func() (f figure, err error) {
		var sounds [2]harness.Samples
		for i, each := range []clip{c, talk} {
			if sounds[i], err = l.samples(each); err != nil {
				return f, err
			}
		}
		ms, err := harness.Eval[float64](harness.Node(harness.Path("bench")),
			`async (...args) => (await import('./pcm.js')).pcm(...args)`, setting, sounds[0], sounds[1], c.rate)
		return figure{value: ms / float64(c.seconds)}, err
	}}
	return row{fmt.Sprintf("pcm: %s, %v", setting, c), "ms/s", c.rounds(), ours, l.nativePeers(c)}
}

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
	if l.browser.talk, err = l.file(talk); err != nil {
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

// captureRow has no peer: none can learn.
func (l *lab) captureRow(label, method string, c clip) row {
	return webRow(fmt.Sprintf("worklet: %s, %v", label, c), "ms", 1, engines[0], nil, "", func(string) (float64, error) {
		l.browser.close()
		return l.play("capture", method, c)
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
		return gzippedKB(harness.Path("dist", "lib"), "index.js", "worklet.js", "stillroom.wasm")
	})
}

// gzippedKB is the size of the files, each compressed alone.
func gzippedKB(dir string, names ...string) (float64, error) {
	var packed bytes.Buffer
	for _, name := range names {
		content, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return 0, err
		}
		w, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		_, _ = w.Write(content) // a Buffer takes everything
		_ = w.Close()
	}
	return float64(packed.Len()) / 1000, nil
}
