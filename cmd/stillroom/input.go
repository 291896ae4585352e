package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

// openInput opens a recording that the engines can take.
func openInput(path string) (*audiofile.Reader, error) {
	if path == staged.Standard && isTerminal(os.Stdin) {
		return nil, readError(path, errors.New("it is a terminal; pipe a recording in, or name a file"))
	}
	reader, err := audiofile.Open(path)
	if err != nil {
		return nil, readError(path, err)
	}
	if rate := reader.SampleRate; rate < dsp.MinSampleRate || rate > dsp.MaxSampleRate {
		reader.Close()
		return nil, readError(path, fmt.Errorf("%w, not %d Hz; resample it with `ffmpeg -i IN -ar 48000 OUT.wav`", dsp.ErrSampleRate, rate))
	}
	return reader, nil
}

// input is a job's recording, which moves the progress bar as it is read.
type input struct {
	*audiofile.Reader
	path     string
	progress share
	frames   int64 // read so far
}

// read returns the next samples, in buffer, or io.EOF.
func (in *input) read(buffer []float32) ([]float32, error) {
	n, err := in.Read(buffer)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, readError(in.path, err)
	}
	in.frames += int64(n / in.Channels)
	// The length may be an estimate, and a full bar disappears.
	in.progress.reach(min(float64(in.frames)/float64(max(in.Frames, 1)), 0.999))
	return buffer[:n], err
}
