//go:build js && wasm

package main

import (
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/learn"
)

// These exports deal with what is learned: a voice if voice is set, or else a noise's
// profile. All but SetPrepared may take long, and run away from the audio thread.

// CheckCapture refuses a length that Learn would, before anything is recorded or copied.
//
//go:wasmexport checkCapture
func CheckCapture(voice bool, seconds float64) {
	switch {
	case voice && seconds < learn.MinVoiceSeconds:
		failed(learn.ErrNoVoice)
	case voice && seconds > learn.MaxSeconds:
		failed(learn.ErrVoiceTooLong)
	case seconds < learn.MinNoiseSeconds:
		failed(learn.ErrTooShort)
	case seconds > learn.MaxSeconds:
		failed(learn.ErrTooLong)
	}
}

// Learn answers with what it learns from the interleaved sound in the argument. It needs the live model.
//
//go:wasmexport learn
func Learn(voice bool, sampleRate, channels int32) {
	if voice {
		if v, err := learn.Voice(engines["live"], argument, int(sampleRate), int(channels)); !failed(err) {
			answer(v.Bytes())
		}
	} else if p, err := learn.Noise(engines["live"], argument, int(sampleRate), int(channels)); !failed(err) {
		answer(p.Bytes())
	}
}

// Rehearse learns a made-up noise for the current stream. While a capture of this length
// is being recorded, that has the browser optimise what Learn and Prepare will run, and grows the memory.
//
//go:wasmexport rehearse
func Rehearse(seconds float64) {
	argument = resized(argument, int(min(seconds, 5)*float64(current.sampleRate)))
	fillWithNoise(argument)
	if p, err := learn.Noise(engines["live"], argument, current.sampleRate, 1); err == nil {
		_, _ = current.PrepareProfile(p) // only the running matters
	}
}

// Check refuses what is stored in the argument if it cannot be read.
//
//go:wasmexport check
func Check(voice bool) {
	var err error
	if voice {
		_, err = engine.ParseVoice(argumentBytes())
	} else {
		_, err = engine.ParseProfile(argumentBytes())
	}
	failed(err)
}

// Prepare answers with what is stored in the argument, in the terms of the current stream's engine.
//
//go:wasmexport prepare
func Prepare(voice bool) {
	if voice {
		prepare(engine.ParseVoice, current.PrepareVoice)
	} else {
		prepare(engine.ParseProfile, current.PrepareProfile)
	}
}

func prepare[T any](parse func([]byte) (T, error), convert func(T) ([]float32, error)) {
	if stored, err := parse(argumentBytes()); !failed(err) {
		if prepared, err := convert(stored); !failed(err) {
			answer(prepared)
		}
	}
}

// SetPrepared copies in the argument, which Prepare made in any instance. An empty one clears.
//
//go:wasmexport setPrepared
func SetPrepared(voice bool) {
	if voice {
		failed(current.SetPreparedVoice(argument))
	} else {
		failed(current.SetPreparedProfile(argument))
	}
}
