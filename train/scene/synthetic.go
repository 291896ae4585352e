package scene

import (
	"math"
	"math/cmplx"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

// knocks makes the clatter of keys, dishes, tools and footsteps: a few objects, struck many times.
func (c *Call) knocks(pitch float64) source {
	objects, ring := make([][]float32, 2+c.IntN(10)), c.logBetween(0.01, 0.9)
	for i := range objects {
		objects[i] = c.strike(ring, pitch)
	}
	gap, unevenness := c.logBetween(0.04, 1.2), c.pick(0.02, 0.5, 1)
	return func(x []float32) {
		for at := c.IntN(c.Rate / 2); at < len(x); at += 1 + int(float64(c.Rate)*gap*math.Exp(unevenness*c.NormFloat64())) {
			addAt(x, at, objects[c.IntN(len(objects))], amplitude(5*unevenness*c.NormFloat64()))
			if c.chance(0.04 * unevenness) {
				at += c.samples(c.Rate, 0.3, 2)
			}
		}
	}
}

// strike returns a burst of noise and the modes that it sets ringing.
func (c *Call) strike(ring, pitch float64) []float32 {
	rate := float64(c.Rate)
	x := make([]float32, int(rate*(ring+0.06)))
	c.white(x)
	level, decay := float32(c.logBetween(0.1, 3)), float32(math.Exp(-1/(rate*c.pick(c.logBetween(0.0005, 0.015), ring/7))))
	for i := range x {
		x[i] *= level
		level = max(level*decay, 1e-6)
	}
	for range c.IntN(12) {
		angle := 2 * math.Pi * min(pitch*c.logBetween(0.4, 4)/rate, c.between(0.3, 0.49))
		addResonance(x, angle, math.Exp(-7/(rate*ring*c.between(0.3, 1))), c.logBetween(0.05, 1))
	}
	return x
}

// addResonance adds a sine of the given size, which turns by angle and falls by decay at each sample.
func addResonance(x []float32, angle, decay, size float64) {
	z, turn := complex(size, 0), cmplx.Rect(decay, angle)
	for i := range x {
		x[i] += float32(imag(z))
		z *= turn
	}
}

// creaks makes hinges, chairs and animals' calls: runs of pulses through fewer resonances than a vowel has.
func (c *Call) creaks() source {
	rate, pitch, length, gap := float64(c.Rate), c.logBetween(50, 1100), c.logBetween(0.05, 0.6), c.logBetween(0.08, 1.5)
	pulse, hz, roughness := make([]float32, c.Rate/50), c.logBetween(400, 2500), c.logBetween(0.005, 0.2)
	for size := 1.0; hz < 7000; hz *= c.logBetween(2.5, 12) {
		addResonance(pulse, 2*math.Pi*hz/rate, math.Exp(-math.Pi*c.logBetween(90, 500)/rate), size)
		size *= c.logBetween(0.05, 1.5)
	}
	return func(x []float32) {
		for at := c.IntN(c.Rate / 2); at < len(x); at += int(rate * gap * math.Exp(0.8*c.NormFloat64())) {
			run := make([]float32, c.Rate/40+int(rate*min(length*math.Exp(0.6*c.NormFloat64()), 2)))
			period, glide, arch := rate/pitch*math.Exp(0.2*c.NormFloat64()), 0.3*c.NormFloat64(), 0.2*c.NormFloat64()
			for t := 0.0; t < float64(len(run)); {
				place(run, t+float64(len(pulse)/2), pulse, float32(1+2*roughness*c.NormFloat64()), 0, 0)
				part := t / float64(len(run))
				t += period * math.Exp(glide*part+arch*math.Sin(math.Pi*part)+roughness*c.NormFloat64())
			}
			fade(run, int(float64(len(run))*c.between(0.05, 0.5)))
			addAt(x, at, run, amplitude(5*c.NormFloat64())/rms(run))
			at += len(run)
		}
	}
}

// cycleSize is the number of samples in one cycle of a stored wave.
const cycleSize = 4096

var sine = func() (cycle [cycleSize]float32) {
	for i := range cycle {
		cycle[i] = float32(math.Sin(2 * math.Pi * float64(i) / cycleSize))
	}
	return cycle
}()

func addHarmonic(cycle *[cycleSize]float32, number int, size float32, phase int) {
	for i := range cycle {
		cycle[i] += size * sine[(number*i+phase)%cycleSize]
	}
}

// oscillate adds a wave to x. It asks for the frequency, in cycles a sample, now and then.
func oscillate(x []float32, cycle *[cycleSize]float32, frequency func(at int) float64) {
	var phase, step uint32
	for i := range x {
		if i%32 == 0 {
			step = uint32(min(max(frequency(i), 0), 0.499) * (1 << 32))
		}
		phase += step
		x[i] += cycle[phase/(1<<32/cycleSize)]
	}
}

// machine makes fans, motors and mains hum: rushing air, and the harmonics of a nearly steady speed.
func (c *Call) machine() source {
	type motor struct {
		cycle                   [cycleSize]float32
		frequency, unsteadiness float64
	}
	motors := make([]motor, c.IntN(3))
	for i := range motors {
		m := &motors[i]
		m.frequency = c.pick(50, 60, c.logBetween(20, 400), c.logBetween(100, 4000)) / float64(c.Rate)
		m.unsteadiness = c.logBetween(4e-6, 8e-4)
		for h := 1; float64(h)*m.frequency < 0.47 && h < 40; h++ {
			addHarmonic(&m.cycle, h, float32(math.Exp(1.2*c.NormFloat64())/math.Sqrt(float64(h))), c.IntN(cycleSize))
		}
		vec.Scale(m.cycle[:], m.cycle[:], amplitude(c.between(-15, 10))/rms(m.cycle[:]))
	}
	step, unsteadyDB := c.samples(c.Rate, 0.02, 2), c.pick(0, 0, c.between(1, 6))
	return func(x []float32) {
		c.white(x)
		c.wander(x, step, unsteadyDB)
		for i := range motors {
			m, drift := &motors[i], 0.0
			oscillate(x, &m.cycle, func(int) float64 {
				drift = 0.999*drift + m.unsteadiness*c.NormFloat64()
				return m.frequency * (1 + drift)
			})
		}
	}
}

// whine makes a coil's whistle, a siren or a beeper.
func (c *Call) whine(hz float64) source {
	rate := float64(c.Rate)
	sweep, speed, beeps := c.pick(0, c.logBetween(0.002, 0.2)), c.logBetween(0.3, 12)/rate, c.chance(0.3)
	return func(x []float32) {
		phase := c.between(0, 2*math.Pi)
		oscillate(x, &sine, func(at int) float64 { return hz / rate * (1 + sweep*math.Sin(speed*float64(at)+phase)) })
		if beeps {
			c.chop(x)
		}
	}
}

// bursts makes the hiss of a spray or a shaker.
func (c *Call) bursts() source {
	return func(x []float32) {
		c.white(x)
		c.chop(x)
	}
}

// chop switches x on and off.
func (c *Call) chop(x []float32) {
	on, off := c.samples(c.Rate, 0.02, 0.6), c.samples(c.Rate, 0.04, 0.8)
	for ; len(x) > 0; x = x[min(on+off, len(x)):] {
		fade(x[:min(on, len(x))], c.Rate/500)
		clear(x[min(on, len(x)):min(on+off, len(x))])
	}
}
