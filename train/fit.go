package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/stillroom-audio/stillroom/internal/live"
)

type fit struct {
	Audio  audio    `embed:""`
	Seed   uint64   `default:"1"`
	Work   string   `default:".cache/train" help:"Where the checkpoint goes."`
	Out    string   `default:"dsp/live/model" help:"Where the model goes."`
	Python string   `default:"python3" help:"A Python with PyTorch and NumPy."`
	Args   []string `arg:"" optional:"" passthrough:"" help:"For optimise.py, after --."`
}

// Run starts the optimiser, and then answers its requests for scenes. Each request
// brings the latest weights: the engine learns the noise when the network hears a
// pause, so the features depend on the network that they train.
func (f *fit) Run() error {
	training, heldOut, err := f.Audio.makers()
	if err != nil {
		return err
	}
	if err := errors.Join(os.MkdirAll(f.Work, 0o755), os.MkdirAll(f.Out, 0o755)); err != nil {
		return err
	}
	bases, atoms := learnDictionaries(training, f.Seed)
	if err := errors.Join(
		os.WriteFile(filepath.Join(f.Out, "bases.bin"), bases, 0o644),
		os.WriteFile(filepath.Join(f.Out, "atoms.bin"), atoms, 0o644),
	); err != nil {
		return err
	}

	args := []string{"-B", "train/optimise.py", "--seed", strconv.FormatUint(f.Seed, 10), "--work", f.Work, "--out", f.Out}
	if len(f.Args) > 0 {
		args = append(args, f.Args[1:]...)
	}
	optimiser := exec.CommandContext(context.Background(), f.Python, args...)
	// Without this, glibc gives each large tensor back to the system, and training takes twice as long.
	optimiser.Env = append(os.Environ(), "GLIBC_TUNABLES=glibc.malloc.mmap_max=0:glibc.malloc.trim_threshold=100000000000:glibc.malloc.hugetlb=1")
	optimiser.Stderr = os.Stderr
	answers, errIn := optimiser.StdinPipe()
	pipe, errOut := optimiser.StdoutPipe()
	if err := errors.Join(errIn, errOut, optimiser.Start()); err != nil {
		return err
	}
	_, err = answers.Write(framing())
	for requests := bufio.NewReader(pipe); err == nil; {
		var validating bool
		var first, count, size uint64
		if _, err = fmt.Fscanln(requests, &validating, &first, &count, &size); err != nil {
			break
		}
		network := make([]byte, size)
		_, err = io.ReadFull(requests, network)
		model, maker, seed := live.NewModel(string(bases), string(atoms), string(network)), training, f.Seed
		if validating {
			maker, seed = heldOut, 0
		}
		for number := first; number < first+count && err == nil; number++ {
			_, err = answers.Write(example(model, maker.Make(seed, number)))
		}
	}
	return optimiser.Wait() // the pipes only break when the optimiser ends
}
