package scene

import "math"

// play returns n samples of the note, moved by some semitones.
func (in Instrument) play(n int, semitones float64, decay float32) []float32 {
	x := make([]float32, n)
	at, step, level := 0.0, in.rate/rate*math.Exp2(semitones/12), float32(1)
	loop := in.loopTo - in.loopFrom
	loops := in.loopFrom > 16 && loop > 32 && in.loopTo+2 < len(in.wave)
	for i := range x {
		if loops && at >= float64(in.loopTo) {
			at -= float64(loop)
		}
		j := int(at)
		if j+2 >= len(in.wave) {
			break
		}
		late := float32(at - float64(j))
		x[i] = level * (float32(in.wave[j])*(1-late) + float32(in.wave[j+1]) + float32(in.wave[j+2])*late)
		at, level = at+step, level*decay
	}
	for i, tail := 0, min(n/4, rate/20); i < tail; i++ {
		x[n-1-i] *= float32(i) / float32(tail)
	}
	return x
}

// music has a few instruments play random notes and chords of one scale, in time.
func (m *Maker) music(x []float32) {
	beat := m.samples(0.11, 0.4)
	for range 1 + m.IntN(4) {
		in, part := m.instruments[m.IntN(len(m.instruments))], make([]float32, len(x))
		beats := 1 << m.IntN(4)
		length := int(float64(beat*beats) * m.logBetween(0.7, 3))
		decay := float32(math.Exp(-m.pick(0, m.between(1, 4)) / float64(length)))
		notes := make([][]float32, 3+m.IntN(8))
		for i := range notes {
			notes[i] = in.play(length, m.pick(-12, -10, -8, -7, -5, -3, -1, 0, 2, 4, 5, 7), decay)
		}
		voices := int(m.pick(1, 1, 2, 3))
		for at := 0; at < len(x); at += beat * beats {
			for range voices {
				if m.chance(0.85) {
					addAt(part, at+m.IntN(200), notes[m.IntN(len(notes))], amplitude(3*m.NormFloat64()))
				}
			}
		}
		addAt(x, 0, part, amplitude(m.between(-10, 0))/rms(part))
	}
}
