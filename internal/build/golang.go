package main

import (
	"os"
	"os/exec"
	"path/filepath"
)

func buildCommand() error {
	return goBuild([]string{"CGO_ENABLED=0"}, "-o", "bin/", "./cmd/stillroom")
}

// scratch holds what the compiler makes, so that it can see when nothing has changed.
const scratch = ".cache/build"

// buildWasm compiles a main package for the browser, and appends any sections.
func buildWasm(pkg, out string, sections ...byte) error {
	// Hot paths do not allocate, so the runtime is built for size: the plain allocator and collector, no inlining.
	env := []string{"GOOS=js", "GOARCH=wasm", "GOEXPERIMENT=nosizespecializedmalloc,nogreenteagc"}
	linked := filepath.Join(scratch, filepath.Base(out))
	err := goBuild(env, "-trimpath", "-buildvcs=false", "-gcflags=runtime=-l", "-ldflags=-s -w", "-o", linked, pkg)
	if err != nil {
		return err
	}
	module, err := os.ReadFile(linked)
	if err != nil {
		return err
	}
	return writeFile(out, append(mergeSegments(module), sections...))
}

func goBuild(env []string, args ...string) error {
	cmd := exec.Command("go", append([]string{"build"}, args...)...)
	cmd.Env = append(os.Environ(), env...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}
