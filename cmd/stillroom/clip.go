package main

import (
	"fmt"
	"math"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// cleanClip runs a method that needs the whole recording in memory.
func (w *worker) cleanClip(in *input, out *outputs) error {
	most := int64(engine.MaxClipSeconds * in.SampleRate)
	tooLong := readError(in.path, fmt.Errorf("it is too long for %s: %w; cut it, or choose an engine that streams",
		w.method.name, engine.ErrClipTooLong))
	if in.Frames > most+most/10 { // a header's length may be an estimate
		return tooLong
	}
	profile, err := w.profileFor(in)
	if err != nil {
		return err
	}
	dry, err := in.ReadUpTo(most + 1)
	if err != nil {
		return readError(in.path, err)
	}
	if int64(len(dry)/in.Channels) > most {
		return tooLong
	}
	clean, err := w.method.clip(dry, in.SampleRate, in.Channels, profile)
	if err != nil {
		return readError(in.path, err)
	}
	// A clip has no gains to hold at the limit, so that share of the input is mixed back.
	least := float32(math.Pow(10, -w.limit/20))
	vec.KeepBetween(dry, dry, 0, math.MaxFloat32)
	vec.Mix(clean, clean, dry, 1-least, least)
	out.noteInput(dry)
	return out.write(clean)
}
