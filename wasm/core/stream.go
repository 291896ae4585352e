//go:build js && wasm

package main

import (
	"unsafe"

	"github.com/stillroom-audio/stillroom/internal/downmix"
	"github.com/stillroom-audio/stillroom/internal/engine"
)

// These exports serve the audio thread. After Start, none of them allocates.

var (
	mixer          *downmix.Mixer
	output, inputs []float32
	tau, limit     float32 = -1, -1
	stats          [4]float64
	bases          engine.Bases
)

// Start readies an open Denoiser for quanta of the given number of frames. It returns where
// they go: first the output, then each channel of the input.
//
//go:wasmexport start
func Start(frames int32) *float32 {
	quantum := make([]float32, frames*(1+downmix.MaxChannels))
	output, inputs = quantum[:frames], quantum[frames:]
	argument = resized(argument, denoiser.PreparedSize()) // the slot for SetRoom
	warmUp()
	mixer = downmix.New(config.SampleRate, int(frames))
	return &quantum[0]
}

// warmUp runs the engine on noise, since the browser compiles each function when it first
// runs, and that must not happen in a quantum.
func warmUp() {
	const seconds = 0.1
	mixer = downmix.New(config.SampleRate, len(output))
	seed := uint32(1)
	for range int(seconds*float64(config.SampleRate))/len(output) + 1 {
		for i := range 2 * len(output) {
			seed = seed*1664525 + 1013904223
			inputs[i] = float32(int32(seed)) / (1 << 36)
		}
		denoiser.Process(output, mixer.Mix(inputs, 2))
	}
	Stats()
	denoiser.Reset()
}

// Process cleans one quantum. It leaves the dry mix of the channels in place of the first.
//
//go:wasmexport process
func Process(channels int32, newTau, newLimit float32, bypass bool) {
	if newTau != tau || newLimit != limit {
		tau, limit = newTau, newLimit
		denoiser.SetTau(float64(tau))
		denoiser.SetLimit(float64(limit))
	}
	denoiser.SetBypass(bypass)
	denoiser.Process(output, mixer.Mix(inputs, int(channels)))
}

// SetRoom copies in the argument, which Prepare made in another instance. An empty one clears the room.
//
//go:wasmexport setRoom
func SetRoom() { failed(denoiser.SetPreparedProfile(argument)) }

// Stats returns the input's level, the output's, the speech and the reduction since the last call.
//
//go:wasmexport stats
func Stats() *float64 {
	s := denoiser.Stats()
	stats = [...]float64{s.InputDB, s.OutputDB, s.Speech, s.ReductionDB}
	return &stats[0]
}

// Bases answers three times: with the noise spectra, the speech spectra, and the frequency of each point.
//
//go:wasmexport bases
func Bases() {
	denoiser.Bases(&bases)
	for _, set := range [...]*engine.BasisSet{&bases.Noise, &bases.Speech} {
		answer(unsafe.Slice(&set.Spectra[0][0], int(set.Count)*engine.BasesPoints))
	}
	answer(basesHertz[:])
}

var basesHertz = func() (hertz [engine.BasesPoints]float32) {
	for i := range hertz {
		hertz[i] = (float32(i) + 0.5) * engine.BasesTopHz / engine.BasesPoints
	}
	return hertz
}()
