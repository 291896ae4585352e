package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

type learnCommand struct {
	Recording string `arg:"" help:"The noise alone, for five seconds or more, or - for standard input."`
	File      string `arg:"" help:"The file to write, or - for standard output."`
	Voice     bool   `help:"Save a voice. The recording is then of one person, who talks for about ten seconds."`
	Force     bool   `short:"f" help:"Replace the file if it exists."`
}

// Help is the text that kong shows under the summary.
func (*learnCommand) Help() string {
	return `One file serves every sample rate. Speech is left out of a noise, and noise out of a voice.

Examples:

    stillroom learn room-tone.wav office.stillroom
    stillroom denoise --profile office.stillroom talk.wav clean.wav
    stillroom learn --voice me-talking.m4a me.voice
    stillroom denoise --voice me.voice call.wav clean.wav`
}

// Run writes the profile or the voice.
func (l *learnCommand) Run(c *console) error {
	file, err := newInputSet(l.Recording).createOutput(l.File, l.Force)
	if err != nil {
		return err
	}
	defer file.Discard()
	var learned interface{ Bytes() []byte }
	if l.Voice {
		learned, err = learnFile(c, l.Recording, dsp.LearnVoice)
	} else {
		learned, err = learnFile(c, l.Recording, dsp.Learn)
	}
	if err != nil {
		return err
	}
	if _, err = file.Write(learned.Bytes()); err == nil {
		err = file.Commit()
	}
	return writeError(l.File, err)
}

// readStart returns at most the first so much of a recording, and warns if there is more.
func readStart(c *console, path string, most time.Duration) ([]float32, media.Format, error) {
	reader, err := openInput(path, 0)
	if err != nil {
		return nil, media.Format{}, err
	}
	defer reader.Close()
	samples, err := reader.ReadUpTo(reader.FrameAt(most))
	if more, _ := reader.ReadUpTo(1); len(more) > 0 {
		c.warn(inputName(path), fmt.Sprintf("only its first %v is used", most))
	}
	c.warn(inputName(path), reader.Warnings()...)
	return samples, reader.Format, readError(path, err)
}

// learnFile has dsp.Learn or dsp.LearnVoice learn from a recording.
func learnFile[T any](c *console, path string, learn func(samples []float32, sampleRate, channels int) (*T, error)) (*T, error) {
	samples, format, err := readStart(c, path, dsp.MaxLearnSeconds*time.Second)
	if err != nil {
		return nil, err
	}
	learned, err := learn(samples, format.SampleRate, format.Channels)
	return learned, readError(path, err)
}

// loadVoice takes a recording or a saved voice.
func loadVoice(c *console, path string) (*dsp.Voice, error) {
	voice, err := learnFile(c, path, dsp.LearnVoice)
	if stored, ok := errors.AsType[audiofile.Stored](err); ok {
		voice, err = dsp.ParseVoice(stored)
		err = readError(path, err)
	}
	return voice, err
}

func (r timeRange) checkLearnable() error {
	switch seconds := (r.to - r.from).Seconds(); {
	case seconds < dsp.MinLearnSeconds:
		return dsp.ErrTooShort
	case seconds > dsp.MaxLearnSeconds:
		return dsp.ErrTooLong
	}
	return nil
}

// learnExcerpt learns from a stretch of a recording, or from as much of it as there is.
func learnExcerpt(reader *audiofile.Reader, stretch timeRange) (*dsp.Profile, error) {
	samples, err := reader.Excerpt(stretch.from, stretch.to)
	if err != nil {
		return nil, err
	}
	if len(samples) == 0 {
		return nil, errors.New("the recording ends before that; choose an earlier stretch")
	}
	return dsp.Learn(samples, reader.SampleRate, reader.Channels)
}

func loadProfile(path string) (profile *dsp.Profile, err error) {
	file := os.Stdin
	if path != staged.Standard {
		if file, err = os.Open(path); err != nil {
			return nil, readError(path, err)
		}
		defer file.Close()
	}
	data, err := io.ReadAll(io.LimitReader(file, engine.MaxStoredBytes+1))
	if err == nil {
		profile, err = dsp.ParseProfile(data)
	}
	return profile, readError(path, err)
}
