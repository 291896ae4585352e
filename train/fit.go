package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/live"
	"github.com/stillroom-audio/stillroom/internal/live/witness"
	"github.com/stillroom-audio/stillroom/train/corpus"
	"github.com/stillroom-audio/stillroom/train/scene"
)

type fit struct {
	audio
	settings
	Out       string `default:"dsp/live" help:"Where the model goes."`
	Work      string `default:".cache/train" help:"Where checkpoints go."`
	Python    string `default:".cache/torch/bin/python" help:"A Python with PyTorch and NumPy."`
	Precision string `default:"bfloat16" enum:"bfloat16,float32" help:"Of the products. Choose float32 on a processor that lacks bfloat16."`
	Report    int    `default:"1000" help:"Steps between checkpoints."`
}

// A request is a line from the optimiser. Each brings the latest weights: the engine learns the
// noise when the network hears a pause, so the features depend on the network that they train.
type request struct {
	Want    string
	Count   int
	Step    int
	Network []byte
	Witness []byte
}

// Run starts the optimiser, and then answers its requests.
func (f *fit) Run() error {
	debug.SetGCPercent(200) // a scene leaves much garbage
	all, err := corpus.Open(f.Corpus)
	if err != nil {
		return err
	}
	r, err := openRun(f.settings, f.Out, func() live.Parts { return learnDictionaries(scene.NewMaker(all, false), f.Seed) })
	if err != nil {
		return err
	}
	optimiser := exec.CommandContext(context.Background(), f.Python, "-B", "train/optimise.py")
	// Without this, glibc gives each large tensor back to the system, and training takes twice as long.
	optimiser.Env = append(os.Environ(), "GLIBC_TUNABLES=glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=100000000000:glibc.malloc.hugetlb=1:glibc.malloc.arena_max=1:glibc.malloc.tcache_count=4000")
	optimiser.Stderr = os.Stderr
	answers, errIn := optimiser.StdinPipe()
	requests, errOut := optimiser.StdoutPipe()
	if err := errors.Join(errIn, errOut, os.MkdirAll(f.Work, 0o755), optimiser.Start()); err != nil {
		return err
	}
	err = json.NewEncoder(answers).Encode(map[string]any{
		"framing": framing(),
		"plan": map[string]any{
			"first": r.Step, "steps": r.Steps, "rate": r.Rate, "cooling": r.Cooling, "seed": r.Seed, "report": f.Report,
			"hidden_planes": append([]int{}, live.PlanesOf[r.Without]...), "network": []byte(r.model.Network),
			"checkpoint": filepath.Join(f.Work, r.ID+".pt"), "precision": f.Precision,
		},
	})
	if err == nil {
		err = f.serve(&r, all, json.NewDecoder(bufio.NewReader(requests)), answers)
	}
	return errors.Join(err, answers.Close(), optimiser.Wait())
}

func (f *fit) serve(r *run, all corpus.Corpus, requests *json.Decoder, answers io.Writer) error {
	r.model.Network = string(make([]byte, gainnet.StoredBytes()))
	model, err := live.ParseModel(r.model.String())
	exchanges := make([]*exchange, max(runtime.GOMAXPROCS(0)-1, 1))
	for err == nil {
		var q request
		if err = requests.Decode(&q); errors.Is(err, io.EOF) {
			return nil
		}
		if err = errors.Join(err, model.Weights.Read(string(q.Network))); err != nil {
			break
		}
		var answer [][]byte
		switch q.Want {
		case "scenes":
			for i := range exchanges {
				if exchanges[i] == nil { // a run that goes on must not hear the same calls again
					exchanges[i] = newExchange(scene.NewMaker(all, false), model, r.Seed<<48|uint64(r.Before+q.Step)<<12|uint64(i))
				}
			}
			answer = examples(exchanges, q.Count)
		case "held-out":
			answer = examples([]*exchange{newExchange(scene.NewMaker(all, true), model, 0)}, q.Count)
		case "witness":
			witness.Play(model, func(e *live.Engine, _ []float32, _ float32) { answer = append(answer, appendInputs(nil, e)) })
		case "save":
			r.Step, r.model.Network = q.Step, string(q.Network)
			err = r.save(f.Out, q.Witness)
		}
		for i := 0; i < len(answer) && err == nil; i++ {
			_, err = answers.Write(answer[i])
		}
	}
	return err
}

func examples(exchanges []*exchange, count int) [][]byte {
	made := make([][]byte, count)
	var work sync.WaitGroup
	for first, x := range exchanges {
		work.Go(func() {
			for i := first; i < count; i += len(exchanges) {
				made[i] = x.example()
			}
		})
	}
	work.Wait()
	return made
}
