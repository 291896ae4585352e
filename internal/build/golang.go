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
	return goBuild([]string{"GOOS=js", "GOARCH=wasm", "GOWASM=satconv,signext"},
		"-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", out, pkg)
}

func goBuild(env []string, args ...string) error {
	cmd := exec.Command("go", append([]string{"build"}, args...)...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}
