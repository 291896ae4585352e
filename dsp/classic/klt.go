package classic

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/engine"
)

// The parameters of Hu and Loizou (2003).
const (
	vectorSeconds = 0.004
	// A frame is this many vectors long: 32 ms. Both overlap by half.
	frameVectors = 8
	tapers       = 16
	mostMu       = 5
	// A frame with less than this times the noise's power updates the noise.
	pauseRatio  = 1.2
	noiseMemory = 0.98
)

// KLT is the generalised subspace method for coloured noise (Hu and Loizou, 2003),
// with the time-domain constraint. It is a dsp.Clip.
//
// Its cost grows with the cube of the rate, so sound above 16 kHz is cut into
// slices of at most 8 kHz, and each is cleaned by itself.
func KLT(samples []float32, sampleRate, channels int, profile *dsp.Profile) ([]float32, error) {
	p := (*engine.Profile)(profile)
	channels, err := engine.CheckClip(samples, sampleRate, channels, p)
	if err != nil {
		return nil, err
	}
	return bySlices(samples, sampleRate, channels, func(tracks [][]float32, lowHz, rate float64) {
		newSubspace(p, lowHz, rate).clean(tracks)
	}), nil
}

// A subspace cleans one slice. Covariance matrices are Toeplitz, and are kept as their first rows.
type subspace struct {
	order        int
	noisy, noise []float64
	// lagWindows[k][i] weighs the product of a frame's samples i and i+k.
	lagWindows [][]float64
	filter     *subspaceFilter
}

func newSubspace(p *engine.Profile, lowHz, rate float64) *subspace {
	order := 2 * int(math.Round(vectorSeconds*rate/2))
	s := &subspace{order: order, noisy: make([]float64, order), noise: covariance(p, lowHz, rate, order), filter: newSubspaceFilter(order)}
	n := frameVectors * order
	for lag := range order {
		s.lagWindows = append(s.lagWindows, make([]float64, n-lag))
	}
	taper := make([]float64, n)
	for m := 1; m <= tapers; m++ {
		for i := range taper {
			taper[i] = math.Sin(math.Pi*float64(m*(i+1))/float64(n+1)) * math.Sqrt(2/float64((n+1)*tapers))
		}
		for lag, window := range s.lagWindows {
			for i := range window {
				window[i] += taper[i] * taper[i+lag]
			}
		}
	}
	return s
}

// covariance turns the profile's mean power, from lowHz up, into the autocorrelation at a slice's rate.
func covariance(p *engine.Profile, lowHz, rate float64, order int) []float64 {
	const points, unitRate = 512, 16000
	edges, magnitudes := floats.Span(make([]float64, points+1), lowHz, lowHz+rate/2), make([]float32, points)
	p.Resampler(edges, 0).Resample(magnitudes, &p.Mean)
	row := make([]float64, order)
	for lag := range row {
		for i, m := range magnitudes {
			row[lag] += float64(m) * float64(m) * math.Cos(math.Pi*(float64(i)+0.5)*float64(lag)/points) / points * rate / unitRate
		}
	}
	return row
}

// clean works in place, with one filter for all tracks.
func (s *subspace) clean(tracks [][]float32) {
	n, length := frameVectors*s.order, len(tracks[0])
	frames, sums := make([][]float64, len(tracks)), make([][]float64, len(tracks))
	for c := range tracks {
		frames[c], sums[c] = make([]float64, n), make([]float64, n)
	}
	vectorWindow, frameWindow := hamming(s.order), hamming(n)
	vector, cleaned := make([]float64, s.order), make([]float64, n)
	for start := -n / 2; start < length; start += n / 2 {
		for c, track := range tracks {
			copy(frames[c], frames[c][n/2:])
			clear(frames[c][n/2:])
			for i, v := range track[min(start+n/2, length):min(start+n, length)] {
				frames[c][n/2+i] = float64(v)
			}
		}
		s.estimate(frames)
		s.filter.design(s.noisy, s.noise)
		for c, frame := range frames {
			clear(cleaned)
			for at := 0; at+s.order <= n; at += s.order / 2 {
				s.filter.apply(vector, frame[at:][:s.order])
				floats.Add(cleaned[at:][:s.order], floats.MulTo(vector, vector, vectorWindow))
			}
			floats.Add(sums[c], floats.MulTo(cleaned, cleaned, frameWindow))
			for i := max(start, 0); i < min(start+n/2, length); i++ {
				tracks[c][i] = float32(sums[c][i-start])
			}
			clear(sums[c][copy(sums[c], sums[c][n/2:]):])
		}
	}
}

// estimate finds the frame's covariance with sine tapers, and follows the noise in pauses.
func (s *subspace) estimate(frames [][]float64) {
	clear(s.noisy)
	for _, x := range frames {
		for lag, window := range s.lagWindows {
			var sum float64
			for i, w := range window {
				sum += w * x[i] * x[i+lag]
			}
			s.noisy[lag] += sum / float64(len(frames))
		}
	}
	if s.noisy[0] > leastPower && s.noisy[0] <= pauseRatio*s.noise[0] {
		floats.Scale(noiseMemory, s.noise)
		floats.AddScaled(s.noise, 1-noiseMemory, s.noisy)
	}
}

// hamming returns a window whose halves add up to 1.
func hamming(n int) []float64 {
	w := make([]float64, n)
	for i := range w {
		w[i] = (0.54 - 0.46*math.Cos(2*math.Pi*(float64(i)+0.5)/float64(n))) / 1.08
	}
	return w
}
