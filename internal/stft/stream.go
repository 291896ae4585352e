// Package stft cuts sound into overlapping spectra and puts it back together.
package stft

import "github.com/stillroom-audio/stillroom/internal/vec"

// Samples outside these sizes become 0, as NaN does. Smaller ones would make
// denormals, which are slow, and larger ones would overflow when squared.
const (
	smallestSample = 1e-9
	largestSample  = 1e7
)

// A Stream takes interleaved sound a hop at a time, and gives it back
// Grid.Latency samples later with part of each frame's spectrum removed.
//
// It synthesises the part to remove and subtracts that from the delayed input,
// so sound from which nothing is removed comes out bit for bit.
type Stream struct {
	grid                Grid
	fft                 *vec.FFT
	analysis, synthesis []float32
	channels            []channel
	filled              int // samples of the current hop so far
	padded, wave        []float32
}

type channel struct {
	input   []float32 // one window; its last hop is being filled
	re, im  []float32
	removed []float32 // overlap-add of the part to remove
	output  []float32 // one hop, being played
}

// NewStream returns a Stream that has heard only silence.
func NewStream(g Grid, channels int) *Stream {
	s := &Stream{grid: g, fft: vec.NewFFT(g.Size), padded: make([]float32, g.Size), wave: make([]float32, g.Size)}
	s.analysis, s.synthesis = g.Windows()
	for range channels {
		s.channels = append(s.channels, channel{
			input: make([]float32, g.Window), re: make([]float32, g.PaddedBins()), im: make([]float32, g.PaddedBins()),
			removed: make([]float32, g.Latency()), output: make([]float32, g.Hop),
		})
	}
	return s
}

// Reset forgets all input.
func (s *Stream) Reset() {
	s.filled = 0
	for _, c := range s.channels {
		clear(c.input)
		clear(c.removed)
		clear(c.output)
	}
}

// Exchange reads src up to the end of the current hop, writes as much to dst
// unless that is nil, and returns the count. Once a frame is complete, the caller
// may Analyse it and then Remove from it, and must Advance.
func (s *Stream) Exchange(dst, src []float32) (count int, complete bool) {
	stride := len(s.channels)
	n := min(len(src)/stride, s.grid.Hop-s.filled)
	for i := range s.channels {
		c := &s.channels[i]
		in, out := c.input[s.grid.Window-s.grid.Hop+s.filled:][:n], c.output[s.filled:][:n]
		gather(in, src[i:], stride)
		if dst != nil {
			scatter(dst[i:], out, stride)
		}
	}
	s.filled += n
	return n * stride, s.filled == s.grid.Hop
}

func gather(dst, src []float32, stride int) {
	if stride > 1 {
		for i := range dst {
			dst[i] = src[i*stride]
		}
		src = dst
	}
	vec.KeepBetween(dst, src, smallestSample, largestSample)
}

func scatter(dst, src []float32, stride int) {
	if stride == 1 {
		copy(dst, src)
		return
	}
	for i, v := range src {
		dst[i*stride] = v
	}
}

// Analyse sets the Grid.PaddedBins elements of dst to the frame's magnitudes:
// the root of the channels' mean power.
func (s *Stream) Analyse(dst []float32) {
	clear(dst)
	for i := range s.channels {
		c := &s.channels[i]
		vec.Mul(s.padded[:s.grid.Window], c.input, s.analysis)
		s.fft.Forward(c.re, c.im, s.padded)
		vec.MulAdd(dst, c.re, c.re, dst)
		vec.MulAdd(dst, c.im, c.im, dst)
	}
	if len(s.channels) > 1 {
		vec.Scale(dst, dst, 1/float32(len(s.channels)))
	}
	vec.Sqrt(dst, dst)
}

// Remove takes the given share of each bin out of the analysed frame.
func (s *Stream) Remove(share []float32) {
	for i := range s.channels {
		c := &s.channels[i]
		vec.Mul(c.re, c.re, share)
		vec.Mul(c.im, c.im, share)
		s.fft.Inverse(s.wave, c.re, c.im)
		vec.MulAdd(c.removed, s.wave[s.grid.Window-len(c.removed):], s.synthesis, c.removed)
	}
}

// Advance finishes the frame. It returns the mean power of the hop that is now
// ready to play, as it came in and as it goes out.
func (s *Stream) Advance() (before, after float32) {
	hop := s.grid.Hop
	for i := range s.channels {
		c := &s.channels[i]
		dry := c.input[s.grid.Window-len(c.removed):][:hop]
		vec.Sub(c.output, dry, c.removed)
		before += vec.Dot(dry, dry)
		after += vec.Dot(c.output, c.output)
		copy(c.input, c.input[hop:])
		clear(c.removed[copy(c.removed, c.removed[hop:]):])
	}
	s.filled = 0
	count := float32(hop * len(s.channels))
	return before / count, after / count
}

// Frames calls visit with the magnitudes of each frame of a whole interleaved
// clip. Frame i ends at sample (i+1)·Hop, and starts in silence if it must.
// The slice is reused.
func Frames(g Grid, samples []float32, channels int, visit func(magnitudes []float32)) {
	s, magnitudes := NewStream(g, channels), make([]float32, g.PaddedBins())
	for len(samples) >= channels {
		n, complete := s.Exchange(nil, samples)
		if samples = samples[n:]; complete {
			s.Analyse(magnitudes)
			visit(magnitudes)
			s.Advance()
		}
	}
}
