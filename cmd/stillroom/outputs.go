package main

import (
	"math"
	"os"
	"path/filepath"

	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/staged"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// outputs are one job's recordings in the making: the cleaned audio, and perhaps the residue.
type outputs struct {
	paths   []string
	files   []*staged.File
	writers []*audiofile.Writer
	// dry is the input that the cleaned audio has not caught up with; only a residue needs it.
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

// noteInput takes the samples that went into the engine.
func (o *outputs) noteInput(samples []float32) {
	if len(o.writers) > 1 {
		o.dry = append(o.dry, samples...)
	}
}

// write takes the next cleaned samples, aligned with the input.
func (o *outputs) write(clean []float32) error {
	if err := o.writers[0].Write(clean); err != nil || len(o.writers) == 1 {
		return writeError(o.paths[0], err)
	}
	residue := o.dry[:len(clean)]
	vec.KeepBetween(residue, residue, 0, math.MaxFloat32) // NaN and Inf count as 0, as in the engines
	vec.Sub(residue, residue, clean)
	err := o.writers[1].Write(residue)
	o.dry = o.dry[:copy(o.dry, o.dry[len(clean):])]
	return writeError(o.paths[1], err)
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
		_ = writer.Close()
		o.files[i].Discard()
	}
}
