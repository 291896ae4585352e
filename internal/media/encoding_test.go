package media

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestIntegersRoundAndSaturate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := rapid.SampledFrom([]Encoding{Uint8, Int16, Int24, Int32}).Draw(t, "encoding")
		x := rapid.OneOf(rapid.Float32(), rapid.Float32Range(-1.1, 1.1)).Draw(t, "sample")
		raw, back := make([]byte, e.Width()), make([]float32, 1)
		e.Encode(raw, []float32{x})
		e.Decode(back, raw)
		step := 2 / float64(int64(1)<<(8*e.Width()))
		if miss := float64(back[0]) - min(max(float64(x), -1), 1-step); max(miss, -miss) > max(step/2, 1e-9) {
			t.Fatalf("%v came back as %v", x, back[0])
		}
	})
}

func TestG711ComesBackWithinAStep(t *testing.T) {
	for _, e := range []Encoding{ALaw, MuLaw} {
		raw, back, again := make([]byte, 1), make([]float32, 1), make([]float32, 1)
		for level := -1 << 15; level <= 1<<15; level++ {
			x := float32(level) / (1 << 15)
			e.Encode(raw, []float32{x})
			e.Decode(back, raw)
			e.Encode(raw, back)
			e.Decode(again, raw)
			if math.Abs(float64(back[0]-x)) > (math.Abs(float64(x))+1.0/128)/32 || again[0] != back[0] {
				t.Fatalf("encoding %d: %v came back as %v, and then as %v", e, x, back[0], again[0])
			}
		}
	}
}

func TestWAVHeaderReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		format := Format{
			SampleRate: rapid.IntRange(8000, 192000).Draw(t, "rate"), Channels: rapid.IntRange(1, 64).Draw(t, "channels"),
			Encoding: Encoding(rapid.IntRange(0, int(MuLaw)).Draw(t, "encoding")),
		}
		frames := rapid.IntRange(1, 500).Draw(t, "frames")
		size := int64(frames) * format.FrameBytes()
		h, _ := read(append(WAVHeader{Format: format}.Bytes(size), make([]byte, size)...))
		if h.Format != format || h.CutShort || h.Unfinished || math.Round(h.Seconds*float64(h.SampleRate)) != float64(frames) {
			t.Fatalf("%+v", h)
		}
	})
}
