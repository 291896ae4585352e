// Package classic holds the methods that the two papers compare themselves with.
// Their parameters are the published ones, or where a paper leaves one open, that
// of Loizou's Speech Enhancement: Theory and Practice (2007).
//
// They take the noise's spectrum from a profile, and pass sound unchanged without
// one. They have no τ.
package classic

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	windowSeconds = 0.020
	hopSeconds    = 0.010
	// leastPower keeps ratios finite where a capture or a frame holds nothing.
	leastPower = 1e-24
)

// A rule is what sets one short-time spectral method apart. It sets a gain for
// each bin of a frame, and may update the frame's noise. It reports whether the
// frame holds speech.
type rule func(gains []float32, f *frame) (speech bool)

// A frame holds powers, one for each bin.
type frame struct {
	noisy, noise []float64
	// last is the previous frame after cleaning.
	last []float64
	// earlier holds the two frames before this one, as magnitudes, for a rule that keeps them.
	earlier [2][]float64
	binHz   float64
	// Decisions about a whole frame use this many bins, so that they do not depend on the rate.
	voiceBins int
}

// followNoise moves the noise estimate toward a frame that holds no speech.
func (f *frame) followNoise(keep float64) {
	for i, p := range f.noisy {
		f.noise[i] = keep*f.noise[i] + (1-keep)*p
	}
}

type spectral struct {
	grid  stft.Grid
	rule  rule
	frame frame
	known bool
}

func newSpectral(sampleRate int, shape stft.Shape, r rule) *spectral {
	grid := stft.NewGrid(sampleRate, windowSeconds, hopSeconds, shape)
	bins := func() []float64 { return make([]float64, grid.Bins()) }
	voiceBins := min(grid.Bins(), int(stft.VoiceTopHz/grid.BinHz())+1)
	return &spectral{grid: grid, rule: r, frame: frame{bins(), bins(), bins(), [2][]float64{bins(), bins()}, grid.BinHz(), voiceBins}}
}

func (e *spectral) Grid() stft.Grid  { return e.grid }
func (e *spectral) SetTau(float32)   {}
func (e *spectral) ProfileSize() int { return e.grid.Bins() }

func (e *spectral) PrepareProfile(room []float32, p *engine.Profile) {
	p.Resampler(e.grid.BinEdges(len(room)), 1/windowSeconds).Resample(room, &p.Mean)
}

func (e *spectral) SetProfile(room []float32) {
	e.known = room != nil
	powers(e.frame.noise, room)
}

func (e *spectral) Reset() {
	e.SetProfile(nil)
	clear(e.frame.last)
	clear(e.frame.earlier[0])
	clear(e.frame.earlier[1])
}

func (e *spectral) Gains(dst []float32, frame *stft.Frame) float32 {
	magnitudes := frame.Magnitudes
	if !e.known {
		vec.Fill(dst, 1)
		return 0
	}
	f := &e.frame
	powers(f.noisy, magnitudes[:len(f.noisy)])
	speech := e.rule(dst, f)
	for i, p := range f.noisy {
		f.last[i] = float64(dst[i]) * float64(dst[i]) * p
	}
	if speech {
		return 1
	}
	return 0
}

func powers(dst []float64, magnitudes []float32) {
	for i, m := range magnitudes {
		dst[i] = float64(m)*float64(m) + leastPower
	}
}

// bySNR falls in a line from most at −5 dB to 1 at 20 dB, and is level beyond
// them. It is Berouti et al.'s over-subtraction factor, and Hu and Loizou's μ.
func bySNR(ratio, most float64) float64 {
	dB := min(max(10*math.Log10(ratio), -5), 20)
	return most - (most-1)*(dB+5)/25
}
