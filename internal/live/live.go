// Package live is the default engine. Online PLCA and sparse coding estimate the
// noise and the voice, and a small recurrent network turns those estimates into
// gains. The network also says when nobody talks, and the noise is learned then.
package live

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/noise"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	// Noise is learned while speech is less likely than pauseBelow, and the voice
	// while it is more likely than voiceAbove.
	pauseBelow = 0.4
	voiceAbove = 0.7
	// The learned noise is trusted by half after this long.
	trustSeconds = 0.1
)

type denoiser struct {
	grid     stft.Grid
	edges    []float64
	bands    *stft.Bands
	learner  *noise.Learner
	floor    *noise.Floor
	plca     *separation
	rnr      *recoding
	features *features
	network  *gainnet.Network
	treble   *treble
	tap      func([]float32)

	magnitudes, shape, gains []float32
	speech                   float32 // the last frame's
	steepness                float32
}

// New is the engine.Constructor with this model.
func (m *Model) New(sampleRate int) engine.Engine {
	grid, edges := Grid(sampleRate), Edges()
	d := &denoiser{
		grid: grid, edges: edges, bands: stft.NewBands(grid, edges),
		learner: noise.NewLearner(bands, noiseBases, hopSeconds), floor: noise.NewFloor(bands, hopSeconds),
		plca: newSeparation(m.bases), rnr: newRecoding(m.atoms),
		features: newFeatures(), network: gainnet.New(m.weights),
		treble: newTreble(grid, edges[bands]), tap: m.Tap,
		magnitudes: make([]float32, bands), shape: make([]float32, bands), gains: make([]float32, bands),
	}
	d.SetTau(engine.DefaultTau)
	d.Reset()
	return d
}

func (d *denoiser) Gains(dst []float32, frame *stft.Frame) float32 {
	bins := frame.Magnitudes
	d.bands.Gather(d.magnitudes, bins)
	sum := vec.Sum(d.magnitudes) + 1e-10
	vec.Affine(d.shape, d.magnitudes, 1/sum, 1e-9)
	d.plca.split(d.shape, d.speech > voiceAbove)
	d.rnr.code(d.plca.voice, d.speech < pauseBelow)

	heard := d.learner.Seconds()
	trust := heard / (heard + trustSeconds)
	d.features.start(d.magnitudes, sum)
	d.features.compare(overMeanNoise, d.learner.Mean(), 1, trust)
	d.features.compare(overNoise, d.plca.noise, sum, trust)
	d.features.compare(overSpeech, d.plca.speech, sum, 1)
	d.features.compare(overSparseSpeech, d.rnr.speech, sum, 1)
	if d.tap != nil {
		d.tap(d.features.planes)
	}

	d.speech = d.network.Step(d.gains, d.features.planes)
	talking := d.speech >= pauseBelow
	if raised := d.learner.Raise(d.floor.Follow(d.magnitudes)); d.learner.Observe(d.magnitudes, talking) != nil || raised {
		d.plca.SetNoiseBases(d.learner.Atoms())
	}

	vec.Clamp(d.gains, d.gains, 1e-6, 1)
	if d.steepness != 1 {
		vec.Log(d.gains, d.gains)
		vec.Scale(d.gains, d.gains, d.steepness)
		vec.Exp(d.gains, d.gains)
	}
	d.bands.Spread(dst, d.gains)
	d.treble.follow(dst, bins, d.magnitudes, d.gains, talking)
	return d.speech
}

func (d *denoiser) Grid() stft.Grid { return d.grid }

// SetTau sets the prior's share of each speech basis, which is a half by default,
// and the power to which the gains are raised: from 0.6, through 1, to 2.2.
func (d *denoiser) SetTau(tau float32) {
	d.plca.beta = tau / (tau + engine.DefaultTau)
	d.steepness = 1 + 0.08*(tau-engine.DefaultTau)
}

func (d *denoiser) ProfileSize() int { return d.learner.RoomSize() + d.treble.learner.RoomSize() }

func (d *denoiser) PrepareProfile(room []float32, p *engine.Profile) {
	d.learner.Prepare(room, p, p.Resampler(d.edges[:d.bands.Heard+1], resolutionHz))
	// A guess at noise that the capture could not hear would dull the voice.
	if p.BandwidthHz >= 2*stft.VoiceTopHz {
		d.treble.learner.Prepare(room[d.learner.RoomSize():], p, p.Resampler(d.treble.edges, resolutionHz))
	}
}

func (d *denoiser) SetProfile(room []float32) {
	d.learner.SetRoom(room)
	d.treble.learner.SetRoom(room[min(len(room), d.learner.RoomSize()):])
	d.plca.SetNoiseBases(d.learner.Atoms())
}

func (d *denoiser) Reset() {
	d.SetProfile(nil)
	d.floor.Reset()
	d.plca.reset()
	d.rnr.reset()
	d.network.Reset()
	d.features.frames, d.speech = 0, 0
}

func (d *denoiser) Paint(dst *engine.Bases) {
	paint := func(set *engine.BasisSet, rows []float32) {
		for ; len(rows) > 0; rows = rows[bands:] {
			set.Add(rows, d.edges)
		}
	}
	paint(&dst.Noise, d.learner.Atoms())
	paint(&dst.Speech, d.plca.SpeechBases())
}
