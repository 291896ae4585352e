package scene

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

// A colouring is what a room and a microphone do to a sound.
type colouring struct {
	rippleDB  float64 // the size of the random equalisation
	tiltDB    float64 // for each octave
	lowCutHz  float64
	highCutHz float64
	reverb    bool
}

func (m *Maker) fft(n int) *vec.FFT {
	if m.ffts[n] == nil {
		m.ffts[n] = vec.NewFFT(n)
	}
	return m.ffts[n]
}

// spectrum returns the DFT of x padded to size, in slices of at least the given length.
func (m *Maker) spectrum(x []float32, size, bins int) (re, im []float32) {
	padded := make([]float32, size)
	copy(padded, x)
	re, im = make([]float32, max(bins, size/2+1)), make([]float32, max(bins, size/2+1))
	m.fft(size).Forward(re, im, padded)
	return re, im
}

// span returns how many samples, played at about the given speed, colour turns into n.
func span(n int, speed float64) int { return vec.FFTSize(int(float64(vec.FFTSize(n))*speed) - n/200) }

// colour stretches x, whose length comes from span, to n samples and filters it, at any level.
func (m *Maker) colour(x []float32, n int, c colouring) []float32 {
	size := vec.FFTSize(n)
	bins := size/2 + 1
	re, im := m.spectrum(x, len(x), bins)
	re, im = re[:bins], im[:bins]

	var waves [4]struct{ size, phase float64 }
	for i := range waves {
		waves[i].size, waves[i].phase = c.rippleDB*m.NormFloat64()/2, m.between(0, 2*math.Pi)
	}
	for from := 0; from < bins; {
		to := min(from+8+from/100, bins)
		hz := float64(from+to) / 2 * rate / float64(size)
		octave := math.Log2((hz + 100) / 1000)
		dB := c.tiltDB * octave
		for i, w := range waves {
			dB += w.size * math.Sin(0.8*float64(i+1)*octave+w.phase)
		}
		gain := amplitude(dB-max(hz-c.highCutHz, 0)/3) / float32(math.Hypot(1, c.lowCutHz*c.lowCutHz/(hz*hz)))
		if gain /= float32(size); gain < 1e-12 {
			gain = 0
		}
		vec.Scale(re[from:to], re[from:], gain)
		vec.Scale(im[from:to], im[from:], gain)
		from = to
	}
	if c.reverb {
		roomRe, roomIm := m.spectrum(m.impulseResponse(), size, bins)
		for i := range re {
			re[i], im[i] = re[i]*roomRe[i]-im[i]*roomIm[i], re[i]*roomIm[i]+im[i]*roomRe[i]
		}
	}
	y := make([]float32, size)
	m.fft(size).Inverse(y, re, im)
	return y[:n]
}

// impulseResponse returns a direct sound and a decaying, darkening tail.
func (m *Maker) impulseResponse() []float32 {
	h := make([]float32, m.samples(0.12, 0.8))
	level, decay, last := 1.0, math.Pow(1e-3, 1/float64(len(h))), 0.0
	for i := m.samples(0.002, 0.012); i < len(h); i++ {
		last += (m.NormFloat64() - last) * (1 - 0.8*float64(i)/float64(len(h)))
		h[i], level = float32(last*level), level*decay
	}
	vec.Scale(h, h, amplitude(m.between(-22, -2))/float32(math.Sqrt(float64(vec.Dot(h, h)))))
	h[0] = 1
	return h
}

// wander multiplies x by a level that moves at random, by about dB in each stretch of step samples.
func (m *Maker) wander(x []float32, step int, dB float64) {
	level := amplitude(dB * m.NormFloat64())
	for ; len(x) > 0; x = x[min(step, len(x)):] {
		slope := (amplitude(dB*m.NormFloat64()) - level) / float32(step)
		for i := range x[:min(step, len(x))] {
			x[i] *= level
			level += slope
		}
	}
}
