package gainnet

import (
	"errors"
	"math"
)

// The network's input: so many planes with a value for each band, and so many single values.
const (
	Planes     = 13
	Conditions = 8
)

// Channels for each group of bands, or units in the whole-spectrum layers.
const (
	encoded  = 32
	squeezed = 8
	summary  = 96
	whole    = 128
	context  = 8
	local    = 24
	mixed    = 24
	refined  = 24
)

// Sizes lists the widths in the order of train/model.py's Sizes.
var Sizes = [...]int{encoded, squeezed, summary, whole, context, local, mixed, refined}

// Weights is a trained network. Any number of Networks may share one.
type Weights struct {
	sense, spread, squeeze, summarise, whole, expand, judge, local, mix, refine, decide layer
}

type shape struct {
	layer                   *layer
	inputs, outputs, biases int
	traits
}

func (s shape) columns() int {
	if s.neighbours {
		return 3 * s.inputs
	}
	return s.inputs
}

// shapes lists the layers in their stored order.
func (w *Weights) shapes() []shape {
	return []shape{
		{&w.sense, 4*Planes + Conditions, encoded, groups, traits{grouped: true, rectified: true}},
		{&w.spread, encoded, encoded, groups, traits{grouped: true, neighbours: true}},
		{&w.squeeze, encoded, squeezed, 1, traits{grouped: true, rectified: true}},
		{&w.summarise, groups*squeezed + Conditions, summary, 1, traits{rectified: true}},
		{&w.whole, summary + whole, 3 * whole, 1, traits{}},
		{&w.expand, whole, groups * context, 1, traits{}},
		{&w.judge, whole, groups, 1, traits{}},
		{&w.local, encoded + context + local, 3 * local, 1, traits{grouped: true}},
		{&w.mix, context + local, mixed, groups, traits{grouped: true, neighbours: true, rectified: true}},
		{&w.refine, mixed + encoded, refined, 1, traits{grouped: true, rectified: true}},
		{&w.decide, refined, 4 + Planes, 1, traits{grouped: true}},
	}
}

const scaleBytes = 4

// StoredBytes returns the length of what Read takes.
func StoredBytes() (n int) {
	for _, s := range new(Weights).shapes() {
		n += s.outputs*(scaleBytes+s.columns()) + s.biases*(scaleBytes+s.outputs)
	}
	return n
}

// Read replaces w with what train/stored.py writes: each layer's matrix and then its bias. Each row
// is a little-endian float32 scale, and an int8 for each column.
func (w *Weights) Read(data string) error {
	if len(data) != StoredBytes() {
		return errors.New("the network has the wrong size")
	}
	for _, s := range w.shapes() {
		*s.layer = readLayer(&data, s)
	}
	return nil
}

func readRows(data *string, rows, columns int) (values []float32, peak float32) {
	values = make([]float32, rows*columns)
	for r := range rows {
		b := *data
		scale := math.Float32frombits(uint32(b[0]) | uint32(b[1])<<8 | uint32(b[2])<<16 | uint32(b[3])<<24)
		row, stored := values[r*columns:][:columns], b[scaleBytes:][:columns]
		for c := range row {
			row[c] = scale * float32(int8(stored[c]))
		}
		*data, peak = b[scaleBytes+columns:], max(peak, scale*math.MaxInt8)
	}
	return values, peak
}
