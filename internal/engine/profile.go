package engine

import (
	"math"
	"sort"
)

// The size of a Profile.
const (
	ProfilePoints = 464
	MaxExemplars  = 96
)

// A Profile describes a noise, for any engine and any sample rate. It holds
// typical spectra in no order, so no sound can be recovered from it. Nothing
// changes a Profile once it is made, so goroutines may share one.
type Profile struct {
	// BandwidthHz is half the rate of the capture. Spectra say nothing above it.
	BandwidthHz float32
	// Seconds is how much noise was heard.
	Seconds float32
	// Mean is the root of the noise's mean power.
	Mean      Spectrum
	Exemplars []Exemplar
}

// A Spectrum holds a magnitude for each band of ProfileEdges, in a Grid's unit.
type Spectrum [ProfilePoints]float32

// An Exemplar stands for a group of similar frames.
type Exemplar struct {
	// Weight is the group's share of all frames.
	Weight float32
	// Spread is the mean Kullback-Leibler divergence, in nats, of the group's
	// frames from Spectrum, with both scaled to sum to 1 below 8 kHz.
	Spread float32
	// Spectrum is the root of the group's mean power.
	Spectrum Spectrum
}

// ProfileEdges returns the edges of a Spectrum's bands, in hertz.
func ProfileEdges() []float64 {
	edges := append(make([]float64, 0, ProfilePoints+1), -15.625/2)
	for _, part := range [...]struct {
		bands int
		hz    float64
	}{{256, 15.625}, {128, 31.25}, {64, 250}, {16, 4500}} {
		for range part.bands {
			edges = append(edges, edges[len(edges)-1]+part.hz)
		}
	}
	return edges
}

// A Resampler moves a Profile's spectra onto an engine's bands.
type Resampler struct{ bands []overlap }

// An overlap gives the share of one band that each profile point covers.
type overlap struct {
	first  int
	shares []float32
}

// Resampler returns the way onto the bands between the given edges. Each band
// takes the mean power over at least resolutionHz, which stands for the blur of
// a window shorter than the profile's 64 ms. Bands above the capture's bandwidth
// repeat the level just below where its anti-aliasing filter starts.
func (p *Profile) Resampler(edges []float64, resolutionHz float64) *Resampler {
	points, r := ProfileEdges(), &Resampler{make([]overlap, len(edges)-1)}
	top := min(float64(p.BandwidthHz), points[ProfilePoints])
	for i := range r.bands {
		centre, half := (edges[i]+edges[i+1])/2, max(edges[i+1]-edges[i], resolutionHz)/2
		low, high := max(centre-half, points[0]), min(centre+half, top)
		if centre > top {
			low, high = 0.75*top, 0.9*top
		}
		b := &r.bands[i]
		b.first = max(sort.SearchFloat64s(points, low)-1, 0)
		for j := b.first; j < ProfilePoints && points[j] < high; j++ {
			b.shares = append(b.shares, float32((min(points[j+1], high)-max(points[j], low))/(high-low)))
		}
	}
	return r
}

// Resample sets the start of dst to s's magnitude in each band.
func (r *Resampler) Resample(dst []float32, s *Spectrum) {
	for i, b := range r.bands {
		var power float32
		for j, share := range b.shares {
			power += share * s[b.first+j] * s[b.first+j]
		}
		dst[i] = float32(math.Sqrt(float64(power)))
	}
}
