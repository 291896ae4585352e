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
	NoiseFile string `arg:"" help:"A recording of the noise alone, or - for standard input. Five seconds are enough."`
	Profile   string `arg:"" help:"The profile to write, or - for standard output."`
	Force     bool   `short:"f" help:"Replace the profile if it exists."`
}

// Help is the text that kong shows under the summary.
func (*learnCommand) Help() string {
	return `One profile serves every engine and sample rate. Any speech in the recording is left out.

Examples:

    stillroom learn room-tone.wav office.stillroom
    stillroom denoise --profile office.stillroom talk.wav clean.wav`
}

// Run writes the profile.
func (l *learnCommand) Run(c *console) error {
	file, err := newInputSet(l.NoiseFile).createOutput(l.Profile, l.Force)
	if err != nil {
		return err
	}
	defer file.Discard()
	profile, err := learnFile(c, l.NoiseFile)
	if err != nil {
		return err
	}
	if _, err = file.Write(profile.Bytes()); err == nil {
		err = file.Commit()
	}
	return writeError(l.Profile, err)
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

func learnFile(c *console, path string) (*dsp.Profile, error) {
	samples, format, err := readStart(c, path, dsp.MaxLearnSeconds*time.Second)
	if err != nil {
		return nil, err
	}
	profile, err := dsp.Learn(samples, format.SampleRate, format.Channels)
	return profile, readError(path, err)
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
