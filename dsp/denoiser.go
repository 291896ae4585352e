// Package dsp removes background noise from a voice: samples in, samples out.
//
// Make a [Denoiser] with [New] and pass it blocks of any size. It learns the
// noise from the pauses in speech; a [Profile] from [Learn] gives it a head start.
package dsp

import (
	"errors"
	"math"

	"github.com/stillroom-audio/stillroom/dsp/engine"
	"github.com/stillroom-audio/stillroom/dsp/live"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// The sound that New and Learn accept.
const (
	MinSampleRate = 8000
	MaxSampleRate = 192000
	MaxChannels   = 64
)

// The reasons for which New and Learn refuse a format.
var (
	ErrSampleRate = errors.New("the sample rate must be from 8 to 192 kHz")
	ErrChannels   = errors.New("there must be from 1 to 64 channels")
)

// Config is what a Denoiser keeps for its whole life.
type Config struct {
	SampleRate int
	// Channels is the number of interleaved channels; 0 means 1. They share one
	// gain, so the stereo image holds.
	Channels int
	// Engine is the method; nil means live.New.
	Engine engine.Constructor
	// Profile is the noise to start from, or nil.
	Profile *Profile
}

// A Denoiser cleans one stream of sound. The same input always gives the same
// output, however it is cut into blocks.
//
// One goroutine may use a Denoiser at a time, except that Prepare may run beside
// the other methods. Only Prepare and SetProfile allocate.
type Denoiser struct {
	engine            engine.Engine
	stream            *stft.Stream
	channels          int
	magnitudes, gains []float32

	room      []float32 // kept for Reset; empty with no profile
	leastGain float32
	bypass    fader
	meter     meter
}

// New returns a Denoiser with τ at DefaultTau and the limit at DefaultLimit.
func New(c Config) (*Denoiser, error) {
	if c.Channels == 0 {
		c.Channels = 1
	}
	if err := checkFormat(c.SampleRate, c.Channels); err != nil {
		return nil, err
	}
	if c.Engine == nil {
		c.Engine = live.New
	}
	e := c.Engine(c.SampleRate)
	grid := e.Grid()
	d := &Denoiser{
		engine: e, stream: stft.NewStream(grid, c.Channels), channels: c.Channels,
		magnitudes: make([]float32, grid.PaddedBins()), gains: make([]float32, grid.PaddedBins()),
		room: make([]float32, 0, e.RoomSize()), bypass: newFader(grid.HopSeconds()),
	}
	d.SetLimit(DefaultLimit)
	d.SetProfile(c.Profile)
	return d, nil
}

func checkFormat(sampleRate, channels int) error {
	if sampleRate < MinSampleRate || sampleRate > MaxSampleRate {
		return ErrSampleRate
	}
	if channels < 1 || channels > MaxChannels {
		return ErrChannels
	}
	return nil
}

// Process cleans src into dst, Latency samples late. Full scale is ±1; NaN, Inf
// and samples beyond ±1e7 count as 0. dst may be src, but may not overlap it in
// any other way. Process panics if dst is shorter than src, or if src does not
// hold the same number of samples for each channel.
func (d *Denoiser) Process(dst, src []float32) {
	if len(dst) < len(src) || len(src)%d.channels != 0 {
		panic("dsp: Process needs a sample for every channel, and room for them in dst")
	}
	for len(src) > 0 {
		n, complete := d.stream.Exchange(dst, src)
		dst, src = dst[n:], src[n:]
		if complete {
			speech := d.cleanFrame()
			before, after := d.stream.Advance()
			d.meter.add(before, after, speech)
		}
	}
}

func (d *Denoiser) cleanFrame() (speech float32) {
	wet := d.bypass.next()
	if wet == 0 {
		return 0
	}
	d.stream.Analyse(d.magnitudes)
	if vec.Peak(d.magnitudes) == 0 {
		return 0 // a muted input teaches nothing about the room
	}
	speech = d.engine.Gains(d.gains, d.magnitudes)
	vec.KeepBetween(d.gains, d.gains, 0, math.MaxFloat32)
	vec.Clamp(d.gains, d.gains, d.leastGain, 1/d.leastGain)
	vec.Affine(d.gains, d.gains, -wet, wet)
	d.stream.Remove(d.gains)
	return speech
}

// Latency returns the delay from input to output, in samples of one channel. It never changes.
func (d *Denoiser) Latency() int { return d.engine.Grid().Latency() }

// Flush writes the sound that is still inside to dst, which must hold Latency
// samples for each channel. It is the same as processing that much silence.
func (d *Denoiser) Flush(dst []float32) {
	dst = dst[:d.Latency()*d.channels]
	clear(dst)
	d.Process(dst, dst)
}

// Reset readies d for a new stream. It keeps τ, the limit, bypass and the
// profile, and forgets all that it learned from the sound.
func (d *Denoiser) Reset() {
	d.stream.Reset()
	d.engine.Reset()
	d.SetRoom(d.room)
	d.bypass.reset()
	d.meter = meter{}
}
