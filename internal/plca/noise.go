package plca

import (
	"github.com/stillroom-audio/stillroom/internal/noise"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	// pauseBases is the most noise bases that are learned from pauses.
	pauseBases = 16
	// The noise may be this much louder than any yet heard.
	headroom = 1.2
	// The loudest pause is forgotten over this long.
	loudestSeconds = 8
	// The pauses' mean counts in full once this much stands behind it.
	sureSeconds = 1
	// A capture is set aside while its error on the pauses is this many times what it allowed for.
	strangeness = 1.5
)

// A noiseModel is all that is known of the noise: a capture's bases, which never
// change, and those learned from the pauses in speech since.
type noiseModel struct {
	capture  capture
	judge    *detector // holds the capture's bases alone
	trusted  bool      // the capture is in use
	listener *noise.Listener
	learner  *noise.Learner

	bases        []float32 // the capture's, then the learner's
	loudestPause float32
	scratch      []float32
}

func newNoiseModel(l layout, c capture) *noiseModel {
	return &noiseModel{
		capture: c, judge: newDetector(l),
		listener: noise.NewListener(l.Grid()), learner: noise.NewLearner(l.Size, pauseBases, l.Grid().HopSeconds()),
		bases: make([]float32, 0, (l.maxNoiseBases+pauseBases)*l.Size), scratch: make([]float32, l.Size),
	}
}

// restart forgets the pauses, after the capture has changed.
func (m *noiseModel) restart() {
	m.learner.Set(nil)
	m.judge.SetNoiseBases(m.capture.bases())
	m.judge.start(m.capture)
	m.trusted, m.loudestPause = m.capture.count() > 0, 0
	m.gather()
}

func (m *noiseModel) gather() {
	m.bases = m.bases[:0]
	if m.trusted {
		m.bases = append(m.bases, m.capture.bases()...)
	}
	m.bases = append(m.bases, m.learner.Atoms()...)
}

// listen takes a frame, as bands and as bins. It reports whether the frame may hold
// speech, and whether it lies in a pause, in which case the bases have changed.
func (m *noiseModel) listen(bands, bins []float32) (speech, pause bool) {
	speech = m.listener.Speech(bins)
	learned := m.learner.Observe(bands, speech)
	if learned == nil {
		return speech, false
	}
	m.loudestPause = max((1-hopSeconds/loudestSeconds)*m.loudestPause, vec.Sum(learned))
	if m.capture.count() > 0 {
		normalise(m.scratch, learned)
		m.judge.follow(m.scratch)
		m.trusted = m.judge.mean < strangeness*threshold(*m.capture.errorMean, *m.capture.errorSquare)
	}
	m.gather()
	return speech, true
}

// ceiling returns the highest level that the noise can be taken to have.
func (m *noiseModel) ceiling() float32 {
	if m.trusted {
		return headroom * max(*m.capture.loudest, m.loudestPause)
	}
	return headroom*m.loudestPause + leastLevel
}

// raiseToMean holds a frame's noise part to no less than the pauses' mean, since
// steady noise goes on under a voice. The part is relative to the given level.
func (m *noiseModel) raiseToMean(part []float32, level float32) {
	vec.Scale(m.scratch, m.learner.Mean(), min(m.learner.Seconds()/sureSeconds, 1)/level)
	vec.Max(part, part, m.scratch)
}
