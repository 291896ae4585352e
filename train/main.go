// Command train makes the live engine's model from public audio.
// docs/training.md describes the method. Run it from the project's root.
package main

import (
	"github.com/alecthomas/kong"

	"github.com/stillroom-audio/stillroom/train/corpus"
)

// audio is where the prepared recordings are.
type audio struct {
	Corpus string `default:".cache/corpus" help:"The folder of prepared audio."`
}

type prepare struct {
	audio
	Clones string `arg:"" help:"A folder of the sources' clones, named owner+name. Any that it lacks are fetched."`
}

func (p *prepare) Run() error { return corpus.Prepare(p.Clones, p.Corpus) }

func main() {
	var commands struct {
		Prepare prepare `cmd:"" help:"Fetch, screen and decode the training audio."`
		Fit     fit     `cmd:"" help:"Train a model, or go on with an unfinished run."`
		HeldOut heldOut `cmd:"" help:"Write some scenes as a test set, from voices and noises that training leaves out."`
	}
	ctx := kong.Parse(&commands)
	ctx.FatalIfErrorf(ctx.Run())
}
