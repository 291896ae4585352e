// Package live is the default engine: a small neural network, guided by what it
// has learned of the room's noise.
package live

import (
	_ "embed"
	"sync"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/live"
)

// The command in train/ makes this file.
//
//go:embed model.bin
var model string

var shipped = sync.OnceValue(func() *live.Model { return engine.Must(live.ParseModel(model)) })

// New is the dsp.Engine.
func New(sampleRate int) engine.Engine { return shipped().New(sampleRate) }
