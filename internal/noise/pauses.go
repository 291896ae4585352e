package noise

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	// A voice's harmonics are sought between these frequencies, and its pitch between these.
	lowHz, highHz           = 90, 1600
	lowPitchHz, highPitchHz = 70, 400
	pitches                 = 96
	// A frame is voiced if some pitch's comb has matched it this well for about this long.
	voiced       = 0.06
	pitchSeconds = 0.08
	// A frame is loud if its mean rise is above this. Steady noise has about 0.9.
	loud         = 1.2
	clickSeconds = 0.11
)

// A Listener tells a Learner when someone may be talking, for engines that have
// no network to ask. It needs no model of the noise. A sound is speech if it
// stands above the steady floor, and either has a voice's harmonics or is loud
// for longer than a click is. Only NewListener allocates.
type Listener struct {
	first, bins int
	hopSeconds  float64

	floor *Floor
	rise  []float32 // ln(1 + frame/floor)

	combs           []float32 // a row for each pitch
	matches, scores []float32 // of each comb: in this frame, and smoothed
	loudSeconds     float64
}

// NewListener returns a Listener for a grid whose window is 32 ms or longer.
func NewListener(g stft.Grid) *Listener {
	first, bins := int(math.Ceil(lowHz/g.BinHz())), int((highHz-lowHz)/g.BinHz())
	l := &Listener{
		first: first, bins: bins, hopSeconds: g.HopSeconds(), floor: NewFloor(bins, g.HopSeconds()),
		rise: make([]float32, vec.Pad(bins)), combs: make([]float32, pitches*vec.Pad(bins)),
		matches: make([]float32, pitches), scores: make([]float32, pitches),
	}
	for p := range pitches {
		pitch, comb := lowPitchHz*math.Pow(1.0*highPitchHz/lowPitchHz, float64(p)/(pitches-1)), l.combs[p*len(l.rise):][:bins]
		for i := range comb {
			comb[i] = float32(math.Cos(2*math.Pi*float64(first+i)*g.BinHz()/pitch)) / float32(bins)
		}
		vec.Affine(comb, comb, 1, -vec.Sum(comb)/float32(bins)) // so that a flat rise matches no pitch
	}
	return l
}

// Reset forgets all that was heard.
func (l *Listener) Reset() {
	l.floor.Reset()
	l.loudSeconds = 0
	clear(l.scores)
}

// Speech takes each frame's bins, and reports whether they may hold speech.
func (l *Listener) Speech(magnitudes []float32) bool {
	heard, rise := magnitudes[l.first:][:l.bins], l.rise[:l.bins]
	vec.Div(rise, heard, l.floor.Follow(heard))
	vec.Affine(rise, rise, 1, 1)
	vec.Log(rise, rise)

	if l.loudSeconds += l.hopSeconds; vec.Sum(rise) < loud*float32(len(rise)) {
		l.loudSeconds = 0
	}
	rate := float32(l.hopSeconds / pitchSeconds)
	vec.MatVec(l.matches, l.combs, l.rise)
	vec.Mix(l.scores, l.scores, l.matches, 1-rate, rate)
	vec.Affine(l.scores, l.scores, 1, tiny) // no denormals
	return l.loudSeconds > clickSeconds || vec.Peak(l.scores) > voiced
}
