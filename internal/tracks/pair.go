package tracks

import "math"

const (
	// A voice's agreement is about 0 in unrelated channels, and 1.5 in copies. Spaced
	// microphones far from the talker in a live room give about 0.2.
	chance = 0.1
	// Evidence is agreement above chance, summed over the seconds of speech. Its bounds
	// make channels quick to part, and slow to join again.
	enough, mostFor, mostAgainst = 0.03, 0.08, 3.0

	// A voice has only spilt into a channel if its power there is this much lower (14 dB)
	// and the channel has this much more noise (4 dB). That counts as an agreement of spilt.
	spillRatio, noisierRatio, spilt = 25, 2.5, -1

	// Until a voice decides, channels are together from when all their sound agrees
	// by copyAbove, to when it agrees by less than copyBelow.
	copyAbove, copyBelow = 0.8, 0.4

	levelSeconds = 0.5
)

// A pair weighs the evidence on two channels.
type pair struct {
	together, decided bool
	evidence          float32
	voice, noise      levels
}

// levels follows a power in each of two channels.
type levels struct{ a, b float32 }

func (l *levels) follow(a, b, seconds float32) {
	l.a += (a - l.a) * seconds / levelSeconds
	l.b += (b - l.b) * seconds / levelSeconds
}

// hearSound takes how alike all bins turn. In the first frame, that is −1 for opposite polarities.
func (p *pair) hearSound(agreement float32) {
	size := math.Abs(float64(agreement))
	p.together = size > copyAbove || p.together && size > copyBelow
}

func (p *pair) hearVoice(agreement, seconds float32) {
	mostlyA, mostlyB := p.voice.a > spillRatio*p.voice.b, p.voice.b > spillRatio*p.voice.a
	switch {
	case mostlyA && p.noise.b > noisierRatio*p.noise.a, mostlyB && p.noise.a > noisierRatio*p.noise.b:
		agreement = spilt
	case (mostlyA || mostlyB) && p.evidence < -mostAgainst/10:
		return // the other talker's spill is no reason to join them
	}
	p.evidence = min(max(p.evidence+(agreement-chance)*seconds, -mostAgainst), mostFor)
	if p.evidence > enough || p.evidence < -enough {
		p.together, p.decided = p.evidence > 0, true
	}
}
