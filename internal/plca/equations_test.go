package plca

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/stillroom-audio/stillroom/internal/noise"
	"github.com/stillroom-audio/stillroom/internal/separator"
	"github.com/stillroom-audio/stillroom/internal/sound"
	"github.com/stillroom-audio/stillroom/internal/stft"
)

// paper is Duan et al., Sections 3 and 4, transcribed in float64 with no shortcut.
// What the paper leaves open, it is given: the starting points, α, the threshold,
// and the floors that keep a probability from dying for good.
type paper struct {
	speech, noise    [][]float64 // P(f|z)
	alpha, threshold float64
	tau              int
	random           func() [][]float64
	buffer           []pastFrame
}

type pastFrame struct{ v, weights []float64 }

func normalised(x []float64) []float64 {
	return floats.ScaleTo(make([]float64, len(x)), 1/floats.Sum(x), x)
}

// mixture is Eq. 1.
func mixture(dict [][]float64, weights []float64) []float64 {
	q := make([]float64, len(dict[0]))
	for z, basis := range dict {
		floats.AddScaled(q, weights[z], basis)
	}
	return q
}

// posterior is Eq. 4: P(z|f), with a row for each z.
func posterior(dict [][]float64, weights []float64) (p [][]float64) {
	c1 := mixture(dict, weights)
	for z, basis := range dict {
		row := floats.ScaleTo(make([]float64, len(basis)), weights[z], basis)
		p = append(p, floats.DivTo(row, row, c1))
	}
	return p
}

// activations is Eq. 6.
func activations(v []float64, posterior [][]float64) (weights []float64) {
	for _, row := range posterior {
		weights = append(weights, floats.Dot(v, row))
	}
	weights = normalised(weights)
	floats.AddConst(separator.LeastWeight, weights)
	return weights
}

func fit(v []float64, dict [][]float64, weights []float64) []float64 {
	for range 20 {
		weights = activations(v, posterior(dict, weights))
	}
	return weights
}

func evenly(total float64, n int) []float64 { return slices.Repeat([]float64{total / float64(n)}, n) }

// enhance returns a frame's speech spectrum, and what the voice detector said.
func (p *paper) enhance(v []float64) (speech []float64, talking bool) {
	var divergence float64
	q := mixture(p.noise, fit(v, p.noise, evenly(1, len(p.noise))))
	for f, share := range normalised(v) {
		divergence += share * math.Log(share/q[f])
	}
	weights := slices.Concat(evenly(speechStart, 20), evenly(1-speechStart, len(p.noise)))
	if talking = divergence > p.threshold; talking {
		weights = p.adapt(v, weights)
		p.buffer = append(p.buffer[max(len(p.buffer)-59, 0):], pastFrame{v, weights})
	} else {
		weights = fit(v, slices.Concat(p.speech, p.noise), weights)
	}
	speech = mixture(p.speech, weights)
	floats.Scale(floats.Sum(v), speech)
	return speech, talking
}

func (p *paper) adapt(v, weights []float64) []float64 {
	previous := p.speech
	if p.tau == 0 {
		p.speech = p.random()
	}
	for i := range 20 {
		dict, sums := slices.Concat(p.speech, p.noise), make([][]float64, 20)
		now := posterior(dict, weights)
		for z := range sums { // Eq. 5
			sums[z] = floats.MulTo(make([]float64, len(v)), v, now[z])
		}
		for _, s := range p.buffer {
			for z, row := range posterior(dict, s.weights)[:20] {
				floats.AddScaled(sums[z], p.alpha/60, floats.MulTo(row, row, s.v))
			}
		}
		weights = activations(v, now)
		var beta float64
		if i < p.tau {
			beta = 1 - float64(i)/float64(p.tau)
		}
		for z := range sums { // Eq. 8
			sums[z] = normalised(sums[z])
			floats.Scale(1-beta, sums[z])
			floats.AddScaled(sums[z], beta, previous[z])
			for f := range sums[z] {
				sums[z][f] = max(sums[z][f], separator.LeastBasis)
			}
		}
		p.speech = sums
	}
	return weights
}

// rows splits x into rows of size, and widens the first bins of each.
func rows(x []float32, size, bins int) (wide [][]float64) {
	for row := range slices.Chunk(x, size) {
		wide = append(wide, make([]float64, bins))
		for f := range bins {
			wide[len(wide)-1][f] = float64(row[f])
		}
	}
	return wide
}

func TestPublishedAgreesWithTheEquations(t *testing.T) {
	const rate = 8000
	// The voice starts after a pause, so that the detector says both things.
	x := slices.Concat(make(sound.Sound, rate/5), sound.Voice(rate)).Plus(sound.Pink(1, rate, 3).At(-40))
	profile := noise.NewCapture(sound.Pink(2, rate, 20).At(-40), rate, 1).Profile()
	profile.Exemplars = profile.Exemplars[:3] // for a small dictionary, and a quick test
	for i := range profile.Exemplars {
		profile.Exemplars[i].Weight = 1.0 / 3
	}
	for _, c := range []struct{ tau, speechFrames int }{{0, 8}, {1, 8}, {5, 16}, {20, bufferFrames + 4}} {
		t.Run(fmt.Sprint("τ=", c.tau), func(t *testing.T) {
			if testing.Short() {
				c.speechFrames = 8
			}
			e := Published(rate).(*published)
			prepared, bins := make([]float32, e.ProfileSize()), e.Bands.Heard
			e.PrepareProfile(prepared, profile)
			e.SetProfile(prepared)
			e.SetTau(float32(c.tau))

			source, drawn := newRandomBases(e.Size), make([]float32, speechBases*e.Size)
			p := paper{
				noise: rows(e.noiseBases, e.Size, bins), tau: c.tau,
				alpha: float64(bufferWeight(e.capture.count())), threshold: float64(threshold(e.detector.mean, e.detector.square)),
				random: func() [][]float64 {
					source.fill(drawn)
					return rows(drawn, e.Size, bins)
				},
			}
			p.speech = p.random()

			gains, heard, worst := make([]float32, e.Grid().PaddedBins()), map[bool]int{}, 0.0
			stft.Frames(e.Grid(), x, 1, func(frame *stft.Frame) {
				if heard[true] == c.speechFrames {
					return
				}
				v := rows(frame.Magnitudes, len(frame.Magnitudes), bins)[0]
				want, talking := p.enhance(v)
				if (e.Gains(gains, frame) == 1) != talking {
					t.Fatalf("the detectors differ after %v", heard)
				}
				heard[talking]++
				got := rows(gains, len(gains), bins)[0]
				floats.Mul(got, v)
				worst = max(worst, floats.Distance(got, want, 1)/floats.Sum(v))
			})
			t.Logf("frames with and without speech: %v; largest error: %.1e", heard, worst)
			if !(worst < 1e-3) || heard[true] < c.speechFrames || heard[false] == 0 {
				t.Fail()
			}
		})
	}
}
