package scene

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/train/corpus"
)

// A colouring is what a room and a microphone do to a sound.
type colouring struct {
	speed               float64
	ripples             [4]struct{ dB, phase float64 }
	brightDB            float64 // added above 8 kHz, where home microphones and MP3 leave less than good ones do
	tiltDB              float64 // for each octave
	lowCutHz, highCutHz float64
	stopHz              float64   // below which nothing passes
	room                []float32 // an impulse response at the call's rate, or nil
}

// equalised returns a colouring with a random equalisation of about the given size.
func (c *Call) equalised(rippleDB, tiltDB float64) colouring {
	k := colouring{speed: 1, tiltDB: tiltDB * c.NormFloat64(), highCutHz: c.bandwidth}
	for i := range k.ripples {
		k.ripples[i].dB, k.ripples[i].phase = rippleDB*c.NormFloat64()/2, c.between(0, 2*math.Pi)
	}
	return k
}

// takeSeconds is the length of a coloured sound: a Scene, and time for reverberation to die before it wraps.
const takeSeconds = Seconds + 1

// blank returns as much silence at a rate as colour turns into a Scene.
func (k *colouring) blank(rate int) []float32 {
	return make([]float32, vec.FFTSize(int(0.995*takeSeconds*float64(rate)*k.speed)))
}

// colour stretches a filled blank to a Scene's length at the given rate, and filters it.
func (c *Call) colour(x []float32, k *colouring, rate int) []float32 {
	size := takeSeconds * rate
	bins := size/2 + 1
	re, im := c.stretcher.Spectrum(x, len(x), bins)
	for from := 0; from < bins; {
		to := min(from+8+from/100, bins)
		hz := float64(from+to) / 2 / takeSeconds
		octave := math.Log2((min(hz, 10000) + 100) / 1000)
		dB := k.tiltDB*octave + k.brightDB*min(max(hz-6000, 0)/3000, 1)
		for i, r := range k.ripples {
			dB += r.dB * math.Sin(0.8*float64(i+1)*octave+r.phase)
		}
		gain := amplitude(max(dB-max(hz-k.highCutHz, k.stopHz-hz, 0)/3, -140)) / float32(math.Hypot(1, k.lowCutHz*k.lowCutHz/(hz*hz)))
		vec.Scale(re[from:to], re[from:], gain)
		vec.Scale(im[from:to], im[from:], gain)
		from = to
	}
	if k.room != nil {
		roomRe, roomIm := c.stretcher.Spectrum(k.room, takeSeconds*c.Rate, bins)
		scale := float32(takeSeconds*c.Rate) / 2
		for i := range re {
			re[i], im[i] = scale*(re[i]*roomRe[i]-im[i]*roomIm[i]), scale*(re[i]*roomIm[i]+im[i]*roomRe[i])
		}
	}
	return c.stretcher.Sound(re, im)[:Seconds*rate]
}

// room returns an impulse response of energy 1: a direct sound, and a real or made tail that is
// tailDB stronger.
func (c *Call) room(tailDB float64) []float32 {
	h := c.madeTail(c.logBetween(0.15, 1.1))
	if c.chance(0.5) {
		h = c.realTail()
	}
	vec.Scale(h, h, amplitude(tailDB)/(rms(h)*float32(math.Sqrt(float64(len(h))))))
	h[0] = 1
	vec.Scale(h, h, 1/float32(math.Sqrt(float64(vec.Dot(h, h)))))
	return h
}

// madeTail falls by 60 dB in the given time, and may darken as it does.
func (c *Call) madeTail(seconds float64) []float32 {
	h := make([]float32, int(seconds*float64(c.Rate)))
	c.white(h)
	level, decay := float32(1), float32(math.Pow(1e-3, 1/float64(len(h))))
	last, darkening := float32(0), float32(c.between(0, 0.9))/float32(len(h))
	for i := range h {
		last += (h[i] - last) * (1 - darkening*float32(i))
		h[i], level = last*level, level*decay
	}
	clear(h[:c.samples(c.Rate, 0.001, 0.012)])
	return h
}

func (c *Call) realTail() []float32 {
	x := c.clip(c.draw(c.rooms).Clips).Read(0, corpus.WideRate)
	step := corpus.WideRate / c.Rate
	x = x[loudestSample(x):]
	h := make([]float32, len(x)/step+c.Rate/100)
	decay, level := float32(math.Pow(1e-3, 1/float64(c.samples(corpus.WideRate, 0.4, 3)))), float32(1) // many are halls
	for i := corpus.WideRate / 500; i < len(x); i++ {
		h[i/step] += x[i] * level
		level *= decay
	}
	return h
}

func loudestSample(x []float32) (at int) {
	for i, v := range x {
		if v*v > x[at]*x[at] {
			at = i
		}
	}
	return at
}

// Resampled returns a Scene's samples at another rate, which is a multiple of 4 kHz.
func (m *Maker) Resampled(x []float32, rate int) []float32 {
	if len(x) == Seconds*rate {
		return x
	}
	return m.stretcher.Sound(m.stretcher.Spectrum(x, len(x), Seconds*rate/2+1))
}
