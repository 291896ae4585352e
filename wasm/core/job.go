//go:build js && wasm

package main

import (
	"github.com/stillroom-audio/stillroom/dsp/live"
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/learn"
)

// These exports may take long, and run away from the audio thread. Sound comes and
// goes as planes: all of one channel's frames, then the next channel's.

// CheckCapture refuses a length that Learn would, before anything is recorded or copied.
//
//go:wasmexport checkCapture
func CheckCapture(seconds float64) {
	switch {
	case seconds < learn.MinNoiseSeconds:
		failed(learn.ErrTooShort)
	case seconds > learn.MaxSeconds:
		failed(learn.ErrTooLong)
	}
}

// Learn answers with the profile of the sound in the argument.
//
//go:wasmexport learn
func Learn(sampleRate, channels int32) {
	profile, err := learn.Noise(live.New, interleave(argument, int(channels)), int(sampleRate), int(channels))
	if !failed(err) {
		answer(profile.Bytes())
	}
}

// Check refuses the profile in the argument if it cannot be read.
//
//go:wasmexport check
func Check() { argumentProfile() }

// Prepare answers with the room for the profile in the argument.
//
//go:wasmexport prepare
func Prepare() {
	if profile := argumentProfile(); profile != nil {
		if prepared, err := denoiser.PrepareProfile(profile); !failed(err) {
			answer(prepared)
		}
	}
}

// SetProfile puts the profile in the argument to use.
//
//go:wasmexport setProfile
func SetProfile() {
	if profile := argumentProfile(); profile != nil {
		failed(denoiser.SetProfile(profile))
	}
}

// Clean cleans the sound in the argument, in place.
//
//go:wasmexport clean
func Clean() {
	samples := interleave(argument, config.Channels)
	denoiser.Process(samples, samples)
	if config.Channels > 1 {
		transpose(argument, samples, len(samples)/config.Channels, config.Channels)
	}
}

func argumentProfile() *engine.Profile {
	profile, err := engine.ParseProfile(argumentBytes())
	if failed(err) {
		return nil
	}
	return profile
}

var interleaved []float32

// interleave returns planes itself when there is one channel.
func interleave(planes []float32, channels int) []float32 {
	if channels == 1 {
		return planes
	}
	interleaved = resized(interleaved, len(planes))
	transpose(interleaved, planes, channels, len(planes)/channels)
	return interleaved
}

func transpose(dst, src []float32, rows, columns int) {
	for r := range rows {
		for c, v := range src[r*columns:][:columns] {
			dst[c*rows+r] = v
		}
	}
}
