// Package keep puts stretches of a recording, such as its intro music, back as they were before cleaning.
package keep

import "math"

// FadeSeconds is the length of the cross-fade on each side of a stretch. It lies outside the stretch.
const FadeSeconds = 0.05

// Stretch is a part of a recording, in seconds from its start.
type Stretch struct{ From, To float64 }

// Apply replaces the cleaned samples inside the stretches with the original ones, bit for bit, and
// cross-fades around them. The two slices are the same piece of the recording, interleaved, from
// firstFrame on. The result does not depend on how the recording is cut into pieces. Stretches may
// overlap, and come in any order.
func Apply(cleaned, original []float32, firstFrame int64, sampleRate, channels int, stretches []Stretch) {
	rate := float64(sampleRate)
	fade, first, frames := FadeSeconds*rate, float64(firstFrame), float64(len(cleaned)/channels)
	for _, s := range stretches {
		from, last := math.Round(s.From*rate)-first, math.Round(s.To*rate)-first-1
		for frame := max(0, math.Ceil(from-fade)); frame < min(frames, last+fade); frame++ {
			at := int(frame) * channels
			outside := max(from-frame, frame-last)
			if outside <= 0 {
				copy(cleaned[at:at+channels], original[at:])
				continue
			}
			// The two sounds are in phase, so shares that add up to 1 keep the level.
			share := float32(1+math.Cos(math.Pi*outside/fade)) / 2
			for i := at; i < at+channels; i++ {
				cleaned[i] += share * (original[i] - cleaned[i])
			}
		}
	}
}
