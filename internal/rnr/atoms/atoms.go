// Package atoms builds RNR's dictionaries into a program. train/dictionary/rnr makes them.
package atoms

import (
	_ "embed"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/rnr"
)

var (
	//go:embed wideband.bin
	wideband string
	//go:embed narrowband.bin
	narrowband string
)

// The dictionaries of the default engine and of the paper.
var (
	Wideband   = engine.Must(rnr.ParseModel(wideband))
	Narrowband = engine.Must(rnr.Narrowband().Parse(narrowband))
)
