package noise

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	// Speech is sought between these frequencies, and its pitch between these.
	lowHz, highHz           = 90, 3500
	lowPitchHz, highPitchHz = 70, 400
	pitches                 = 96
	harmonicsHz             = 2000
	// The floor is the least smoothed magnitude in the last few stretches of time.
	stretches = 4
)

var (
	smoothSeconds, stretchSeconds = 0.08, 0.6
	floorBias                     = float32(2)
	loudRatio, loudSeconds        = float32(0.45), 0.11
	voicedScore, voicedRatio      = float32(0.3), float32(0.25)
)

// A Listener tells a Learner when someone may be talking, for engines that have
// no network to ask. It needs no model of the noise. A sound is speech if it
// stands above the steady floor, and either has a voice's harmonics or lasts
// longer than a click does.
type Listener struct {
	first              int // bin
	smooth, floor      []float32
	minima             []float32 // a ring of stretches
	excess, scores     []float32
	combs              []float32 // a row for each pitch
	rate               float32
	frames, stretch    int
	loud, longestClick int // frames
}

// NewListener returns a Listener for a grid whose window is 20 ms or longer.
func NewListener(g stft.Grid) *Listener {
	first := int(math.Ceil(lowHz / g.BinHz()))
	bins, combBins := int(highHz/g.BinHz())-first, vec.Pad(int(harmonicsHz/g.BinHz()))
	l := &Listener{
		first: first, smooth: make([]float32, bins), floor: make([]float32, bins), minima: make([]float32, stretches*bins),
		excess: make([]float32, bins), scores: make([]float32, pitches), combs: make([]float32, pitches*combBins),
		rate: float32(g.HopSeconds() / smoothSeconds), stretch: int(stretchSeconds / g.HopSeconds()),
		longestClick: int(loudSeconds / g.HopSeconds()),
	}
	// A pitch whose harmonics the window cannot part would match any smooth spectrum.
	lowest := max(lowPitchHz, 3*g.BinHz())
	for p := range pitches {
		pitch := lowest * math.Pow(highPitchHz/lowest, float64(p)/(pitches-1))
		for i := range combBins {
			l.combs[p*combBins+i] = float32(math.Cos(2 * math.Pi * float64(first+i) * g.BinHz() / pitch))
		}
	}
	return l
}

// Reset forgets all that was heard.
func (l *Listener) Reset() { l.frames, l.loud = 0, 0 }

// Speech takes each frame's bins, and reports whether they may hold speech.
func (l *Listener) Speech(magnitudes []float32) bool {
	heard := magnitudes[l.first:][:len(l.smooth)]
	l.trackFloor(heard)
	vec.Mix(l.excess, heard, l.floor, 1, -floorBias)
	vec.Clamp(l.excess, l.excess, 0, math.MaxFloat32)
	share := vec.Sum(l.excess) / (vec.Sum(heard) + tiny)

	if l.loud = min(l.loud+1, l.longestClick+1); share < loudRatio {
		l.loud = 0
	}
	return l.loud > l.longestClick || share > voicedRatio && l.voicing() > voicedScore
}

// voicing is near 1 if the excess lies on the harmonics of one pitch, and near 0 if it is spread evenly.
func (l *Listener) voicing() float32 {
	low := l.excess[:len(l.combs)/pitches]
	vec.MatVec(l.scores, l.combs, low)
	return vec.Peak(l.scores) / (vec.Sum(low) + tiny)
}

func (l *Listener) trackFloor(heard []float32) {
	bins := len(heard)
	vec.Mix(l.smooth, l.smooth, heard, 1-l.rate, l.rate)
	if l.frames == 0 {
		copy(l.smooth, heard)
		clear(l.minima)
	}
	current := l.minima[l.frames/l.stretch%stretches*bins:][:bins]
	if l.frames%l.stretch == 0 {
		copy(current, l.smooth)
	}
	vec.Min(current, current, l.smooth)
	copy(l.floor, current)
	for s := range min(l.frames/l.stretch+1, stretches) {
		vec.Min(l.floor, l.floor, l.minima[s*bins:])
	}
	if l.frames++; l.frames == 2*stretches*l.stretch {
		l.frames /= 2
	}
}
