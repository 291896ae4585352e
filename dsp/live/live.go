// Package live is the default engine: a small neural network, guided by what it
// has learned of the room's noise.
package live

import (
	_ "embed"
	"sync"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/live"
)

// The command in train/ makes these files.
var (
	//go:embed model/bases.bin
	bases string
	//go:embed model/atoms.bin
	atoms string
	//go:embed model/network.bin
	network string
)

var shipped = sync.OnceValue(func() *live.Model { return engine.Must(live.ParseModel(bases + atoms + network)) })

// New is the dsp.Engine.
func New(sampleRate int) engine.Engine { return shipped().New(sampleRate) }
