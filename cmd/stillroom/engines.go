package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stillroom-audio/stillroom/dsp/engine"
	"github.com/stillroom-audio/stillroom/dsp/live"
)

// method is a way to clean a recording.
type method struct {
	engine engine.Constructor
}

var methods = map[string]method{
	"live": {engine: live.New},
}

func engineNames() []string { return slices.Sorted(maps.Keys(methods)) }

func (d *denoiseCommand) validateEngine() error {
	if _, ok := methods[d.Engine]; !ok {
		return fmt.Errorf("there is no engine %q; choose one of %s", d.Engine, strings.Join(engineNames(), ", "))
	}
	return nil
}

func (d *denoiseCommand) method(*console) (method, error) { return methods[d.Engine], nil }
