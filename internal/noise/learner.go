package noise

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

const (
	// A frame counts as a pause if no speech was heard this long before or after it.
	beforeSeconds = 0.15
	afterSeconds  = 0.12
	// Mean and each atom follow about this much of the latest noise.
	meanSeconds = 1.5
	atomSeconds = 0.5
	// Where a pause is far under the mean, a loud noise has gone. There the mean
	// may be no more than goneDecay times itself plus goneBelow times the pause.
	goneDecay = 0.9
	goneBelow = 3
	// A frame less like every atom than this is a new sound. Two frames of one
	// steady noise have a Bhattacharyya coefficient of about 0.93.
	familiar = 0.925
	// Each new sound weakens the old atoms by this factor, and those that fall
	// below forgotten go. So a room that stays the same forgets nothing.
	fading    = 0.97
	forgotten = 0.02
	// The mean is stale once a floor has added this much to it for this long.
	staleAbove   = 1.1
	staleSeconds = 1
	// meanOverFloor is how far steady noise stands above its Floor.
	meanOverFloor = 1.6
)

// A Learner keeps a model of the noise up to date from the pauses in speech. The
// model is a mean spectrum and a set of atoms, which are the shapes that the noise
// takes. Only NewLearner and Prepare allocate.
type Learner struct {
	bands, count int
	hopSeconds   float32

	// The model lies in one slice, so that a prepared profile is a copy of it.
	model   []float32
	heard   []float32 // one element: frames behind mean
	mean    []float32
	weights []float32 // frames behind each atom; 0 past count
	atoms   []float32

	roots        []float32 // of atoms
	shape, match []float32

	recent      []float32 // a ring of frames that wait for afterSeconds to pass
	next, quiet int
	wait        int     // quiet frames before the oldest one is a pause
	stale       float32 // frames for which the floor has stood above the mean
}

// NewLearner returns a Learner that knows nothing, for spectra of the given length.
func NewLearner(bands, maxAtoms int, hopSeconds float64) *Learner {
	l := &Learner{bands: bands, hopSeconds: float32(hopSeconds), model: make([]float32, (bands+1)*(maxAtoms+1))}
	l.atoms, l.mean = l.model[:maxAtoms*bands], l.model[maxAtoms*bands:][:bands]
	l.weights, l.heard = l.model[(maxAtoms+1)*bands:][:maxAtoms], l.model[len(l.model)-1:]
	l.roots, l.shape, l.match = make([]float32, maxAtoms*bands), make([]float32, bands), make([]float32, maxAtoms)
	after := int(afterSeconds/hopSeconds) + 1
	l.recent, l.wait = make([]float32, after*bands), after+int(beforeSeconds/hopSeconds)
	l.Set(nil)
	return l
}

// Atoms returns the atoms, one row each. A row sums to 1 and has no zeros.
func (l *Learner) Atoms() []float32 { return l.atoms[:l.count*l.bands] }

// Mean returns the noise's mean magnitudes, which are 0 until some is heard.
func (l *Learner) Mean() []float32 { return l.mean }

// Seconds returns how much noise stands behind Mean. It stops at 1.5.
func (l *Learner) Seconds() float32 { return l.heard[0] * l.hopSeconds }

// Observe takes each frame, and whether it may hold speech. If the model has just
// learned from an earlier frame, Observe returns that frame, and otherwise nil.
func (l *Learner) Observe(magnitudes []float32, speech bool) (pause []float32) {
	copy(l.recent[l.next:][:l.bands], magnitudes)
	l.next = (l.next + l.bands) % len(l.recent)
	if l.quiet = min(l.quiet+1, l.wait); speech {
		l.quiet = 0
	}
	if l.quiet < l.wait {
		return nil
	}
	pause = l.recent[l.next:][:l.bands]
	l.heard[0] = min(l.heard[0]+1, meanSeconds/l.hopSeconds)
	vec.Mix(l.mean, l.mean, pause, 1-1/l.heard[0], 1/l.heard[0])
	vec.Mix(l.shape, l.mean, pause, goneDecay, goneBelow)
	vec.Min(l.mean, l.mean, l.shape)
	l.learnShape(pause)
	return pause
}

