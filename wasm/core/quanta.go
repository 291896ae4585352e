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
	bases          engine.Bases
)

// Start readies the current stream for quanta of the given number of frames. It returns where
// they go: first the output, then each channel of the input.
//
//go:wasmexport start
func Start(frames int32) *float32 {
	quantum := make([]float32, frames*(1+downmix.MaxChannels))
	output, inputs = quantum[:frames], quantum[frames:]
	argument = resized(argument, current.PreparedSize()) // the slot for SetPrepared
	warmUp()
	mixer = downmix.New(current.sampleRate, int(frames))
	return &quantum[0]
}

// warmUp runs the engine on noise, since the browser compiles each function when it first
// runs, and that must not happen in a quantum.
func warmUp() {
	const seconds = 0.1
	mixer = downmix.New(current.sampleRate, len(output))
	for range int(seconds*float64(current.sampleRate))/len(output) + 1 {
		fillWithNoise(inputs[:2*len(output)])
		current.Process(output, mixer.Mix(inputs, 2))
	}
	Stats()
	current.Reset()
}

var seed uint32

func fillWithNoise(dst []float32) {
	for i := range dst {
		seed = seed*1664525 + 1013904223
		dst[i] = float32(int32(seed)) / (1 << 36)
	}
}

// Process cleans one quantum, and reports whether the user is talking. It leaves the dry mix of
// the channels in place of the first.
//
//go:wasmexport process
func Process(channels int32, tau, limit float64, switches int32) (speaking bool) {
	Control(tau, limit, switches)
	current.Process(output, mixer.Mix(inputs, int(channels)))
	return current.Speaking()
}

// Bases answers three times: with the noise spectra, the speech spectra, and the frequency of each point.
//
//go:wasmexport bases
func Bases() {
	current.Bases(&bases)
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
