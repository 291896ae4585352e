package gainnet

import "math"

// Weights is a trained network. Any number of Networks may share one.
type Weights struct {
	encode, squeeze, summarise, whole, expand, local, mix, refine, decide layer
}

// ParseWeights reads what train/export.py writes: each layer's matrix and then
// its bias. A matrix is its rows and columns as uint16, and then for each row a
// float32 scale and an int8 for each column, all little-endian. The data is the
// project's own, so ParseWeights panics if it is cut short.
func ParseWeights(data string) *Weights {
	next := func(t traits) layer { return newLayer(readMatrix(&data), readMatrix(&data), t) }
	return &Weights{
		encode:    next(traits{grouped: true, neighbours: true, rectified: true}),
		squeeze:   next(traits{grouped: true, rectified: true}),
		summarise: next(traits{rectified: true}),
		whole:     next(traits{}),
		expand:    next(traits{}),
		local:     next(traits{grouped: true}),
		mix:       next(traits{grouped: true, neighbours: true, rectified: true}),
		refine:    next(traits{grouped: true, rectified: true}),
		decide:    next(traits{grouped: true}),
	}
}

type matrix struct {
	rows, columns int
	values        []float32
	peak          float32
}

func readMatrix(data *string) matrix {
	take := func(n int) string {
		s := (*data)[:n]
		*data = (*data)[n:]
		return s
	}
	short := func() int { s := take(2); return int(s[0]) | int(s[1])<<8 }
	m := matrix{rows: short(), columns: short()}
	m.values = make([]float32, m.rows*m.columns)
	for r := range m.rows {
		scale := math.Float32frombits(uint32(short()) | uint32(short())<<16)
		m.peak = max(m.peak, scale*math.MaxInt8)
		row, stored := m.values[r*m.columns:][:m.columns], take(m.columns)
		for c := range row {
			row[c] = scale * float32(int8(stored[c]))
		}
	}
	return m
}
