package main

import (
	"os"
	"os/exec"
)

func buildCommand() error {
	return goBuild([]string{"CGO_ENABLED=0"}, "-o", "bin/", "./cmd/stillroom")
}

// buildWasm compiles a main package for the browser.
func buildWasm(pkg, out string) error {
	dir, err := os.MkdirTemp("", "stillroom")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	overlay, err := inlineEmbeds("dsp", dir)
	if err != nil {
		return err
	}
	return goBuild([]string{"GOOS=js", "GOARCH=wasm"},
		"-overlay", overlay, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out, pkg)
}

func goBuild(env []string, args ...string) error {
	cmd := exec.Command("go", append([]string{"build"}, args...)...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}
