//go:build js && wasm

// Core is the WebAssembly module behind the JavaScript library: one Denoiser, and
// exports to drive it. It avoids syscall/js and fmt, so it needs only the few imports
// that www/lib/worklet/go.js gives it, and runs in an AudioWorklet.
package main

import (
	"errors"

	"github.com/stillroom-audio/stillroom/dsp/live"
	"github.com/stillroom-audio/stillroom/dsp/rnr"
	path "github.com/stillroom-audio/stillroom/internal/denoiser"
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/plca"
)

var engines = map[string]engine.Constructor{"live": live.New, "plca": plca.New, "rnr": rnr.New}

var (
	config   struct{ SampleRate, Channels int }
	denoiser *path.Denoiser
)

// main must not return, or the runtime would exit.
func main() { select {} }

// Open makes the Denoiser, and returns its latency in frames. The argument is the engine's name.
//
//go:wasmexport open
func Open(sampleRate, channels int32, tau, limit float64) int32 {
	name := string(argumentBytes())
	config.SampleRate, config.Channels = int(sampleRate), int(channels)
	if engines[name] == nil {
		failed(errors.New("engine must be 'live', 'plca' or 'rnr', not '" + name + "'"))
		return 0
	}
	var err error
	if denoiser, err = path.New(engines[name], config.SampleRate, config.Channels); failed(err) {
		return 0
	}
	denoiser.SetTau(tau)
	denoiser.SetLimit(limit)
	return int32(denoiser.Latency())
}
