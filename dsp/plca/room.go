package plca

import (
	"math"

	"github.com/stillroom-audio/stillroom/dsp/engine"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// noiseSizes are the sizes of noise dictionary that Duan et al. choose among, as
// far as a profile's exemplars can support them.
var noiseSizes = [...]int{1, 2, 5, 10, 20, 50}

const maxNoiseBases = 50

// A room is what a capture tells the engine. It lies in one slice.
type room struct {
	all                    []float32
	size, threshold, alpha *float32
	mean, ceiling          []float32 // the noise's usual and loudest magnitudes
	rows                   []float32
}

func roomSize(bins int) int { return 3 + (2+maxNoiseBases)*bins }

func viewRoom(all []float32, bins int) room {
	return room{all, &all[0], &all[1], &all[2], all[3:][:bins], all[3+bins:][:bins], all[3+2*bins:]}
}

// bases returns the noise dictionary.
func (r room) bases() []float32 { return r.rows[:int(*r.size)*len(r.ceiling)] }

// learn fills an empty room from a profile.
func (r room) learn(p *engine.Profile, l layout, s setting) {
	g, spectrum := &spectrogram{bins: l.size}, make([]float32, l.size)
	resampler := p.Resampler(l.edges, 1/windowSeconds)
	var spread float32
	for i := range p.Exemplars {
		e := &p.Exemplars[i]
		resampler.Resample(spectrum, &e.Spectrum)
		vec.Max(r.ceiling, r.ceiling, spectrum)
		vec.Mix(r.mean, r.mean, spectrum, 1, e.Weight)
		g.add(spectrum, e.Weight)
		spread += e.Weight * e.Spread
	}
	errors := make([]float32, len(p.Exemplars))
	for _, size := range noiseSizes {
		if size > s.MaxK {
			break
		}
		d := decompose(g, size, nil, s.FitIt)
		*r.size = float32(size)
		copy(r.rows, d.SpeechBases())
		for t := range errors {
			d.seek(t)
			errors[t] = d.divergence(g.shape(t))
		}
		if vec.Dot(errors, g.levels)/vec.Sum(g.levels) < s.Enough*spread {
			break
		}
	}
	var mean, square float32
	for i, err := range errors {
		err += s.Spread * p.Exemplars[i].Spread
		mean += p.Exemplars[i].Weight * err
		square += p.Exemplars[i].Weight * err * err
	}
	*r.threshold = mean + s.Sigma*float32(math.Sqrt(float64(max(square-mean*mean, 0))))
	*r.alpha = s.Alpha * float32(math.Pow(float64(*r.size/10), float64(s.AlphaK)))
}
