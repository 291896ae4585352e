package plca

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// noiseSizes are the sizes of noise dictionary that Duan et al. choose among, as
// far as a profile's exemplars can support them.
var noiseSizes = [...]int{1, 2, 5, 10, 20, 50}

const (
	noiseIterations = 40
	// A dictionary is large enough once its error on the exemplars is this share of their own spread.
	slack = 0.1
	// The frames of one exemplar stray from it by its spread, give or take this share.
	jitter = 0.2
)

// A room is what a capture tells the engine. It lies in one slice, which is all
// zeros if there is no capture.
type room struct {
	all  []float32
	bins int

	size    *float32 // of the noise dictionary
	loudest *float32 // level of any exemplar
	// The dictionary's reconstruction error on the capture's frames.
	errorMean, errorSquare *float32
}

const roomHeader = 4

func newRoom(l layout) room {
	return viewRoom(make([]float32, roomHeader+l.maxNoiseBases*l.size), l.size)
}

func viewRoom(all []float32, bins int) room {
	return room{all, bins, &all[0], &all[1], &all[2], &all[3]}
}

func (r room) count() int { return int(*r.size) }

// bases returns the noise dictionary.
func (r room) bases() []float32 { return r.all[roomHeader:][:r.count()*r.bins] }

// learn fills an empty room with the smallest dictionary that explains the profile.
func (r room) learn(p *engine.Profile, l layout) {
	g, spectrum := &spectrogram{bins: l.size}, make([]float32, l.size)
	resampler := p.Resampler(l.edges, 1/windowSeconds)
	errors, allowed := make([]float32, len(p.Exemplars)), make([]float32, len(p.Exemplars))
	for i := range p.Exemplars {
		e := &p.Exemplars[i]
		resampler.Resample(spectrum, &e.Spectrum)
		g.add(spectrum, e.Weight)
		*r.loudest = max(*r.loudest, vec.Sum(spectrum))
		allowed[i] = slack * e.Spread
	}
	for _, size := range noiseSizes {
		d := decompose(g, size, nil, noiseIterations)
		*r.size = float32(size)
		copy(r.bases(), d.SpeechBases())
		for t := range errors {
			d.seek(t)
			errors[t] = d.Divergence(g.shape(t))
		}
		if size == l.maxNoiseBases || vec.Dot(errors, g.levels) < vec.Dot(allowed, g.levels) {
			break
		}
	}
	for i, err := range errors {
		// A frame strays from its exemplar, and the exemplar from the dictionary.
		e := &p.Exemplars[i]
		err += e.Spread
		*r.errorMean += e.Weight * err
		*r.errorSquare += e.Weight * (err*err + jitter*jitter*e.Spread*e.Spread)
	}
}

// bufferWeight returns α (Eq. 3) beside a noise dictionary of the given
// size. A small one leaves more noise over, so the speech bases need holding tighter.
func bufferWeight(noiseBases int) float32 {
	return float32(10 * math.Pow(10/float64(noiseBases), 0.2))
}
