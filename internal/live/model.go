package live

import (
	"errors"

	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/lasso"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// A stored model starts with its speech bases and its atoms. The rest is the network.
const basesBytes, atomsBytes = 20 * bands, 256 * bands

// ParseModel reads a stored model.
func ParseModel(data string) (*Model, error) {
	if len(data) <= basesBytes+atomsBytes {
		return nil, errors.New("the live engine's model is damaged")
	}
	return NewModel(data[:basesBytes], data[basesBytes:][:atomsBytes], data[basesBytes+atomsBytes:]), nil
}

// A Model is all that the engine has been taught. Only training needs one other
// than the shipped one.
type Model struct {
	bases   []float32
	atoms   *lasso.Dictionary
	weights *gainnet.Weights

	// Tap, if set, sees each frame's features: Planes rows of a value for each band.
	Tap func(features []float32)
}

// NewModel takes the contents of the three files in dsp/live/model.
func NewModel(bases, atoms, network string) *Model {
	m := &Model{atoms: lasso.Unpack(atoms, bands), weights: gainnet.ParseWeights(network)}
	for _, root := range []byte(bases) {
		m.bases = append(m.bases, float32(root)*float32(root)+0.01)
	}
	for row := 0; row < len(m.bases); row += bands {
		basis := m.bases[row:][:bands]
		vec.Scale(basis, basis, 1/vec.Sum(basis))
	}
	return m
}
