package dsp

import (
	"github.com/stillroom-audio/stillroom/internal/denoiser"
	"github.com/stillroom-audio/stillroom/internal/engine"
)

// The ranges of τ and of the limit start at 0.
const (
	DefaultTau   = engine.DefaultTau
	MaxTau       = engine.MaxTau
	DefaultLimit = MaxLimit
	MaxLimit     = denoiser.MaxLimit
)

// SetTau sets the trade between noise and voice: a higher τ removes more noise
// and alters the voice more. It holds tau to its range, and ignores NaN.
//
// Like every setter, it acts on the next frame, and the frames' overlap fades it in.
func (d *Denoiser) SetTau(tau float64) { d.path.SetTau(tau) }

// SetLimit sets the most that any frequency is turned down, in decibels; 0
// leaves the sound as it is. It holds dB to its range, and ignores NaN.
func (d *Denoiser) SetLimit(dB float64) { d.path.SetLimit(dB) }

// SetBypass fades to the input, at the same delay, and then rests the engine.
func (d *Denoiser) SetBypass(on bool) { d.path.SetBypass(on) }
