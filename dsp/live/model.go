package live

import (
	_ "embed"
	"sync"

	"github.com/stillroom-audio/stillroom/dsp/rnr/lasso"
	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// The command in train/ makes these files.
var (
	//go:embed model/bases.bin
	shippedBases string
	//go:embed model/atoms.bin
	shippedAtoms string
	//go:embed model/network.bin
	shippedNetwork string
)

var shipped = sync.OnceValue(func() *Model { return NewModel(shippedBases, shippedAtoms, shippedNetwork) })

// A Model is all that the engine has been taught. Only training needs one other
// than the shipped one.
type Model struct {
	bases   []float32
	atoms   *lasso.Dictionary
	weights *gainnet.Weights

	// Tap, if set, sees each frame's features: Planes rows of a value for each band.
	Tap func(features []float32)
}

// NewModel takes the contents of the three files in this package's model folder.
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
