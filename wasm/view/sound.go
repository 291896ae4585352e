//go:build js && wasm

package main

import (
	"syscall/js"

	"github.com/stillroom-audio/stillroom/internal/keep"
)

// A sound is a recording as it is, or as it was cleaned outside the stretches that are kept.
type sound struct {
	original, cleaned js.Value // AudioBuffers; cleaned may be undefined
	kept              []keep.Stretch
	rate              float64
	frames            int
}

func soundOf(v js.Value) sound {
	original := v.Get("original")
	s := sound{original: original, cleaned: v.Get("cleaned"), rate: original.Get("sampleRate").Float(), frames: original.Length()}
	if kept := v.Get("kept"); kept.Truthy() {
		for i := range kept.Length() {
			s.kept = append(s.kept, keep.Stretch{From: kept.Index(i).Index(0).Float(), To: kept.Index(i).Index(1).Float()})
		}
	}
	return s
}

// reader returns a function that reads each channel's frames from a start, until its next call.
func (s sound) reader(frames int) func(start int) [][]float32 {
	buffer := s.original
	if s.cleaned.Truthy() {
		buffer = s.cleaned
	}
	pieces := make([]floats, buffer.Get("numberOfChannels").Int())
	channels := make([][]float32, len(pieces))
	for c := range pieces {
		pieces[c] = newFloats(frames)
	}
	original := newFloats(frames)
	return func(start int) [][]float32 {
		for c, piece := range pieces {
			channels[c] = piece.pullChannel(buffer, c, start)
			if s.kept != nil {
				keep.Apply(channels[c], original.pullChannel(s.original, c, start), int64(start), int(s.rate), 1, s.kept)
			}
		}
		return channels
	}
}
