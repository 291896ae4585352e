package picture

import (
	"image"
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	frameSeconds = 0.032 // long enough to part a voice's harmonics

	// The levels of the palette's ends, relative to a full-scale sine.
	floorDB   = -88
	ceilingDB = -20
)

// A Spectrogram paints frames of sound as columns. A sound looks the same at every sample rate.
type Spectrogram struct {
	fft            *vec.FFT
	window, padded []float32
	re, im, power  []float32
	edges          []int // row i shows the bins from edges[i] up to edges[i+1], or at least one
	levels         []float32
}

// NewSpectrogram prepares columns of a height in pixels.
func NewSpectrogram(sampleRate float64, height int) *Spectrogram {
	length := int(frameSeconds * sampleRate)
	size := vec.FFTSize(2 * length)
	s := &Spectrogram{
		fft: vec.NewFFT(size), window: make([]float32, length), padded: make([]float32, size),
		re: make([]float32, size/2+1), im: make([]float32, size/2+1), power: make([]float32, size/2+1),
		edges: make([]int, height+1), levels: make([]float32, height),
	}
	for i := range s.window {
		s.window[i] = float32(2 * (1 - math.Cos(2*math.Pi*float64(i)/float64(length))) / float64(length))
	}
	for i := range s.edges {
		s.edges[i] = int(math.Round(hertzAt(float64(i)/float64(height)) / sampleRate * float64(size)))
	}
	return s
}

// FrameLength is the number of samples that make one column.
func (s *Spectrogram) FrameLength() int { return len(s.window) }

// Paint draws a frame's spectrum as column x. It takes the channels' mean power, so that two with
// opposite polarity do not cancel.
func (s *Spectrogram) Paint(dst *image.RGBA, x int, channels ...[]float32) {
	power := s.power
	clear(power)
	for _, frame := range channels {
		vec.Mul(s.padded[:len(s.window)], frame, s.window)
		s.fft.Forward(s.re, s.im, s.padded)
		vec.MulAdd(power, s.re, s.re, power)
		vec.MulAdd(power, s.im, s.im, power)
	}
	for row := range s.levels {
		from, to := s.edges[row], max(s.edges[row+1], s.edges[row]+1)
		s.levels[row] = 1e-20 // keeps the logarithm finite
		if to <= len(power) {
			s.levels[row] += vec.Sum(power[from:to]) / float32((to-from)*len(channels))
		}
	}
	vec.Log(s.levels, s.levels)
	vec.Affine(s.levels, s.levels, 10/math.Ln10/(ceilingDB-floorDB), -floorDB/float32(ceilingDB-floorDB))
	paint(dst, x, s.levels)
}