// Raise holds the model up to a Floor, so that it recovers from a noise that was taken for speech.
// A floor that stands well above the mean is learned as a pause would be.
func (l *Learner) Raise(floor []float32) (learned bool) {
	vec.Max(l.shape, l.mean, floor)
	if l.stale = min(l.stale+1, staleSeconds/l.hopSeconds); vec.Sum(l.shape) <= staleAbove*vec.Sum(l.mean) {
		l.stale = 0
	}
	if l.stale < staleSeconds/l.hopSeconds {
		return false
	}
	l.stale = 0
	vec.Scale(l.shape, floor, meanOverFloor)
	vec.Max(l.mean, l.mean, l.shape)
	l.heard[0] = min(l.heard[0]+staleSeconds/l.hopSeconds, meanSeconds/l.hopSeconds)
	l.learnShape(floor)
	return true
}

func (l *Learner) row(rows []float32, i int) []float32 { return rows[i*l.bands:][:l.bands] }

func (l *Learner) learnShape(pause []float32) {
	normalise(l.shape, pause)
	vec.Sqrt(l.shape, l.shape)
	vec.MatVec(l.match[:l.count], l.roots, l.shape)
	nearest, best := 0, float32(0)
	for i, m := range l.match[:l.count] {
		if m > best {
			nearest, best = i, m
		}
	}
	if best < familiar {
		nearest = l.makeRoom()
	}
	weight := min(l.weights[nearest]+1, atomSeconds/l.hopSeconds)
	l.weights[nearest] = weight
	atom := l.row(l.atoms, nearest)
	normalise(l.shape, pause)
	vec.Mix(atom, atom, l.shape, 1-1/weight, 1/weight)
	vec.Sqrt(l.row(l.roots, nearest), atom)
}

// makeRoom returns the place for a new atom, with a weight of 0.
func (l *Learner) makeRoom() int {
	weakest := 0
	for i := range l.count {
		if l.weights[i] *= fading; l.weights[i] < l.weights[weakest] {
			weakest = i
		}
	}
	if l.count < len(l.weights) && (l.count == 0 || l.weights[weakest] > forgotten) {
		weakest = l.count
		l.count++
	}
	l.weights[weakest] = 0
	return weakest
}

// PreparedSize returns the length of what Prepare fills and Set takes.
func (l *Learner) PreparedSize() int { return len(l.model) }

// Prepare fills dst with the model that a profile gives, on the resampler's bands.
func (l *Learner) Prepare(dst []float32, p *engine.Profile, r *engine.Resampler) {
	fresh := NewLearner(l.bands, len(l.weights), float64(l.hopSeconds))
	spectra := make([]float32, len(p.Exemplars)*l.bands)
	var points []float32
	for i := range p.Exemplars {
		spectrum := l.row(spectra, i)
		r.Resample(spectrum, &p.Exemplars[i].Spectrum)
		points = appendPoint(points, spectrum)
		vec.Mix(fresh.mean, fresh.mean, spectrum, 1, p.Exemplars[i].Weight)
	}
	frames := p.Seconds / l.hopSeconds
	fresh.heard[0] = min(frames, meanSeconds/l.hopSeconds)

	// A quarter of the places stay free for what the capture missed.
	places := map[int]int{}
	for i, group := range cluster(points, len(p.Exemplars), min(len(p.Exemplars), (3*len(l.weights)+3)/4)) {
		if _, ok := places[group]; !ok {
			places[group] = len(places)
		}
		place := places[group]
		atom := l.row(fresh.atoms, place)
		vec.Mix(atom, atom, l.row(spectra, i), 1, p.Exemplars[i].Weight)
		fresh.weights[place] = min(fresh.weights[place]+frames*p.Exemplars[i].Weight, atomSeconds/l.hopSeconds)
	}
	for place := range len(places) {
		normalise(l.row(fresh.atoms, place), l.row(fresh.atoms, place))
	}
	copy(dst, fresh.model)
}

// Set replaces the model with a copy of a prepared one; with nil, the Learner knows nothing.
func (l *Learner) Set(prepared []float32) {
	clear(l.model[copy(l.model, prepared):])
	for l.count = 0; l.count < len(l.weights) && l.weights[l.count] > 0; {
		l.count++
	}
	vec.Sqrt(l.roots[:len(l.Atoms())], l.atoms)
	l.quiet, l.stale = 0, 0
}
