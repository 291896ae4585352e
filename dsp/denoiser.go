// Package dsp removes background noise from a voice: samples in, samples out.
//
// Make a [Denoiser] with [New] and pass it blocks of any size. It learns the
// noise from the pauses in speech; a [Profile] from [Learn] gives it a head start.
//
// Samples are interleaved. Wherever a number of channels is asked for, 0 means 1.
package dsp

import (
	"cmp"

	"github.com/stillroom-audio/stillroom/dsp/live"
	"github.com/stillroom-audio/stillroom/internal/denoiser"
	"github.com/stillroom-audio/stillroom/internal/engine"
)

// The sound that this package accepts.
const (
	MinSampleRate = engine.MinSampleRate
	MaxSampleRate = engine.MaxSampleRate
	MaxChannels   = engine.MaxChannels
)

// The reasons for which a format is refused.
var (
	ErrSampleRate = engine.ErrSampleRate
	ErrChannels   = engine.ErrChannels
)

// An Engine is a method of cleaning, such as live.New or plca.New. Hand it to
// [New], which calls it.
type Engine = engine.Constructor

// A Clip is a method that needs all of the sound at once, so it cannot be an
// Engine. It takes up to two minutes, and returns them cleaned, aligned and as
// long as they were. NaN and Inf count as 0.
type Clip func(samples []float32, sampleRate, channels int, p *Profile) ([]float32, error)

// Config is what a Denoiser starts with.
type Config struct {
	SampleRate int
	// Channels that hold the same voice share one gain, so a stereo image holds. Those
	// that hold different sounds, such as an interview's microphones, are cleaned apart.
	Channels int
	// Engine is the method; nil means live.New.
	Engine Engine
	// Profile is the noise to start from, or nil.
	Profile *Profile
	// Voice is the only voice to keep, or nil.
	Voice *Voice
}

// A Denoiser cleans one stream of sound. The same input always gives the same
// output, however it is cut into blocks.
//
// One goroutine may use a Denoiser at a time. Only SetProfile and SetVoice allocate.
type Denoiser struct{ path *denoiser.Denoiser }

// New returns a Denoiser with τ at DefaultTau and the limit at DefaultLimit.
func New(c Config) (*Denoiser, error) {
	if c.Engine == nil {
		c.Engine = live.New
	}
	path, err := denoiser.New(c.Engine, c.SampleRate, c.Channels)
	if err != nil {
		return nil, err
	}
	d := &Denoiser{path}
	if err := cmp.Or(d.SetProfile(c.Profile), d.SetVoice(c.Voice)); err != nil {
		return nil, err
	}
	return d, nil
}

// Process cleans src into dst, Latency samples late. Full scale is ±1, but any
// scale up to that of 32-bit integers is cleaned alike. NaN, Inf and samples
// beyond ±1e10 count as 0. dst may be src, but may not overlap it in any other
// way. Process panics if dst is shorter than src, or if src does not hold the
// same number of samples for each channel.
func (d *Denoiser) Process(dst, src []float32) { d.path.Process(dst, src) }

// ProcessInt16 is Process for 16-bit samples. It rounds to the nearest, and
// saturates. For the sound that is still inside at the end, process Latency
// samples of silence for each channel.
func (d *Denoiser) ProcessInt16(dst, src []int16) { d.path.ProcessInt16(dst, src) }

// Latency returns the delay from input to output, in samples of one channel. It never changes.
func (d *Denoiser) Latency() int { return d.path.Latency() }

// Flush writes the sound that is still inside to dst, which must hold Latency
// samples for each channel. It is the same as processing that much silence.
func (d *Denoiser) Flush(dst []float32) { d.path.Flush(dst) }

// Reset readies d for a new stream. It keeps all that was set, and forgets all
// that it learned from the sound.
func (d *Denoiser) Reset() { d.path.Reset() }

// Stats describes a stretch of sound.
type Stats struct {
	// InputDB and OutputDB are mean powers relative to full scale; silence is −120.
	InputDB, OutputDB float64
	// Speech is how likely the stretch is to hold speech, from 0 to 1.
	Speech float64
	// ReductionDB is how much quieter the output is than the input.
	ReductionDB float64
}

// Stats describes the sound since the last call.
func (d *Denoiser) Stats() Stats { return Stats(d.path.Stats()) }

// Speaking reports whether a kept voice is talking. It stays true between words, and is false in bypass.
func (d *Denoiser) Speaking() bool { return d.path.Speaking() }
