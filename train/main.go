// Command train makes the live engine's model from a folder of training audio.
// docs/training.md describes the method. Run it from the project's root.
package main

import (
	"github.com/alecthomas/kong"

	"github.com/stillroom-audio/stillroom/train/corpus"
	"github.com/stillroom-audio/stillroom/train/scene"
)

// audio is where the recordings are.
type audio struct {
	Data      string `arg:"" type:"existingdir" help:"The training audio, with speech/ and noise/ inside."`
	SoundFont string `default:"/usr/share/sounds/sf2/FluidR3_GM.sf2" type:"existingfile" help:"Notes to make music from (Debian: fluid-soundfont-gm)."`
	All       bool   `help:"Train on the held-out audio too, as the shipped model does."`
}

// makers returns the scene makers for training and for validation.
func (a audio) makers() (training, validation *scene.Maker, err error) {
	speech, err := corpus.Speech(a.Data)
	if err != nil {
		return nil, nil, err
	}
	noise, err := corpus.Noise(a.Data)
	if err != nil {
		return nil, nil, err
	}
	instruments, err := scene.ReadInstruments(a.SoundFont)
	training = scene.NewMaker(speech, noise, instruments, func(heldOut bool) bool { return a.All || !heldOut })
	return training, scene.NewMaker(speech, noise, instruments, func(heldOut bool) bool { return heldOut }), err
}

func main() {
	var commands struct {
		Fit        fit        `cmd:"" help:"Train the model, or go on from the last checkpoint."`
		Validation validation `cmd:"" help:"Write a test set of held-out voices and noises."`
	}
	ctx := kong.Parse(&commands)
	ctx.FatalIfErrorf(ctx.Run())
}
