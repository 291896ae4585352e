package denoiser

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/engine"
)

// MaxLimit is the highest limit, in decibels, and the default.
const MaxLimit = 100

// SetTau holds tau to its range, and ignores NaN.
func (d *Denoiser) SetTau(tau float64) {
	if math.IsNaN(tau) {
		return
	}
	for _, e := range d.engines {
		e.SetTau(float32(min(max(tau, 0), engine.MaxTau)))
	}
}

// SetLimit holds dB to its range, and ignores NaN.
func (d *Denoiser) SetLimit(dB float64) {
	if !math.IsNaN(dB) {
		d.leastGain = float32(math.Exp(-math.Ln10 / 20 * min(max(dB, 0), MaxLimit)))
	}
}

// SetBypass fades to the input, at the same delay, and then rests the engine.
func (d *Denoiser) SetBypass(on bool) { d.bypass.dry = on }

const fadeSeconds = 0.04

// A fader moves between cleaned sound (1) and dry sound (0), a frame at a time.
type fader struct {
	dry       bool
	wet, step float32
	started   bool
}

func newFader(hopSeconds float64) fader { return fader{step: float32(hopSeconds / fadeSeconds)} }

func (f *fader) reset() { f.started = false }

func (f *fader) next() float32 {
	step := f.step
	if !f.started {
		step, f.started = 1, true // there is nothing to fade from
	}
	if f.dry {
		step = -step
	}
	f.wet = min(max(f.wet+step, 0), 1)
	return f.wet
}
