// Package stretch changes the length and the spectrum of a whole sound, with one FFT each way.
package stretch

import "github.com/stillroom-audio/stillroom/internal/vec"

// A Stretcher keeps the plan of each size that it has met. One goroutine may use it at a time.
type Stretcher map[int]*vec.FFT

func (s Stretcher) fft(size int) *vec.FFT {
	if s[size] == nil {
		s[size] = vec.NewFFT(size)
	}
	return s[size]
}

// Spectrum returns the DFT of x padded to size, which comes from vec.FFTSize. It is cut or padded
// to the given number of bins, and scaled so that Sound keeps the level.
func (s Stretcher) Spectrum(x []float32, size, bins int) (re, im []float32) {
	padded := make([]float32, size)
	vec.Scale(padded[:len(x)], x, 2/float32(size))
	re, im = make([]float32, max(bins, size/2+1)), make([]float32, max(bins, size/2+1))
	s.fft(size).Forward(re, im, padded)
	// A sharp cut would ring through the pauses.
	for i, edge := 0, bins/100; bins < size/2+1 && i < edge; i++ {
		re[bins-1-i] *= float32(i) / float32(edge)
		im[bins-1-i] *= float32(i) / float32(edge)
	}
	return re[:bins], im[:bins]
}

// Sound returns the samples of a Spectrum.
func (s Stretcher) Sound(re, im []float32) []float32 {
	x := make([]float32, 2*(len(re)-1))
	s.fft(len(x)).Inverse(x, re, im)
	return x
}
