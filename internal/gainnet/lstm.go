package gainnet

import "github.com/stillroom-audio/stillroom/internal/vec"

// cellLimit stops a cell that never forgets from growing without end.
const cellLimit = 20

// An lstm is the state of a long short-term memory layer.
type lstm struct {
	joined       []float32 // the input, then hidden
	hidden, cell []float32
}

func newLSTM(gates *layer) lstm {
	joined, size := make([]float32, gates.in), gates.out/4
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
	vec.Clamp(m.cell, m.cell, -cellLimit, cellLimit)
	vec.Tanh(m.hidden, m.cell)
	vec.Mul(m.hidden, m.hidden, output)
}
