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

// A capture is a prepared profile. It lies in one slice, which is all zeros if
// there is no profile.
type capture struct {
	all  []float32
	bins int

	size    *float32 // of the noise dictionary
	loudest *float32 // level of any exemplar
	// The dictionary's reconstruction error on the capture's frames.
	errorMean, errorSquare *float32
}

const captureHeader = 4

func newCapture(l layout) capture {
	return viewCapture(make([]float32, captureHeader+l.maxNoiseBases*l.Size), l.Size)
}

func viewCapture(all []float32, bins int) capture {
	return capture{all, bins, &all[0], &all[1], &all[2], &all[3]}
}

func (c capture) count() int { return int(*c.size) }

// bases returns the noise dictionary.
func (c capture) bases() []float32 { return c.all[captureHeader:][:c.count()*c.bins] }

// learn fills an empty capture with the smallest dictionary that explains the profile.
func (c capture) learn(p *engine.Profile, l layout) {
	g, spectrum := &spectrogram{bins: l.Size}, make([]float32, l.Size)
	resampler := l.Resampler(p)
	errors, allowed := make([]float32, len(p.Exemplars)), make([]float32, len(p.Exemplars))
	for i := range p.Exemplars {
		e := &p.Exemplars[i]
		resampler.Resample(spectrum, &e.Spectrum)
		g.add(spectrum, e.Weight)
		*c.loudest = max(*c.loudest, vec.Sum(spectrum))
		allowed[i] = slack * e.Spread
	}
	for _, size := range noiseSizes {
		d := decompose(g, size, nil, noiseIterations)
		*c.size = float32(size)
		copy(c.bases(), d.SpeechBases())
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
		*c.errorMean += e.Weight * err
		*c.errorSquare += e.Weight * (err*err + jitter*jitter*e.Spread*e.Spread)
	}
}

// bufferWeight returns α (Eq. 3) beside a noise dictionary of the given
// size. A small one leaves more noise over, so the speech bases need holding tighter.
func bufferWeight(noiseBases int) float32 {
	return float32(10 * math.Pow(10/float64(noiseBases), 0.2))
}
