package live

import "github.com/stillroom-audio/stillroom/internal/vec"

// The planes of the network's input. Each is a ratio of magnitudes on a log
// scale, so a quiet talker gives the same features as a loud one.
const (
	overLevel        = iota // the mixture over the recent level of all bands
	overRecent              // over the band's own recent level
	overMeanNoise           // over the learned noise's mean
	overNoise               // over PLCA's noise
	overSpeech              // over PLCA's speech
	overSparseSpeech        // over RNR's speech

	// Planes counts the network's inputs for each band.
	Planes = iota
)

const (
	levelSeconds  = 2
	recentSeconds = 0.7
	// depth is the share of the recent level below which magnitudes all look alike.
	depth = 1e-3
	// featureScale brings a natural logarithm's usual range to about ±2.
	featureScale = 0.5
)

type features struct {
	planes          []float32
	mixture, recent []float32 // logarithms
	level, frames   float32
}

func newFeatures() *features {
	return &features{planes: make([]float32, Planes*bands), mixture: make([]float32, bands), recent: make([]float32, bands)}
}

func (f *features) plane(i int) []float32 { return f.planes[i*bands:][:bands] }

// start takes a frame's magnitudes and their sum, and fills the planes that need nothing else.
func (f *features) start(magnitudes []float32, sum float32) {
	f.frames = min(f.frames+1, levelSeconds/hopSeconds)
	keep := 1 - 1/f.frames
	f.level = keep*f.level + (1-keep)*sum/bands
	if sum/bands < f.level*depth/4 { // after a blast, or the voice would stay out of sight for seconds
		f.level *= 0.8
	}
	f.log(f.mixture, magnitudes, 1)

	level := f.plane(overLevel)
	vec.Affine(level, magnitudes, 1/f.level, depth)
	vec.Log(level, level)
	vec.Affine(level, level, featureScale, 1)

	keep = min(keep, 1-hopSeconds/recentSeconds)
	vec.Mix(f.recent, f.recent, f.mixture, keep, 1-keep)
	vec.Mix(f.plane(overRecent), f.mixture, f.recent, featureScale, -featureScale)
}

// compare fills a plane from an estimate, whose magnitudes are scale times its values.
// It fades the plane to 0 as trust in the estimate falls from 1 to 0.
func (f *features) compare(i int, estimate []float32, scale, trust float32) {
	plane := f.plane(i)
	f.log(plane, estimate, scale)
	vec.Mix(plane, f.mixture, plane, trust*featureScale, -trust*featureScale)
}

func (f *features) log(dst, values []float32, scale float32) {
	vec.Affine(dst, values, scale, depth*f.level)
	vec.Log(dst, dst)
}
