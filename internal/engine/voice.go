package engine

// A Voice describes one person's speech, as a Profile describes a noise.
type Voice Profile

// Resampler is that of a Profile.
func (v *Voice) Resampler(edges []float64, resolutionHz float64) *Resampler {
	return (*Profile)(v).Resampler(edges, resolutionHz)
}
