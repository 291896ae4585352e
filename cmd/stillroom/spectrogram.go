package main

import (
	"errors"
	"io"

	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	plotWindowSeconds = 0.032
	plotHopSeconds    = 0.008
	// maxColumns bounds a spectrogram's memory. It is even.
	maxColumns = 2048
)

// A spectrogram is a recording's power by time and frequency. However long the
// recording, it has at most maxColumns: when it is full, neighbours merge.
type spectrogram struct {
	grid    stft.Grid
	seconds float64
	columns [][]float32 // each the sum of span frames' power, but for the last
	span    int
	frames  int
}

func measureSpectrogram(reader *audiofile.Reader) (*spectrogram, error) {
	s := &spectrogram{grid: stft.NewGrid(reader.SampleRate, plotWindowSeconds, plotHopSeconds, stft.Hann), span: 1}
	stream := stft.NewStream(s.grid, reader.Channels)
	block := make([]float32, blockSamples)
	for {
		n, err := reader.Read(block)
		if errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			return nil, err
		}
		s.seconds += float64(n/reader.Channels) / float64(reader.SampleRate)
		for samples := block[:n]; len(samples) > 0; {
			taken, complete := stream.Exchange(nil, samples)
			if samples = samples[taken:]; complete {
				s.add(stream.Analyse().Magnitudes)
				stream.Advance()
			}
		}
	}
}

func (s *spectrogram) add(magnitudes []float32) {
	if s.frames == maxColumns*s.span {
		for i := range maxColumns / 2 {
			s.columns[i] = s.columns[2*i]
			vec.Add(s.columns[i], s.columns[i], s.columns[2*i+1])
		}
		s.columns, s.span = s.columns[:maxColumns/2], 2*s.span
	}
	if s.frames%s.span == 0 {
		s.columns = append(s.columns, make([]float32, s.grid.Bins()))
	}
	last := s.columns[len(s.columns)-1]
	vec.MulAdd(last, magnitudes, magnitudes, last)
	s.frames++
}

// power is the mean power of one bin in one column.
func (s *spectrogram) power(column, bin int) float64 {
	return float64(s.columns[column][bin]) / float64(min(s.span, s.frames-column*s.span))
}
