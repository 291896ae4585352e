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

// A layer is a matrix and a bias. It acts on one vector, or alike on each column
// of a matrix, where each column has a bias of its own.
type layer struct {
	inputs, outputs, columns int
	weights                  []vec.Pair // input i is paired with input i + inputs/2
	scale                    float32
	bias                     []float32
}

func newLayer(weights, bias matrix) layer {
	l := layer{inputs: weights.columns, outputs: weights.rows, columns: len(bias.values) / weights.rows, bias: bias.values}
	scale := min(weightScale, math.MaxInt16/weights.peak)
	l.scale = 1 / (scale * inputScale)
	half := l.inputs / 2
	l.weights = make([]vec.Pair, l.outputs*half)
	row := make([]vec.Pair, half)
	for o := range l.outputs {
		values := weights.values[o*l.inputs:]
		vec.Pack(row, values, values[half:], scale, math.MinInt16)
		if l.columns > 1 {
			copy(l.weights[o*half:], row)
			continue
		}
		for i, pair := range row { // transposed, so that SIMD runs along the outputs
			l.weights[i*l.outputs+o] = pair
		}
	}
	return l
}

// in and out return how many values the layer takes and gives.
func (l *layer) in() int  { return l.inputs * l.columns }
func (l *layer) out() int { return len(l.bias) }

// apply writes the layer's output to the start of dst, and returns that part.
func (l *layer) apply(dst, src []float32, scratch []vec.Pair) []float32 {
	dst, pairs := dst[:l.out()], scratch[:l.in()/2]
	vec.Pack(pairs, src, src[len(pairs):], inputScale, math.MinInt16)
	if l.columns > 1 {
		vec.MatMulPairs(dst, l.weights, pairs, l.columns, l.scale)
	} else {
		vec.MatMulPairs(dst, pairs, l.weights, l.outputs, l.scale)
	}
	vec.Add(dst, dst, l.bias)
	return dst
}

func rectify(x []float32) []float32 {
	vec.Clamp(x, x, 0, inputLimit)
	return x
}

// An lstm is the state of a long short-term memory layer.
type lstm struct {
	joined       []float32 // the input, then hidden
	hidden, cell []float32
}

func newLSTM(gates *layer) lstm {
	joined, size := make([]float32, gates.in()), gates.out()/4
	return lstm{joined, joined[len(joined)-size:], make([]float32, size)}
}

// step takes the input, forget, output and candidate gates before their activations.
func (m *lstm) step(gates []float32) {
	n := len(m.cell)
	input, forget, output, candidate := gates[:n], gates[n:2*n], gates[2*n:3*n], gates[3*n:]
	vec.Sigmoid(gates[:3*n], gates)
	vec.Tanh(candidate, candidate)
	vec.Mul(input, input, candidate)
	vec.MulAdd(m.cell, m.cell, forget, input)
	vec.Tanh(m.hidden, m.cell)
	vec.Mul(m.hidden, m.hidden, output)
}

// addNeighbours fills the first and last third of x with its middle third, as
// seen from one group above and one below. Past the ends it is 0.
func addNeighbours(x []float32) {
	n := len(x) / 3
	below, middle, above := x[:n], x[n:2*n], x[2*n:]
	copy(below[1:], middle)
	copy(above, middle[1:])
	for row := 0; row < n; row += groups {
		below[row], above[row+groups-1] = 0, 0
	}
}
