package learn

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	// A syllable is speech of which the engine is sure for this long.
	sure            = 0.98
	syllableSeconds = 0.08
	// Syllables that are no farther apart than this belong to one phrase.
	gapSeconds = 0.4
)

// A phrase is a stretch of talk, in seconds.
type phrase struct{ from, to float64 }

// findTalk returns the phrases in interleaved samples. If cleaned is not nil, it gets the
// samples without their noise, Grid.Latency late.
func findTalk(e engine.Engine, samples, cleaned []float32, channels int) (phrases []phrase, seconds float64) {
	grid := e.Grid()
	stream, gains := stft.NewStream(grid, channels), make([]float32, grid.PaddedBins())
	var now, since float64
	for len(samples) > 0 {
		n, complete := stream.Exchange(cleaned, samples)
		if samples, cleaned = samples[n:], cleaned[min(n, len(cleaned)):]; !complete {
			break
		}
		now += grid.HopSeconds()
		if frame := stream.Analyse(); vec.Peak(frame.Magnitudes) == 0 {
			since = now
		} else {
			if e.Gains(gains, frame) < sure {
				since = now
			}
			if cleaned != nil {
				vec.Affine(gains, gains, -1, 1)
				stream.Remove(stream.All(), gains)
			}
		}
		stream.Advance()
		if now-since < syllableSeconds {
			continue
		}
		if len(phrases) == 0 || since-phrases[len(phrases)-1].to > gapSeconds {
			phrases = append(phrases, phrase{since, since})
		}
		last := &phrases[len(phrases)-1]
		seconds, last.to = seconds+now-last.to, now
	}
	return phrases, seconds
}
