package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/audiofile"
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
	learn      *timeRange
	tau, limit float64
	force      bool
}

// A worker runs jobs one after another, and keeps what is costly to set up.
type worker struct {
	settings
	block     []float32
	denoisers map[[2]int]*dsp.Denoiser // by rate and channels
}

func newWorker(s settings) *worker {
	return &worker{s, make([]float32, blockSamples), map[[2]int]*dsp.Denoiser{}}
}

// run cleans one recording. After a failure its outputs are as they were.
func (w *worker) run(j job) error {
	in := &input{job: j, console: w.console}
	defer in.finishProgress()
	if j.err != nil {
		return readError(j.in, j.err)
	}
	var err error
	if in.Reader, err = openInput(j.in); err != nil {
		return err
	}
	defer in.Close()
	if err := checkRate(in.Format); err != nil {
		return readError(j.in, err)
	}
	out := new(outputs)
	defer out.discard()
	for _, d := range j.outputs {
		if err := out.add(d, in.Info, w.inputs, w.force); err != nil {
			return err
		}
	}
	if err := w.clean(in, out); err != nil {
		return err
	}
	if err := out.commit(); err != nil {
		return err
	}
	w.console.warn(inputName(j.in), append(in.Warnings(), out.writers[0].Warnings()...)...)
	return nil
}

func checkRate(f audiofile.Format) error {
	if f.SampleRate < dsp.MinSampleRate || f.SampleRate > dsp.MaxSampleRate {
		return fmt.Errorf("%w, not %d Hz; resample it with `ffmpeg -i IN -ar 48000 OUT.wav`", dsp.ErrSampleRate, f.SampleRate)
	}
	return nil
}

func (w *worker) clean(in *input, out *outputs) (err error) {
	profile := w.profile
	if w.learn != nil {
		if profile, err = learnExcerpt(in.Reader, *w.learn); err != nil {
			return readError(in.in, fmt.Errorf("--learn %v: %w", w.learn, err))
		}
	}
	denoiser, err := w.denoiser(in.Format, profile)
	if err != nil {
		return readError(in.in, err)
	}
	return w.stream(denoiser, in, out)
}

// denoiser returns a Denoiser in the state of a new one.
func (w *worker) denoiser(f audiofile.Format, profile *dsp.Profile) (*dsp.Denoiser, error) {
	key := [2]int{f.SampleRate, f.Channels}
	if d := w.denoisers[key]; d != nil {
		if w.learn != nil {
			d.SetProfile(profile)
		}
		d.Reset()
		return d, nil
	}
	d, err := dsp.New(dsp.Config{SampleRate: f.SampleRate, Channels: f.Channels, Engine: w.method.engine, Profile: profile})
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

// stream passes the input through a Denoiser, and takes its delay back out.
func (w *worker) stream(d *dsp.Denoiser, in *input, out *outputs) error {
	delay := d.Latency() * in.Channels
	toSkip := delay
	emit := func(clean []float32) error {
		skipped := min(toSkip, len(clean))
		toSkip -= skipped
		return out.write(clean[skipped:])
	}
	for {
		block, err := in.read(w.block)
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		out.noteInput(block)
		d.Process(block, block)
		if err := emit(block); err != nil {
			return err
		}
	}
	tail := make([]float32, delay)
	d.Flush(tail)
	return emit(tail)
}

// input is a job's recording, which moves the progress bar as it is read.
type input struct {
	job
	*audiofile.Reader
	console        *console
	samples, shown int64
}

// read returns the next samples, in buffer, or io.EOF.
func (in *input) read(buffer []float32) ([]float32, error) {
	n, err := in.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, readError(in.in, err)
	}
	in.samples += int64(n)
	done := min(float64(in.samples)/float64(max(in.Frames*int64(in.Channels), 1)), 0.999)
	in.showProgress(int64(done * float64(in.size)))
	return buffer[:n], err
}

func (in *input) finishProgress() { in.showProgress(in.size) }

func (in *input) showProgress(work int64) {
	in.console.advance(work - in.shown)
	in.shown = work
}
