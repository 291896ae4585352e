package noise_test

import (
	"math"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/noise"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const bands, hop = 32, 0.01

// tone returns a spectrum that is loud in one band.
func tone(band int) []float32 {
	s := make([]float32, bands)
	vec.Fill(s, 0.001)
	s[band] = 1
	return s
}

func hear(l *noise.Learner, spectrum []float32, speech bool, frames int) {
	for range frames {
		l.Observe(spectrum, speech)
	}
}

func TestLearnerLeavesOutSpeechAndItsSoftEnds(t *testing.T) {
	l := noise.NewLearner(bands, 4, hop)
	hear(l, tone(1), false, 100)
	hear(l, tone(9), false, 10)
	hear(l, tone(9), true, 50)
	hear(l, tone(9), false, 10)
	hear(l, tone(1), false, 100)
	if mean := l.Mean(); math.Abs(float64(mean[1])-1) > 1e-3 || mean[9] > 0.002 || len(l.Atoms()) != bands {
		t.Errorf("mean %v, atoms %v", mean, l.Atoms())
	}
}

func TestLearnerFollowsANewNoiseAndRemembersTheOld(t *testing.T) {
	l := noise.NewLearner(bands, 4, hop)
	hear(l, tone(1), false, 200)
	hear(l, tone(5), false, 500)
	if mean := l.Mean(); mean[1] > 0.1 || mean[5] < 0.9 {
		t.Errorf("mean %v", mean)
	}
	if atoms := l.Atoms(); len(atoms) != 2*bands || atoms[1] < 0.9 || atoms[bands+5] < 0.9 {
		t.Errorf("atoms %v", atoms)
	}
}

func TestFullLearnerGivesUpItsRarestAtom(t *testing.T) {
	l := noise.NewLearner(bands, 2, hop)
	hear(l, tone(1), false, 100)
	hear(l, tone(2), false, 2)
	hear(l, tone(3), false, 100)
	if atoms := l.Atoms(); atoms[1] < 0.9 || atoms[bands+3] < 0.9 {
		t.Errorf("atoms %v", atoms)
	}
}

func TestLearnerRecoversWhenAllIsCalledSpeech(t *testing.T) {
	l, floor := noise.NewLearner(bands, 4, hop), noise.NewFloor(bands, hop)
	for frame := range 800 {
		spectrum, speech := tone(1), frame >= 200
		if speech {
			spectrum = tone(5)
		}
		l.Observe(spectrum, speech)
		l.Raise(floor.Follow(spectrum))
	}
	if mean, atoms := l.Mean(), l.Atoms(); mean[5] < 0.9 || len(atoms) != 2*bands || atoms[bands+5] < 0.9 {
		t.Errorf("mean %v, atoms %v", mean, atoms)
	}
}
