package main

import (
	"path/filepath"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/live"
)

func TestOnlyTheSameSettingsGoOnWithARun(t *testing.T) {
	shipped, err := readRun("../dsp/live/" + modelFile)
	if err != nil {
		t.Fatal(err)
	}
	dir, first := t.TempDir(), settings{Steps: 100, Without: "nothing"}
	open := func(s settings) (run, error) {
		return openRun(s, dir, func() live.Parts { return live.Parts{Bases: shipped.model.Bases, Atoms: shipped.model.Atoms} })
	}
	r, _ := open(first)
	r.Step, r.model = 40, shipped.model
	if err := r.save(dir, nil); err != nil {
		t.Fatal(err)
	}
	if again, err := open(first); err != nil || again != r {
		t.Errorf("the same settings went on from step %d: %v", again.Step, err)
	}
	for _, s := range []settings{{Steps: 100, Without: "rnr"}, {Steps: 200, Without: "nothing"}} {
		if other, err := open(s); err != nil || other.ID == r.ID || other.Step != 0 || other.model.Network != "" {
			t.Errorf("%+v took up the run: %v", s, err)
		}
	}
	if next, err := open(settings{From: filepath.Join(dir, modelFile), Steps: 50}); err != nil || next.ID == r.ID || next.Before != 40 || next.model != r.model {
		t.Errorf("a run from the model starts after %d steps: %v", next.Before, err)
	}
	r.Step = 100
	if err := r.save(dir, nil); err != nil {
		t.Fatal(err)
	}
	if _, err := open(first); err == nil {
		t.Error("a finished run would train nothing, and say nothing")
	}
}
