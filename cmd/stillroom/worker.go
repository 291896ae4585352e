package main

import (
	"fmt"
	"slices"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/keep"
	"github.com/stillroom-audio/stillroom/internal/media"
)

// blockSamples is how much is read, cleaned and written at a time: enough to
// make system calls cheap, and little enough to stay in the cache.
const blockSamples = 1 << 15

// settings are what every job of a run shares.
type settings struct {
	console    *console
	inputs     inputSet
	method     method
	profile    *dsp.Profile
	voice      *dsp.Voice
	focus      bool
	learn      *timeRange
	keep       []keep.Stretch
	track      int
	tau, limit float64
	force      bool
}

// A worker runs jobs one after another, and keeps what is costly to set up.
type worker struct {
	settings
	buffers   [2][blockSamples]float32
	denoisers map[[2]int]*dsp.Denoiser // by rate and channels
}

func newWorker(s settings) *worker {
	return &worker{settings: s, denoisers: map[[2]int]*dsp.Denoiser{}}
}

// run cleans one recording. After a failure its outputs are as they were.
func (w *worker) run(j job) error {
	in := &input{path: j.in, progress: share{console: w.console, size: j.size}}
	defer in.progress.reach(1)
	if j.err != nil {
		return readError(j.in, j.err)
	}
	var err error
	if in.Reader, err = openInput(j.in, w.track); err != nil {
		return err
	}
	defer in.Close()
	out := &outputs{format: in.Format, keep: w.keep}
	defer out.discard()
	for _, d := range j.outputs {
		if err := out.add(d, in.Info, w.inputs, w.force); err != nil {
			return err
		}
	}
	clean := w.cleanStream
	if w.method.clip != nil {
		clean = w.cleanClip
	}
	if err := clean(in, out); err != nil {
		return err
	}
	if err := out.commit(); err != nil {
		return err
	}
	w.console.warn(inputName(j.in), slices.Concat(in.Warnings(), out.warnings())...)
	return nil
}

// profileFor returns the noise that an input starts from, or nil. It must come before any reading.
func (w *worker) profileFor(in *input) (*dsp.Profile, error) {
	if w.learn == nil {
		return w.profile, nil
	}
	profile, err := learnExcerpt(in.Reader, *w.learn)
	if err != nil {
		return nil, readError(in.path, fmt.Errorf("--learn %v: %w", w.learn, err))
	}
	return profile, nil
}

// denoiser returns a Denoiser in the state of a new one.
func (w *worker) denoiser(f media.Format, profile *dsp.Profile) (*dsp.Denoiser, error) {
	key := [2]int{f.SampleRate, f.Channels}
	if d := w.denoisers[key]; d != nil {
		if w.learn != nil {
			if err := d.SetProfile(profile); err != nil {
				return nil, err
			}
		}
		d.Reset()
		return d, nil
	}
	d, err := dsp.New(dsp.Config{SampleRate: f.SampleRate, Channels: f.Channels, Engine: w.method.engine, Profile: profile, Voice: w.voice})
	if err == nil {
		err = d.SetFocus(w.focus)
	}
	if err != nil {
		return nil, err
	}
	d.SetTau(w.tau)
	d.SetLimit(w.limit)
	const mostKept = 8
	if len(w.denoisers) == mostKept {
		clear(w.denoisers)
	}
	w.denoisers[key] = d
	return d, nil
}

// cleanStream passes the input through a Denoiser, and takes its delay back out.
func (w *worker) cleanStream(in *input, out *outputs) error {
	profile, err := w.profileFor(in)
	if err != nil {
		return err
	}
	d, err := w.denoiser(in.Format, profile)
	if err != nil {
		return readError(in.path, err)
	}
	delay := d.Latency() * in.Channels
	toSkip := delay
	emit := func(clean []float32) error {
		skipped := min(toSkip, len(clean))
		toSkip -= skipped
		return out.write(clean[skipped:])
	}
	err = in.eachBlock(&w.buffers, func(block []float32) error {
		out.noteInput(block)
		d.Process(block, block)
		return emit(block)
	})
	if err != nil {
		return err
	}
	tail := make([]float32, delay)
	d.Flush(tail)
	return emit(tail)
}
