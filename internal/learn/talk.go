package learn

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	// How likely speech is in a frame that is probably talk, and in one that surely is. Babble and
	// music often reach the first, and seldom the second.
	probably, surely = 0.7, 0.9
	// A syllable lasts this long at least.
	syllableSeconds = 0.08
	// Syllables that are no farther apart than this belong to one phrase.
	gapSeconds = 0.4
)

// A hearing is how likely an engine found each frame to hold speech.
type hearing struct {
	speech     []float32
	hopSeconds float64
}

// listen runs an engine over interleaved samples. If cleaned is not nil, it gets the samples
// without their noise, Grid.Latency late.
func listen(e engine.Engine, samples, cleaned []float32, channels int) hearing {
	grid := e.Grid()
	h, stream, gains := hearing{hopSeconds: grid.HopSeconds()}, stft.NewStream(grid, channels), make([]float32, grid.PaddedBins())
	for len(samples) > 0 {
		n, complete := stream.Exchange(cleaned, samples)
		if samples, cleaned = samples[n:], cleaned[min(n, len(cleaned)):]; !complete {
			break
		}
		var speech float32
		if frame := stream.Analyse(); vec.Peak(frame.Magnitudes) > 0 {
			if speech = e.Gains(gains, frame); cleaned != nil {
				vec.Affine(gains, gains, -1, 1)
				stream.Remove(stream.All(), gains)
			}
		}
		stream.Advance()
		h.speech = append(h.speech, speech)
	}
	return h
}

// A phrase is a stretch of talk, in seconds.
type phrase struct{ from, to float64 }

// phrases returns the talk whose syllables are at least so likely, and how long it lasts in all.
func (h hearing) phrases(likely float32) (phrases []phrase, seconds float64) {
	var since float64
	for i, speech := range h.speech {
		now := float64(i+1) * h.hopSeconds
		if speech < likely {
			since = now
		}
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
