package gainnet_test

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// With every weight large and positive, each gate saturates: the cells take in all and forget nothing.
func TestNoWeightsOrInputsMakeTheStateGrow(t *testing.T) {
	for _, scale := range []float32{0.02, 0.001} {
		// Any four of these bytes are that scale, nearly, and each is a positive weight.
		b := binary.LittleEndian.AppendUint32(nil, math.Float32bits(scale))[3]
		stored := make([]byte, gainnet.StoredBytes())
		for i := range stored {
			stored[i] = b
		}
		var w gainnet.Weights
		if err := w.Read(string(stored)); err != nil {
			t.Fatal(err)
		}
		n, r := gainnet.New(&w), rand.New(rand.NewPCG(1, 0))
		gains, planes, conditions := make([]float32, gainnet.Bands), make([]float32, gainnet.Planes*gainnet.Bands), make([]float32, gainnet.Conditions)
		largest := float32(0)
		for range 2000 {
			vec.Fill(planes, 3*float32(r.NormFloat64()))
			n.Step(gains, planes, conditions)
			for _, part := range n.State() {
				for _, v := range part {
					largest = max(largest, v, -v)
				}
			}
		}
		if !(largest > 0 && largest <= 1) {
			t.Errorf("the state reached %g", largest)
		}
	}
}
