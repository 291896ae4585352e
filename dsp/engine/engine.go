// Package engine defines the seam between a Denoiser and the methods that
// decide what to remove, and the noise Profile that they all learn from.
package engine

import "github.com/stillroom-audio/stillroom/internal/stft"

// An Engine turns one frame's magnitudes into gains. One goroutine uses it at a
// time, apart from Prepare. Only Prepare may allocate.
type Engine interface {
	// Grid returns the framing that the engine wants. It never changes.
	Grid() Grid

	// Gains sets dst, one gain for each bin, and returns how likely the frame is
	// to hold speech, from 0 to 1. Both slices are Grid().PaddedBins() long.
	// Magnitudes are finite and may be 0, but never all of them: frames of
	// digital silence are not passed on. Gains must not be negative.
	Gains(dst, magnitudes []float32) (speech float32)

	// SetTau sets the trade between noise and voice, from 0 to MaxTau.
	SetTau(tau float32)

	// RoomSize returns the length of a room: a profile in the engine's own terms.
	RoomSize() int

	// Prepare fills a zeroed room from a profile. It may be slow. It touches
	// nothing that the other methods change, so it may run beside them.
	Prepare(room []float32, p *Profile)

	// SetRoom replaces what the engine knows of the noise with a copy of room.
	// With nil, it knows nothing.
	SetRoom(room []float32)

	// Reset returns to the state after construction, apart from τ.
	Reset()
}

// A Constructor makes an Engine for a sample rate from 8 to 192 kHz, with τ at DefaultTau.
type Constructor func(sampleRate int) Engine

// The range of τ starts at 0.
const (
	DefaultTau = 5
	MaxTau     = 20
)

// A Grid says how sound at one rate is cut into frames. Magnitudes have the
// same unit on every Grid: white noise of variance 1 at 16 kHz has a mean power
// of 1 in each bin.
type Grid = stft.Grid

// A Shape names a Grid's windows.
type Shape = stft.Shape

// The window shapes. LowDelay delays the sound by two hops, the others by a window.
const (
	Hann     = stft.Hann
	RootHann = stft.RootHann
	Hamming  = stft.Hamming
	LowDelay = stft.LowDelay
)

// NewGrid fits frames, stated in seconds, to a sample rate.
func NewGrid(sampleRate int, windowSeconds, hopSeconds float64, shape Shape) Grid {
	return stft.NewGrid(sampleRate, windowSeconds, hopSeconds, shape)
}
