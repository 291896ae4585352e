package stft

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

// VoiceTopHz is the highest frequency that VoiceEdges covers.
const VoiceTopHz = 8000

// VoiceEdges returns the edges of count bands for speech. The first single
// bands are each one bin of a window of the given length, so that they resolve
// harmonics. The rest widen steadily up to VoiceTopHz.
func VoiceEdges(windowSeconds float64, single, count int) []float64 {
	edges := make([]float64, count+1)
	growth := (VoiceTopHz*windowSeconds + 1) / float64(single)
	for i := range edges {
		bin := float64(i)
		if i > single {
			bin = math.Round(float64(single) * math.Pow(growth, float64(i-single)/float64(count-single)))
		}
		edges[i] = (bin - 0.5) / windowSeconds
	}
	return edges
}

// SpreadGains gives each bin its band's gain. Bins above the bands take the
// share of the magnitude that is kept in the top two fifths of the range.
func (b *Bands) SpreadGains(dst, gains, magnitudes []float32) {
	b.Spread(dst, gains)
	from := b.End * 3 / 5
	vec.Fill(dst[b.End:], vec.Dot(dst[from:b.End], magnitudes[from:])/(vec.Sum(magnitudes[from:b.End])+1e-20))
}
