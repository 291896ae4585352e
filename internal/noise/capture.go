// Package noise learns what a noise sounds like: all at once from a capture,
// and bit by bit from the pauses in speech.
package noise

import (
	"math"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	windowSeconds = 0.064
	hopSeconds    = 0.016
	// maxFrames bounds the work on a long capture, which gets a longer hop.
	maxFrames = 4000
	// An exemplar averages about this many frames at least.
	framesPerExemplar = 4
	// voicePoints is how many of a Spectrum's points lie below 8 kHz.
	voicePoints = 384
	// tiny stands in for a magnitude of 0.
	tiny = 1e-12
)

// A Capture holds the spectra of a recording of noise.
type Capture struct {
	frames       []frame
	frameSeconds float64
	sampleRate   int
}

type frame struct {
	end      float64 // seconds
	spectrum *engine.Spectrum
}

// NewCapture analyses interleaved samples, and leaves out digital silence.
func NewCapture(samples []float32, sampleRate, channels int) *Capture {
	grid := stft.NewGrid(sampleRate, windowSeconds, hopSeconds, stft.Hann)
	bands := stft.NewBands(grid, engine.ProfileEdges())
	every := len(samples)/channels/grid.Hop/maxFrames + 1
	c := &Capture{frameSeconds: float64(every) * grid.HopSeconds(), sampleRate: sampleRate}
	count := 0
	stft.Frames(grid, samples, channels, func(heard *stft.Frame) {
		if count++; count*grid.Hop < grid.Window || count%every != 0 {
			return
		}
		// A constant offset is silence too. Little of it leaks past the first bins.
		if vec.Peak(heard.Magnitudes[32:]) > 1e-8+2e-5*heard.Magnitudes[0] {
			f := frame{float64(count) * grid.HopSeconds(), new(engine.Spectrum)}
			bands.Gather(f.spectrum[:], heard.Magnitudes)
			c.frames = append(c.frames, f)
		}
	})
	return c
}

// Seconds returns how much sound the capture holds.
func (c *Capture) Seconds() float64 { return float64(len(c.frames)) * c.frameSeconds }

// Drop leaves out the frames that touch a stretch of the recording, given in seconds.
func (c *Capture) Drop(from, to float64) {
	c.frames = slices.DeleteFunc(c.frames, func(f frame) bool { return f.end > from && f.end-windowSeconds < to })
}

func (f frame) level() float32 { return vec.Sum(f.spectrum[:voicePoints]) }

// DropFaint leaves out the frames that are far below the usual level, as a voice's pauses are.
func (c *Capture) DropFaint() {
	const faint = 0.25
	var total float32
	for _, f := range c.frames {
		total += f.level()
	}
	least := faint * total / float32(len(c.frames))
	c.frames = slices.DeleteFunc(c.frames, func(f frame) bool { return f.level() < least })
}

// Profile summarises a capture that is not empty. The result is exactly what its
// stored form would give back.
func (c *Capture) Profile() *engine.Profile {
	p := &engine.Profile{BandwidthHz: float32(c.sampleRate) / 2, Seconds: float32(c.Seconds())}
	p.Mean = rootMeanPower(c.frames)
	points := make([]float32, 0, len(c.frames)*(voicePoints+vec.Block))
	for _, f := range c.frames {
		points = appendPoint(points, f.spectrum[:voicePoints])
	}
	count := min(max(len(c.frames)/framesPerExemplar, 1), engine.MaxExemplars)
	groups := make([][]frame, count)
	for i, g := range cluster(points, len(c.frames), count) {
		groups[g] = append(groups[g], c.frames[i])
	}
	for _, group := range groups {
		if len(group) > 0 {
			e := engine.Exemplar{Weight: float32(len(group)) / float32(len(c.frames)), Spectrum: rootMeanPower(group)}
			e.Spread = spread(group, &e.Spectrum)
			p.Exemplars = append(p.Exemplars, e)
		}
	}
	stored, err := engine.ParseProfile(p.Bytes())
	if err != nil {
		panic(err) // the Stream bounds every sample, so every field is in range
	}
	return stored
}

func rootMeanPower(frames []frame) (s engine.Spectrum) {
	for _, f := range frames {
		vec.MulAdd(s[:], f.spectrum[:], f.spectrum[:], s[:])
	}
	vec.Scale(s[:], s[:], 1/float32(len(frames)))
	vec.Sqrt(s[:], s[:])
	return s
}

// normalise sets dst to src scaled to sum to 1, with no zeros, and returns src's sum.
func normalise(dst, src []float32) float32 {
	sum := vec.Sum(src) + tiny
	vec.Affine(dst, src, 1/sum, tiny)
	return sum
}

func spread(frames []frame, centre *engine.Spectrum) float32 {
	var p, q, ratio [voicePoints]float32
	normalise(q[:], centre[:voicePoints])
	var sum float32
	for _, f := range frames {
		normalise(p[:], f.spectrum[:voicePoints])
		vec.Div(ratio[:], p[:], q[:])
		vec.Log(ratio[:], ratio[:])
		sum += vec.Dot(p[:], ratio[:])
	}
	return max(sum/float32(len(frames)), 0)
}

// appendPoint places a spectrum for clustering, in len(spectrum)+vec.Block
// dimensions: by the Hellinger distance between shapes, and a little by level.
func appendPoint(points, spectrum []float32) []float32 {
	const levelWeight = 0.2
	points = append(append(points, spectrum...), make([]float32, vec.Block)...)
	point := points[len(points)-len(spectrum)-vec.Block:]
	shape := point[:len(spectrum)]
	point[len(shape)] = levelWeight * float32(math.Log(float64(normalise(shape, spectrum))))
	vec.Sqrt(shape, shape)
	return points
}
