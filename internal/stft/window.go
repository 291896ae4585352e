package stft

import "math"

// A Shape names a pair of analysis and synthesis windows.
type Shape int

// The window shapes. All but LowDelay delay the sound by a whole window.
const (
	Hann Shape = iota
	RootHann
	Hamming
	// LowDelay analyses a long window that falls within its last hop, and
	// synthesises only the last two hops, which are its delay.
	LowDelay
)

func hann(i, n int) float64 { return 0.5 - 0.5*math.Cos(2*math.Pi*(float64(i)+0.5)/float64(n)) }

func (g Grid) analysisAt(i int) float64 {
	switch rise := g.Window - g.Hop; {
	case g.Shape == Hann:
		return hann(i, g.Window)
	case g.Shape == RootHann:
		return math.Sqrt(hann(i, g.Window))
	case g.Shape == Hamming:
		return 0.08 + 0.92*hann(i, g.Window)
	case i < rise:
		return math.Sqrt(hann(i, 2*rise))
	default:
		return math.Sqrt(hann(i-rise+g.Hop, 2*g.Hop))
	}
}

// Windows returns the analysis window, and the synthesis window for its last
// g.Latency() samples. Between them they undo the FFT's scale and overlap to 1.
func (g Grid) Windows() (analysis, synthesis []float32) {
	shape, energy := make([]float64, g.Window), 0.0
	for i := range shape {
		shape[i] = g.analysisAt(i)
		energy += shape[i] * shape[i]
	}
	scale := math.Sqrt(referenceRate / float64(g.Rate) / energy)
	analysis = make([]float32, g.Window)
	for i, w := range shape {
		analysis[i] = float32(w * scale)
	}

	tail := shape[g.Window-g.Latency():]
	product, overlap := make([]float64, len(tail)), make([]float64, g.Hop)
	for i, w := range tail {
		product[i] = w * w
		if g.Shape == LowDelay {
			product[i] = hann(i, len(tail))
		}
		overlap[i%g.Hop] += product[i]
	}
	synthesis = make([]float32, len(tail))
	for i, w := range tail {
		synthesis[i] = float32(product[i] / overlap[i%g.Hop] / (w * scale) / float64(g.Size/2))
	}
	return analysis, synthesis
}
