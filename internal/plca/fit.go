package plca

import (
	"github.com/stillroom-audio/stillroom/internal/separator"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// A spectrogram holds distributions over frequency, and how much each counts.
type spectrogram struct {
	bins   int
	shapes []float32
	levels []float32
}

// add appends a spectrum, which counts in proportion to its level times weight.
func (g *spectrogram) add(spectrum []float32, weight float32) {
	g.shapes = append(g.shapes, spectrum...)
	shape := g.shape(len(g.levels))
	g.levels = append(g.levels, weight*normalise(shape, shape))
}

func (g *spectrogram) shape(t int) []float32 { return g.shapes[t*g.bins:][:g.bins] }

// A decomposition is offline PLCA's account of a whole spectrogram.
type decomposition struct {
	*separator.Separator
	activations []float32 // a row of weights for each frame
}

// decompose learns count bases for g, beside fixed ones that may be none
// (Duan et al., Eq. 1 and 2). The learned ones are the Separator's speech bases.
func decompose(g *spectrogram, count int, fixed []float32, iterations int) decomposition {
	s := separator.New(g.bins, count, len(fixed)/g.bins)
	s.SetNoiseBases(fixed)
	newRandomBases(g.bins).fill(s.SpeechBases())
	d := decomposition{s, make([]float32, len(g.levels)*len(s.Weights()))}
	vec.Fill(d.activations, 1/float32(len(s.Weights())))
	counts, total := make([]float32, count*g.bins), vec.Sum(g.levels)
	for range iterations {
		clear(counts)
		for t, level := range g.levels {
			saved := d.seek(t)
			s.Expect(g.shape(t))
			s.Count(counts, level/total)
			s.Reweigh()
			copy(saved, s.Weights())
		}
		for z := range count {
			s.Reestimate(z, counts, counts, 0)
		}
	}
	return d
}

// seek gives the Separator frame t's weights, and returns the place where they are kept.
func (d decomposition) seek(t int) []float32 {
	saved := d.activations[t*len(d.Weights()):][:len(d.Weights())]
	copy(d.Weights(), saved)
	return saved
}
