package engine

// The size of a Bases picture. Its points are evenly spaced from 0 to BasesTopHz.
const (
	MaxBases    = 32
	BasesPoints = 128
	BasesTopHz  = 8000
)

// Bases is a picture of what an engine has learned.
type Bases struct{ Noise, Speech BasisSet }

// A BasisSet holds Count spectra, each scaled to a peak magnitude of 1.
type BasisSet struct {
	Count   int32
	Spectra [MaxBases][BasesPoints]float32
}

// A Painter is an Engine that can show its bases.
type Painter interface {
	// Paint adds the current bases to an empty picture, without allocating.
	Paint(dst *Bases)
}

// Add appends a spectrum whose values lie between the given edges, in hertz.
// It does nothing once the set is full.
func (s *BasisSet) Add(spectrum []float32, edges []float64) {
	if s.Count == MaxBases {
		return
	}
	points, peak := &s.Spectra[s.Count], float32(1e-30)
	s.Count++
	clear(points[:])
	const perHz = float64(BasesPoints) / BasesTopHz
	for i, v := range spectrum[:len(edges)-1] {
		from := max(int(edges[i]*perHz), 0)
		for p := from; p < min(max(int(edges[i+1]*perHz), from+1), BasesPoints); p++ {
			if v > points[p] {
				points[p] = v
			}
		}
	}
	for _, v := range points {
		if v > peak {
			peak = v
		}
	}
	for p := range points {
		points[p] /= peak
	}
}
