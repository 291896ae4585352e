package scene

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/train/corpus"
)

// speech returns talk and pauses at Level. Its reverberation and clipping belong
// to the voice: the engine is to leave them alone.
func (m *Maker) speech(bandwidth float64) []float32 {
	x := make([]float32, span(Length, m.pick(1, m.between(0.9, 1.1), m.between(0.82, 1.25))))
	speaker := &m.speakers[m.IntN(len(m.speakers))]
	at, talked, end := 0, 0, len(x)-rate/4
	if m.chance(0.6) {
		at = m.samples(0.2, 5)
	}
	for at < end-rate/2 {
		turn := m.phrase(speaker, min(m.samples(1, 12), end-at))
		if m.chance(0.13) {
			turn = m.vocalise(turn)
		}
		addAt(x[:end], at, turn, amplitude(2.5*m.NormFloat64())/max(rms(turn), 0.01))
		talked += min(len(turn), end-at)
		at += len(turn) + m.samples(0.05, 1.5)
		if m.chance(0.15) {
			speaker = &m.speakers[m.IntN(len(m.speakers))]
		}
	}
	y := m.colour(x, Length, colouring{
		rippleDB: m.between(0, 4), tiltDB: m.NormFloat64() * 1.2, lowCutHz: m.pick(10, 10, 10, m.logBetween(50, 300)),
		highCutHz: bandwidth, reverb: m.chance(0.2),
	})
	if m.chance(0.04) {
		ceiling := rms(y) * float32(m.between(1.5, 5))
		vec.Clamp(y, y, -ceiling, ceiling)
	}
	vec.Scale(y, y, Level/rms(y)*float32(math.Sqrt(float64(talked)/float64(len(x)))))
	return y
}

const spotLength = rate / 25

// quietest returns the start of the quietest spot in x.
func quietest(x []float32) (at int) {
	least := float32(math.Inf(1))
	for i := 0; i+spotLength <= len(x); i += spotLength / 2 {
		if level := rms(x[i:][:spotLength]); level < least {
			at, least = i, level
		}
	}
	return at
}

func (m *Maker) quietSpot(speaker *corpus.Clip) int {
	start := m.IntN(len(speaker.Samples))
	return start + quietest(speaker.Floats(start, rate))
}

// phrase returns up to n samples of speech, cut between words where it can be.
func (m *Maker) phrase(speaker *corpus.Clip, n int) []float32 {
	x := speaker.Floats(m.quietSpot(speaker), n)
	tail := max(n-rate*2/3, n/2)
	x = x[:min(tail+quietest(x[tail:])+spotLength, n)]
	fade(x, spotLength/4)
	return x
}
