package stft

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

// Bands groups a Grid's bins by frequency.
type Bands struct {
	// Heard counts the bands that start below half the rate.
	Heard int
	// End is the first bin above the last band.
	End int

	single int       // leading bands that are exactly the bin of the same number
	wide   vec.Spans // the rest
}

// NewBands makes one band between each pair of rising edges, in hertz. A band
// holds the bins whose centres lie in it, or failing that the nearest one.
func NewBands(g Grid, edges []float64) *Bands {
	b := &Bands{}
	bin := func(hz float64) int { return min(max(int(math.Ceil(hz/g.BinHz())), 0), g.Bins()) }
	for i, low := range edges[:len(edges)-1] {
		if low >= float64(g.Rate)/2 {
			break
		}
		from, to := bin(low), bin(edges[i+1])
		if from == to {
			from = min(bin((low+edges[i+1]-g.BinHz())/2), g.Bins()-1)
			to = from + 1
		}
		if b.single == i && from == i && to == i+1 {
			b.single++
		} else {
			b.wide.Add(from, to)
		}
		b.Heard, b.End = i+1, to
	}
	return b
}

// Gather sets dst to each band's root mean square magnitude, and to 0 past the bands heard.
func (b *Bands) Gather(dst, magnitudes []float32) {
	copy(dst, magnitudes[:b.single])
	wide := dst[b.single:b.Heard]
	b.wide.Powers(wide, magnitudes)
	vec.Sqrt(wide, wide)
	clear(dst[b.Heard:])
}

// Average sets dst to each band's mean value, and to 0 past the bands heard.
func (b *Bands) Average(dst, values []float32) {
	copy(dst, values[:b.single])
	b.wide.Means(dst[b.single:], values)
	clear(dst[b.Heard:])
}

// Spread gives each bin its band's value, and leaves bins outside the bands alone.
func (b *Bands) Spread(dst, values []float32) {
	copy(dst, values[:b.single])
	b.wide.Fill(dst, values[b.single:])
}

// BinEdges returns the edges that put each of the first n bins in its own band.
func (g Grid) BinEdges(n int) []float64 {
	edges := make([]float64, n+1)
	for i := range edges {
		edges[i] = (float64(i) - 0.5) * g.BinHz()
	}
	return edges
}
