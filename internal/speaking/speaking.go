// Package speaking turns an engine's speech probability, frame by frame, into a steady yes or no.
package speaking

const (
	// Talk starts once frames above startAbove have added up to startSeconds: longer than a key
	// press or a knock, and shorter than a syllable. Other frames take away from that sum.
	startAbove   = 0.8
	startSeconds = 0.08
	// It ends after holdSeconds with no frame above holdAbove, which bridges the gaps between words.
	holdAbove   = 0.5
	holdSeconds = 0.5
)

// A Detector says whether somebody is talking. The zero value says no.
type Detector struct {
	evidence, hold float64 // seconds
}

// Add takes the next frame's speech probability, and the time since the frame before.
func (d *Detector) Add(speech float32, seconds float64) {
	if speech > startAbove {
		d.evidence = min(d.evidence+seconds, startSeconds)
	} else {
		d.evidence = max(d.evidence-seconds, 0)
	}
	if d.evidence == startSeconds || d.Speaking() && speech > holdAbove {
		d.hold = holdSeconds
	} else {
		d.hold = max(d.hold-seconds, 0)
	}
}

// Speaking is the state after the last frame.
func (d *Detector) Speaking() bool { return d.hold > 0 }
