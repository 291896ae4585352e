package plca

import (
	"math"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/engine"
)

// A noise with a given number of distinct spectra gets the smallest dictionary that can hold them.
func TestTheCaptureSetsTheDictionarysSize(t *testing.T) {
	l := newLayout(16000, tunedSizes)
	for kinds, want := range map[int][2]int{1: {1, 1}, 2: {2, 2}, 4: {5, 10}, 18: {20, 20}} {
		p := &engine.Profile{BandwidthHz: 8000, Seconds: 5, Exemplars: make([]engine.Exemplar, 36)}
		for i := range p.Exemplars {
			e := &p.Exemplars[i]
			e.Weight, e.Spread = 1.0/36, 0.1
			for f := range e.Spectrum {
				e.Spectrum[f] = float32(math.Exp(-math.Abs(float64(f-8*(i%kinds)))) + 1e-3)
			}
		}
		c := newCapture(l)
		if c.learn(p, l); c.count() < want[0] || c.count() > want[1] {
			t.Errorf("%d kinds of spectrum got %d bases, want from %d to %d", kinds, c.count(), want[0], want[1])
		}
	}
}
