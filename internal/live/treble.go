package live

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/noise"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	trebleBands = 32
	// The bands from here up (about 4 kHz) say whether the treble holds speech.
	firstGuide = 100
	// The treble is fully open once the guides keep this share of their magnitude.
	openAt = 0.3
	// overestimate is how far a band's power must exceed the noise's mean before any is kept.
	overestimate = 1.4
)

// A treble finds the gains above the network's bands. They follow its top bands,
// and also take out the steady noise learned up there, which those cannot see.
type treble struct {
	edges             []float64
	bands             *stft.Bands
	learner           *noise.Learner
	magnitudes, gains []float32
	kept              []float32
}

func newTreble(grid stft.Grid, fromHz float64) *treble {
	t := &treble{
		learner:    noise.NewLearner(trebleBands, 1, hopSeconds),
		magnitudes: make([]float32, trebleBands), gains: make([]float32, trebleBands), kept: make([]float32, bands-firstGuide),
	}
	// Bands start 500 Hz wide, and the last ones grow to reach any rate's top.
	for i := range trebleBands + 1 {
		t.edges = append(t.edges, fromHz+500*float64(i)+math.Pow(2, float64(i-15)))
	}
	t.edges[0] = fromHz
	t.bands = stft.NewBands(grid, t.edges)
	return t
}

// follow sets the gains of dst's treble bins, given the lower bands' magnitudes and gains.
func (t *treble) follow(dst, bins, lower, lowerGains []float32, speech bool) {
	if t.bands.Heard == 0 {
		return
	}
	guides := lower[firstGuide:]
	vec.Mul(t.kept, guides, lowerGains[firstGuide:])
	open := float32(math.Sqrt(float64(vec.Dot(t.kept, t.kept)/(vec.Dot(guides, guides)+1e-30)))) / openAt

	t.bands.Gather(t.magnitudes, bins)
	t.learner.Observe(t.magnitudes, speech)
	vec.Affine(t.gains, t.magnitudes, 1, 1e-12)
	vec.Div(t.gains, t.learner.Mean(), t.gains)
	vec.Clamp(t.gains, t.gains, 1e-6, 1)
	vec.Mul(t.gains, t.gains, t.gains)
	vec.Affine(t.gains, t.gains, -overestimate, 1)
	vec.Clamp(t.gains, t.gains, 1e-3, 1)
	vec.Sqrt(t.gains, t.gains)
	vec.Scale(t.gains, t.gains, min(open, 1))
	t.bands.Spread(dst, t.gains)
}
