package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"

	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/keep"
	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/staged"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// outputs are one job's recordings in the making: the cleaned audio, and perhaps the residue.
type outputs struct {
	paths   []string
	files   []*staged.File
	writers []*audiofile.Writer
	format  media.Format
	keep    []keep.Stretch
	frames  int64 // written so far
	// dry is the input that the cleaned audio has not caught up with, if a residue or a kept stretch needs it.
	dry []float32
}

// add starts one more recording, like the one that info describes.
func (o *outputs) add(d destination, info audiofile.Info, inputs inputSet, force bool) error {
	if d.inFolder {
		if err := os.MkdirAll(filepath.Dir(d.path), 0o777); err != nil {
			return writeError(d.path, err)
		}
	}
	file, err := inputs.createOutput(d.path, force)
	if err != nil {
		return err
	}
	writer, err := audiofile.NewWriter(file, d.container, info)
	if err != nil {
		file.Discard()
		return writeError(d.path, err)
	}
	o.paths, o.files, o.writers = append(o.paths, d.path), append(o.files, file), append(o.writers, writer)
	return nil
}

func (o *outputs) needsDry() bool { return len(o.writers) > 1 || len(o.keep) > 0 }

// noteInput takes the samples that went into the engine.
func (o *outputs) noteInput(samples []float32) {
	if o.needsDry() {
		o.dry = append(o.dry, samples...)
	}
}

// write takes the next cleaned samples, aligned with the input.
func (o *outputs) write(clean []float32) error {
	first := o.frames
	o.frames += int64(len(clean) / o.format.Channels)
	if !o.needsDry() {
		return writeError(o.paths[0], o.writers[0].Write(clean))
	}
	dry := o.dry[:len(clean)]
	defer func() { o.dry = o.dry[:copy(o.dry, o.dry[len(dry):])] }()
	vec.KeepBetween(dry, dry, 0, math.MaxFloat32) // NaN and Inf count as 0, as in the engines
	keep.Apply(clean, dry, first, o.format.SampleRate, o.format.Channels, o.keep)
	vec.Sub(dry, dry, clean)
	for i, samples := range [][]float32{clean, dry}[:len(o.writers)] {
		if err := o.writers[i].Write(samples); err != nil {
			return writeError(o.paths[i], err)
		}
	}
	return nil
}

// warnings says what the cleaned audio lacks. It is complete after commit.
func (o *outputs) warnings() []string {
	warnings, length := o.writers[0].Warnings(), o.format.Duration(o.frames)
	for _, stretch := range o.keep {
		if stretch.From >= length.Seconds() {
			warnings = append(warnings, fmt.Sprintf("--keep %v:%v has no effect: the recording ends at %v", stretch.From, stretch.To, length))
		}
	}
	return warnings
}

// commit puts the recordings in place, once all are complete.
func (o *outputs) commit() error {
	for i, writer := range o.writers {
		if err := writer.Close(); err != nil {
			return writeError(o.paths[i], err)
		}
	}
	for i, file := range o.files {
		if err := file.Commit(); err != nil {
			return writeError(o.paths[i], err)
		}
	}
	return nil
}

// discard removes whatever is not committed.
func (o *outputs) discard() {
	for i, writer := range o.writers {
		o.files[i].Discard() // first, so that ffmpeg does not go on to copy the rest of a video
		_ = writer.Close()
	}
}
