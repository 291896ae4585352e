//go:build js && wasm

package main

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/live"
	"github.com/stillroom-audio/stillroom/internal/plca"
	"github.com/stillroom-audio/stillroom/internal/rnr"
)

// An engine that has a model is here once JavaScript has handed that over.
var engines = map[string]engine.Constructor{"plca": plca.New}

// LoadLive takes the live engine's model from the argument.
//
//go:wasmexport loadLive
func LoadLive() {
	if model, err := live.ParseModel(string(argumentBytes())); !failed(err) {
		engines["live"] = model.New
	}
}

// LoadRnr takes the rnr engine's dictionary from the argument.
//
//go:wasmexport loadRnr
func LoadRnr() {
	if model, err := rnr.ParseModel(string(argumentBytes())); !failed(err) {
		engines["rnr"] = model.New
	}
}
