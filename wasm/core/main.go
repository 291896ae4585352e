//go:build js && wasm

// Core is the WebAssembly module behind the JavaScript library: one Denoiser, and
// exports to drive it. It avoids syscall/js and fmt, so it needs only the few imports
// that www/lib/worklet/go.js gives it, and runs in an AudioWorklet.
package main

import (
	"errors"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/dsp/engine"
	"github.com/stillroom-audio/stillroom/dsp/live"
	"github.com/stillroom-audio/stillroom/dsp/plca"
	"github.com/stillroom-audio/stillroom/dsp/rnr"
)

var engines = map[string]engine.Constructor{"live": live.New, "plca": plca.New, "rnr": rnr.New}

var (
	config   dsp.Config
	denoiser *dsp.Denoiser
)

// main must not return, or the runtime would exit.
func main() { select {} }

// Open makes the Denoiser, and returns its latency in frames. The argument is the engine's name.
//
//go:wasmexport open
func Open(sampleRate, channels int32, tau, limit float64) int32 {
	name := string(argumentBytes())
	config = dsp.Config{SampleRate: int(sampleRate), Channels: int(channels), Engine: engines[name]}
	if config.Engine == nil {
		failed(errors.New("engine must be 'live', 'plca' or 'rnr', not '" + name + "'"))
		return 0
	}
	var err error
	if denoiser, err = dsp.New(config); failed(err) {
		return 0
	}
	denoiser.SetTau(tau)
	denoiser.SetLimit(limit)
	return int32(denoiser.Latency())
}
