package main

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/keep"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

type denoiseCommand struct {
	In  string `arg:"" help:"A recording, a folder, or - for standard input."`
	Out string `arg:"" help:"A file (its extension sets the format), a folder, or - for standard output."`

	Engine string   `group:"Cleaning" placeholder:"NAME" help:"One of ${engines}. The first is the default."`
	Tau    *float64 `group:"Cleaning" placeholder:"0..${maxTau}" help:"Higher removes more noise and alters the voice more. Default: ${defaultTau}."`
	Limit  float64  `group:"Cleaning" placeholder:"DB" default:"${defaultLimit}" help:"The most that any frequency is turned down, from 0 (no change) to ${maxLimit} (the default)."`
	Speech string   `group:"Cleaning" placeholder:"FILE" help:"A clean recording of the same voice, for supervised PLCA. Implies --engine plca."`

	Keep  []timeRange `group:"Cleaning" sep:"none" placeholder:"FROM:TO" help:"Leave this stretch as it is, such as intro music. Can be repeated."`
	Track *int        `group:"Cleaning" placeholder:"N" help:"The audio track to clean, counted from 1. Default: the first."`

	Focus bool   `group:"Other talkers (by default every clear voice is kept)" help:"Keep only the voice nearest to the microphone."`
	Voice string `group:"Other talkers (by default every clear voice is kept)" placeholder:"FILE" help:"Keep only this person: a voice from 'stillroom learn --voice' or from the browser, or a recording of them."`

	Learn   *timeRange `group:"Noise (at most one; by default it is learned from the pauses)" xor:"noise" placeholder:"FROM:TO" help:"A stretch of each input that holds noise alone: 0:5, 1.5:4, 1m10s:1m15s."`
	Noise   string     `group:"Noise (at most one; by default it is learned from the pauses)" xor:"noise" placeholder:"FILE" help:"A recording of the noise alone."`
	Profile string     `group:"Noise (at most one; by default it is learned from the pauses)" xor:"noise" placeholder:"FILE" help:"A profile from 'stillroom learn' or from the browser."`

	Residue string `group:"Output" placeholder:"PATH" help:"Also write what was removed, to this file or folder."`
	Format  string `group:"Output" placeholder:"EXT" help:"The format for a folder or a pipe: wav, flac, mp3, m4a, ogg, opus, aiff, mp4, mov, mkv or webm. Default: wav, but in a folder a FLAC or a video stays what it is."`
	Force   bool   `group:"Output" short:"f" help:"Replace outputs that exist. An input is never replaced."`
}

// Help is the text that kong shows under the summary.
func (*denoiseCommand) Help() string {
	return `Reads WAV, MP3, FLAC, Ogg Vorbis, Opus, M4A, WebM and AIFF; some need ffmpeg.
The output has the input's rate, channels and length. In an MP4, MOV, MKV or WebM video
only the sound is cleaned; the picture and the other tracks are copied as they are.

Examples:

    stillroom denoise memo.m4a clean.wav
    stillroom denoise --learn 1m10s:1m15s --tau 12 talk.wav clean.flac
    stillroom denoise --keep 0:12 lesson.mp4 clean.mp4
    stillroom denoise --profile office.stillroom interviews/ cleaned/
    stillroom denoise --limit 12 --residue removed.wav talk.wav clean.wav
    arecord -f cd | stillroom denoise - - | aplay`
}

// Validate is called by kong, before anything is read or written.
func (d *denoiseCommand) Validate() error {
	readers := 0
	for _, path := range d.sources() {
		if path == staged.Standard {
			readers++
		}
	}
	switch {
	case d.In == "" || d.Out == "":
		return errors.New("it needs an input and an output, as in: stillroom denoise memo.m4a clean.wav")
	case d.Tau != nil && !(*d.Tau >= 0 && *d.Tau <= dsp.MaxTau):
		return fmt.Errorf("--tau must be from 0 to %v, not %v", dsp.MaxTau, *d.Tau)
	case !(d.Limit >= 0 && d.Limit <= dsp.MaxLimit):
		return fmt.Errorf("--limit must be from 0 to %v dB, not %v", dsp.MaxLimit, d.Limit)
	case d.Track != nil && *d.Track < 1:
		return fmt.Errorf("--track counts from 1, not %d", *d.Track)
	case readers > 1:
		return errors.New("only one input can be standard input")
	}
	if d.Format != "" {
		if _, err := audiofile.ParseContainer(d.Format); err != nil {
			return fmt.Errorf("--format %w", err)
		}
	}
	if d.Learn != nil {
		if err := d.Learn.checkLearnable(); err != nil {
			return fmt.Errorf("--learn %v: %w", d.Learn, err)
		}
	}
	_, err := d.chooseMethod()
	return err
}

// sources are the paths that the command reads; unused ones are empty.
func (d *denoiseCommand) sources() []string {
	return []string{d.In, d.Noise, d.Profile, d.Speech, d.Voice}
}

// Run cleans every input, and goes on past those that fail.
func (d *denoiseCommand) Run(c *console) error {
	outs := slices.DeleteFunc([]string{d.Out, d.Residue}, func(path string) bool { return path == "" })
	container, _ := audiofile.ParseContainer(d.Format)
	jobs, err := plan(c, d.In, outs, container)
	if err != nil {
		return err
	}
	shared, err := d.prepare(c, jobs)
	if err != nil {
		return err
	}
	switch failures := runJobs(shared, jobs); {
	case failures == 0:
		return nil
	case len(jobs) == 1:
		return errReported
	default:
		return fmt.Errorf("%d of %d recordings were not cleaned", failures, len(jobs))
	}
}

// prepare loads what every job shares.
func (d *denoiseCommand) prepare(c *console, jobs []job) (s settings, err error) {
	sources := d.sources()
	for _, j := range jobs {
		sources = append(sources, j.in)
	}
	s = settings{console: c, inputs: newInputSet(sources...), learn: d.Learn, tau: dsp.DefaultTau, limit: d.Limit, force: d.Force, focus: d.Focus}
	if d.Tau != nil {
		s.tau = *d.Tau
	}
	if d.Track != nil {
		s.track = *d.Track
	}
	for _, stretch := range d.Keep {
		s.keep = append(s.keep, keep.Stretch{From: stretch.from.Seconds(), To: stretch.to.Seconds()})
	}
	if s.method, err = d.chooseMethod(); err != nil {
		return s, err
	}
	if d.Profile != "" {
		s.profile, err = loadProfile(d.Profile)
	} else if d.Noise != "" {
		s.profile, err = learnFile(c, d.Noise, dsp.Learn)
	}
	if err == nil && d.Voice != "" {
		s.voice, err = loadVoice(c, d.Voice)
	}
	if err == nil && d.Speech != "" {
		s.method.engine, err = learnSpeech(c, d.Speech)
	}
	return s, err
}

// runJobs shares the jobs among the cores, and reports each failure as it happens.
func runJobs(s settings, jobs []job) (failures int64) {
	queue := make(chan job, len(jobs))
	var work int64
	for _, j := range jobs {
		queue <- j
		work += j.size
	}
	close(queue)
	defer s.console.showProgress(work)()
	var failed atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(jobs)) {
		workers.Go(func() {
			w := newWorker(s)
			for j := range queue {
				if err := w.run(j); err != nil {
					s.console.fail(err)
					failed.Add(1)
				}
			}
		})
	}
	workers.Wait()
	return failed.Load()
}
