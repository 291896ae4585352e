package gainnet

import (
	"math"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

// Layers multiply in 16-bit fixed point. Inputs saturate at ±inputLimit, and
// with weights scaled by at most weightScale, a sum fits 32 bits up to ±128.
const (
	inputLimit  = 16
	inputScale  = 32768 / inputLimit
	weightScale = 8192
)

// A layer is a matrix and a bias. It acts on one vector, or alike on each group's
// column of a matrix, where each group has a bias of its own. A layer with
// neighbours sees the groups below and above too, and zeros past the ends.
type layer struct {
	// in and out count the values that the layer takes and gives.
	in, out int
	traits
	// Input i of each group is paired with input i + inputs/2. A layer on one
	// vector keeps its weights as vec.Columns.
	weights []vec.Pair
	scale   float32
	bias    []float32
}

type traits struct {
	grouped, neighbours bool
	rectified           bool // outputs stop at 0; the next layer holds them to inputLimit
}

// readLayer takes a layer's matrix and then its bias from the start of data. Its bias has a row for
// each group, or one for all.
func readLayer(data *string, s shape) layer {
	l := layer{in: s.inputs, out: s.outputs, traits: s.traits}
	weights, peak := readRows(data, s.outputs, s.columns())
	biases, _ := readRows(data, s.biases, s.outputs)
	scale := min(weightScale, math.MaxInt16/peak)
	l.scale, l.weights = 1/(scale*inputScale), make([]vec.Pair, len(weights)/2)
	half := l.in / 2
	for at := 0; at < len(l.weights); at += half {
		vec.Pack(l.weights[at:][:half], weights[2*at:], weights[2*at+half:], scale, math.MinInt16)
	}
	if !s.grouped {
		l.weights, l.bias = vec.NewColumns(l.weights, half), biases
		return l
	}
	l.in, l.out, l.bias = l.in*groups, l.out*groups, make([]float32, l.out*groups)
	for i := range l.bias {
		l.bias[i] = biases[i%groups%s.biases*s.outputs+i/groups]
	}
	return l
}

// apply writes the layer's output to the start of dst, and returns that part.
func (l *layer) apply(dst, src []float32, scratch []vec.Pair) []float32 {
	n, least := l.in/2, float32(-math.MaxFloat32)
	dst, pairs := dst[:l.out], scratch[n:2*n]
	vec.Pack(pairs, src, src[n:], inputScale, math.MinInt16)
	if l.neighbours {
		pairs = scratch[:3*n]
		addNeighbours(pairs)
	}
	if l.rectified {
		least = 0
	}
	if l.grouped {
		vec.MatMulPairs(dst, l.weights, pairs, l.bias, l.scale, least)
	} else {
		vec.Columns(l.weights).Apply(dst, pairs, l.bias, l.scale, least)
	}
	return dst
}

// addNeighbours fills the first and last third of x with its middle third, as
// seen from one group above and one below.
func addNeighbours(x []vec.Pair) {
	n := len(x) / 3
	below, middle, above := x[:n], x[n:2*n], x[2*n:]
	copy(below[1:], middle)
	copy(above, middle[1:])
	for row := 0; row < n; row += groups {
		below[row], above[row+groups-1] = vec.Pair{}, vec.Pair{}
	}
}
