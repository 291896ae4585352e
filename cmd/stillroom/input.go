package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

// openInput opens a recording that the engines can take.
func openInput(path string, track int) (*audiofile.Reader, error) {
	if path == staged.Standard && isTerminal(os.Stdin) {
		return nil, readError(path, errors.New("it is a terminal; pipe a recording in, or name a file"))
	}
	reader, err := audiofile.OpenTrack(path, track)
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
}

// eachBlock passes the samples to use, a block at a time. Meanwhile the next block is decoded, on another core.
func (in *input) eachBlock(buffers *[2][blockSamples]float32, use func([]float32) error) error {
	n, err := in.Read(buffers[0][:])
	for i, frames := 0, 0; err == nil; i ^= 1 {
		block := buffers[i][:n]
		var ahead sync.WaitGroup
		ahead.Go(func() { n, err = in.Read(buffers[i^1][:]) })
		failure := use(block)
		ahead.Wait()
		if failure != nil {
			return failure
		}
		// The length may be an estimate.
		frames += len(block) / in.Channels
		in.progress.reach(min(float64(frames)/float64(max(in.Frames, 1)), 1))
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return readError(in.path, err)
}
