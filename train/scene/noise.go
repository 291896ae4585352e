package scene

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

const noiseLength = captureLength + Length

// noise returns one kind of noise for a capture and a scene, with a mean power of 1.
func (m *Maker) noise(bandwidth float64) []float32 {
	c := colouring{
		rippleDB: m.between(0, 7), tiltDB: m.NormFloat64() * 1.5, lowCutHz: m.pick(10, 40, m.logBetween(40, 400)),
		highCutHz: bandwidth, reverb: m.chance(0.25),
	}
	if m.chance(0.15) { // rumble, as in a vehicle or through a wall
		c.tiltDB -= m.between(2, 6)
	}
	x := make([]float32, span(noiseLength, 1))
	switch p := m.Float64(); {
	case p < 0.54:
		x = m.recorded(span(noiseLength, m.pick(1, m.between(0.8, 1.25), m.logBetween(0.65, 1.6))))
	case p < 0.66:
		x = make([]float32, span(noiseLength, m.between(0.9, 1.15)))
		m.babble(x)
		c.reverb, c.rippleDB = m.chance(0.6), c.rippleDB/2
	case p < 0.74:
		track := &m.tracks[m.IntN(len(m.tracks))]
		x = track.Floats(m.IntN(len(track.Samples)), span(noiseLength, m.logBetween(0.75, 1.5)))
	case p < 0.83:
		m.music(x)
	case p < 0.92:
		m.knocks(x)
		c.reverb = m.chance(0.5)
	default:
		m.machine(x)
		c.tiltDB -= m.between(0, 5)
	}
	y := m.colour(x, noiseLength, c)
	vec.Scale(y, y, 1/rms(y))
	if m.chance(0.4) { // the hiss of the room or the microphone, under the rest
		floor := amplitude(m.between(-40, -15))
		hiss := make([]float32, span(noiseLength, 1))
		m.white(hiss)
		hiss = m.colour(hiss, noiseLength, colouring{rippleDB: 3, tiltDB: m.between(-7, 0), lowCutHz: 20, highCutHz: bandwidth})
		vec.Mix(y, y, hiss, 1, floor/rms(hiss))
	}
	return y
}

func (m *Maker) white(x []float32) {
	for i := range x {
		r := m.Uint64()
		x[i] = float32(int(int16(r))+int(int16(r>>16))+int(int16(r>>32))) / 32768
	}
}

// recorded joins stretches of one kind of noise. Kinds with several clips come up more often.
func (m *Maker) recorded(n int) []float32 {
	clips := m.noises[m.IntN(len(m.noises))]
	for range 2 {
		if other := m.noises[m.IntN(len(m.noises))]; len(other) > len(clips) && m.chance(0.6) {
			clips = other
		}
	}
	x := make([]float32, n)
	clip := &clips[m.IntN(len(clips))]
	for at := 0; at < n; {
		part := clip.Floats(0, min(len(clip.Samples), n))
		if len(part) >= 3*rate {
			part = clip.Floats(m.IntN(len(clip.Samples)), len(part))
			fade(part, rate/100)
		}
		addAt(x, at, part, 1/max(rms(part), 1e-4))
		if len(part) < 3*rate { // one bark, step or slam
			at += m.samples(0.01, 1)
		}
		if at += max(len(part)-rate/100, rate/10); m.chance(0.5) {
			clip = &clips[m.IntN(len(clips))]
		}
	}
	if m.chance(0.2) {
		m.wander(x, m.samples(0.1, 3), m.between(1, 5))
	}
	return x
}

func (m *Maker) babble(x []float32) {
	for range int(m.logBetween(4, 20)) {
		speaker := &m.speakers[m.IntN(len(m.speakers))]
		talk := speaker.Floats(m.IntN(len(speaker.Samples)), len(x))
		addAt(x, 0, talk, amplitude(m.between(-5, 0))/rms(talk))
	}
}

// knocks makes the clatter of keys, dishes, tools and footsteps: a few objects, struck many times.
func (m *Maker) knocks(x []float32) {
	objects := make([][]float32, 2+m.IntN(10))
	ring, pitch := m.logBetween(0.01, 0.5), m.logBetween(200, 4000)
	for i := range objects {
		objects[i] = m.strike(ring, pitch)
	}
	gap, unevenness := m.logBetween(0.04, 0.8), m.pick(0.02, 0.5, 1)
	for at := 0; at < len(x); at += 1 + int(rate*gap*math.Exp(unevenness*m.NormFloat64())) {
		addAt(x, at, objects[m.IntN(len(objects))], amplitude(8*unevenness*m.NormFloat64()/1.5))
		if m.chance(0.04 * unevenness) {
			at += m.samples(0.3, 2)
		}
	}
}

// strike returns a burst of noise and the modes that it sets ringing.
func (m *Maker) strike(ring, pitch float64) []float32 {
	x := make([]float32, int(rate*(ring+0.06)))
	m.white(x)
	level, decay := float32(m.logBetween(0.1, 3)), float32(math.Exp(-1/(rate*m.logBetween(0.001, 0.015))))
	for i := range x {
		x[i] *= level
		level = max(level*decay, 1e-6)
	}
	for range m.IntN(12) {
		sin, cos := math.Sincos(2 * math.Pi * min(pitch*m.logBetween(0.4, 4), m.between(6000, 7900)) / rate)
		turn := complex(cos, sin) * complex(math.Exp(-7/(rate*ring*m.between(0.3, 1))), 0)
		z := complex(m.logBetween(0.05, 1), 0)
		for i := range x {
			x[i] += float32(imag(z))
			z *= turn
		}
	}
	return x
}

// machine makes fans, motors and mains hum: rushing air, and the harmonics of a nearly steady speed.
func (m *Maker) machine(x []float32) {
	m.white(x)
	if m.chance(0.3) {
		m.wander(x, m.samples(0.02, 2), m.between(1, 6))
	}
	for range m.IntN(3) {
		hz := m.pick(50, 60, m.logBetween(20, 400), m.logBetween(100, 4000))
		cycle := make([]float32, 1024)
		for h := 1.0; h*hz < 7500 && h < 40; h++ {
			size, phase := math.Exp(1.2*m.NormFloat64())/math.Sqrt(h), m.between(0, 2*math.Pi)
			for i := range cycle {
				cycle[i] += float32(size * math.Sin(2*math.Pi*h*float64(i)/1024+phase))
			}
		}
		vec.Scale(cycle, cycle, amplitude(m.between(-15, 10))/rms(cycle))
		phase, drift, unsteadiness := 0.0, 0.0, m.logBetween(1e-5, 2e-3)
		for i := range x {
			if i%160 == 0 {
				drift = 0.995*drift + unsteadiness*m.NormFloat64()
			}
			phase += 1024 * hz * (1 + drift) / rate
			x[i] += cycle[int(phase)&1023]
		}
	}
}
