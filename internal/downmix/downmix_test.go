package downmix

import (
	"math"
	"testing"
)

const rate, frames = 48000, 128

// mixed mixes a constant value on each channel, and returns the last output sample.
func mixed(m *Mixer, seconds float64, values ...float32) float64 {
	planes := make([]float32, frames*len(values))
	for range int(seconds*rate/frames) + 1 {
		for i := range planes {
			planes[i] = values[i/frames]
		}
		m.Mix(planes, len(values))
	}
	return float64(planes[frames-1])
}

func TestVoiceKeepsItsLevel(t *testing.T) {
	for _, values := range [][]float32{
		{1}, {1, 1}, {1, 0}, {0, 1}, {1e-3, 1}, {0, 0, 1}, {0, 0, 0, 0, 0, 1, 1, 0}, {float32(math.NaN()), 1},
		{1, -1}, {0, 1, -1}, {1, -1, 1, -1},
	} {
		if got := mixed(New(rate, frames), 0, values...); !(math.Abs(got-1) < 0.01) {
			t.Errorf("%v mixes to %v, want 1", values, got)
		}
	}
}

func TestBumpOnOneChannelNeverSilencesAnother(t *testing.T) {
	m := New(rate, frames)
	mixed(m, 0, 1, 0)
	if got := mixed(m, 1, 0, 0.001); got < 0.0005 {
		t.Errorf("the quiet channel comes out at %v, want about 0.001", got)
	}
}

func TestGainGlides(t *testing.T) {
	m := New(rate, frames)
	mixed(m, 1, 1, 0)
	if first, last := mixed(m, 0, 1, 1), mixed(m, 2, 1, 1); first < 1.98 || last > 1.01 {
		t.Errorf("a second channel comes in at %v and settles at %v, want 2 and 1", first, last)
	}
}

func TestChannelThatTurnsOverIsFollowed(t *testing.T) {
	m := New(rate, frames)
	mixed(m, 1, 1, 1)
	if reversed, restored := mixed(m, 2, 1, -1), mixed(m, 2, 1, 1); reversed < 0.99 || restored < 0.99 {
		t.Errorf("got %v reversed and %v restored, want 1", reversed, restored)
	}
}

func TestMixDoesNotAllocate(t *testing.T) {
	m, planes := New(rate, frames), make([]float32, 2*frames)
	if n := testing.AllocsPerRun(10, func() { m.Mix(planes, 2) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
