package keep

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestKeepsStretchesAndFadesAroundThem(t *testing.T) {
	const rate, channels, frames = 1000, 2, 2000
	original := slices.Repeat([]float32{1, -1}, frames)
	rapid.Check(t, func(t *rapid.T) {
		stretches := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Stretch {
			from := rapid.Float64Range(0, 2.5).Draw(t, "from")
			return Stretch{from, from + rapid.Float64Range(0.01, 1).Draw(t, "length")}
		}), 1, 3).Draw(t, "stretches")
		whole, pieces := make([]float32, len(original)), make([]float32, len(original))
		Apply(whole, original, 0, rate, channels, stretches)
		cut := rapid.IntRange(0, frames).Draw(t, "cut")
		Apply(pieces[:cut*channels], original, 0, rate, channels, stretches)
		Apply(pieces[cut*channels:], original[cut*channels:], int64(cut), rate, channels, stretches)
		if !slices.Equal(whole, pieces) {
			t.Fatal("the pieces differ from the whole")
		}
		for frame := range frames {
			away := math.Inf(1)
			for _, s := range stretches {
				away = min(away, max(s.From-float64(frame)/rate, float64(frame+1)/rate-s.To))
			}
			x, before := whole[frame*channels], whole[max(frame-1, 0)*channels]
			if away <= 0 && x != 1 || away > FadeSeconds+0.001 && x != 0 || math.Abs(float64(x-before)) > 0.07 || whole[frame*channels+1] != -x {
				t.Fatalf("frame %d, %v s from a stretch, is %v after %v", frame, away, x, before)
			}
		}
	})
}
