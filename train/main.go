// Command train makes the live engine's model from a folder of training audio.
// docs/training.md describes the method. Run it from the project's root.
package main

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/alecthomas/kong"

	"github.com/stillroom-audio/stillroom/train/corpus"
	"github.com/stillroom-audio/stillroom/train/scene"
)

// audio is where the recordings are.
type audio struct {
	Data  string `arg:"" type:"existingdir" help:"The training audio, with speech/ and noise/ inside."`
	Share string `default:"/usr/share" type:"existingdir" help:"Where Debian's packages of music and effects are."`
	All   bool   `help:"Train on the held-out audio too, as the shipped model does."`
}

// makers returns the scene makers for training and for validation.
func (a audio) makers() (training, validation *scene.Maker, err error) {
	speech, errSpeech := corpus.Speech(a.Data)
	noise, errNoise := corpus.Noise(a.Data)
	effects, errEffects := corpus.Effects(a.Share)
	vocals, errVocals := corpus.Vocals(a.Share)
	music, errMusic := corpus.Music(a.Share)
	font, err := os.ReadFile(filepath.Join(a.Share, "sounds/sf2/FluidR3_GM.sf2"))
	if err != nil {
		return nil, nil, err
	}
	instruments, err := scene.ParseSoundFont(font)
	all := scene.Recordings{Speech: speech, Vocals: vocals, Noise: append(noise, effects...), Music: music, Instruments: instruments}
	training = scene.NewMaker(all, func(heldOut bool) bool { return a.All || !heldOut })
	validation = scene.NewMaker(all, func(heldOut bool) bool { return heldOut })
	return training, validation, errors.Join(errSpeech, errVocals, errNoise, errEffects, errMusic, err)
}

func main() {
	var commands struct {
		Fit        fit        `cmd:"" help:"Train the model, or go on from the last checkpoint."`
		Validation validation `cmd:"" help:"Write a test set of held-out voices and noises."`
	}
	ctx := kong.Parse(&commands)
	ctx.FatalIfErrorf(ctx.Run())
}
