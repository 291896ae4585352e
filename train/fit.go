package main

import (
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

	"golang.org/x/sync/errgroup"

	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/live"
	"github.com/stillroom-audio/stillroom/internal/live/witness"
	"github.com/stillroom-audio/stillroom/train/corpus"
	"github.com/stillroom-audio/stillroom/train/scene"
)

// shards counts the optimisers. Each is a process with its own scenes and one thread, and they share
// their gradients: the tensors are too small for one operation to gain from several threads.
const shards = 2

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

// Run trains until the run has all its steps.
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
	if err := os.MkdirAll(f.Work, 0o755); err != nil {
		return err
	}
	meeting, err := os.MkdirTemp("", "stillroom-train")
	if err != nil {
		return err
	}
	defer os.RemoveAll(meeting)
	work, ctx := errgroup.WithContext(context.Background())
	for shard := range shards {
		work.Go(func() error { return f.optimise(ctx, r, all, shard, filepath.Join(meeting, "store")) })
	}
	return work.Wait()
}

// optimise starts one of the optimisers, and answers its requests. They find each other through a file.
func (f *fit) optimise(ctx context.Context, r run, all corpus.Corpus, shard int, meeting string) error {
	optimiser := exec.CommandContext(ctx, f.Python, "-B", "train/optimise.py")
	optimiser.Env = append(os.Environ(), "GLOO_SOCKET_IFNAME=lo",
		// Without this, glibc gives each large tensor back to the system, and training takes twice as long.
		"GLIBC_TUNABLES=glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=100000000000:glibc.malloc.hugetlb=1")
	optimiser.Stderr = os.Stderr
	answers, errIn := optimiser.StdinPipe()
	requests, errOut := optimiser.StdoutPipe()
	if err := errors.Join(errIn, errOut, optimiser.Start()); err != nil {
		return err
	}
	err := json.NewEncoder(answers).Encode(map[string]any{
		"framing": framing(),
		"plan": map[string]any{
			"first": r.Step, "steps": r.Steps, "rate": r.Rate, "cooling": r.Cooling, "seed": r.Seed, "report": f.Report,
			"hidden_planes": append([]int{}, live.PlanesOf[r.Without]...), "network": []byte(r.model.Network),
			"checkpoint": filepath.Join(f.Work, r.ID+".pt"), "precision": f.Precision,
			"shard": shard, "shards": shards, "meeting": meeting,
		},
	})
	if err == nil {
		err = f.serve(&r, all, shard, json.NewDecoder(requests), answers)
	}
	if err != nil {
		err = errors.Join(err, optimiser.Process.Kill())
	}
	return errors.Join(err, optimiser.Wait())
}

func (f *fit) serve(r *run, all corpus.Corpus, shard int, requests *json.Decoder, answers io.Writer) error {
	r.model.Network = string(make([]byte, gainnet.StoredBytes()))
	model, err := live.ParseModel(r.model.String())
	exchanges := make([]*exchange, max(runtime.GOMAXPROCS(0)/shards-1, 1))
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
					exchanges[i] = newExchange(scene.NewMaker(all, false), model, r.Seed<<48|uint64(r.Before+q.Step)<<12|uint64(i*shards+shard))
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
