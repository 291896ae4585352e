package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

// job is one recording to clean.
type job struct {
	in      string
	size    int64         // of the input, in bytes: its share of the progress bar
	outputs []destination // the cleaned audio, then the residue if that is wanted
	err     error         // why the input cannot be read, if that is known already
}

type destination struct {
	path      string
	container audiofile.Container
	inFolder  bool // of ours to create
}

// plan lists the jobs for an input, given the paths of the cleaned audio and
// the residue. The container, unless empty, is for the outputs whose names give none.
func plan(c *console, in string, outs []string, container audiofile.Container) ([]job, error) {
	info, err := stat(in, os.Stdin)
	if err != nil {
		return nil, readError(in, err)
	}
	var jobs []job
	if info.IsDir() {
		jobs, err = planFolder(c, in, outs, container)
	} else {
		jobs, err = planFile(in, info.Size(), outs, container)
	}
	if err != nil || len(outs) == 1 {
		return jobs, err
	}
	taken := map[string]bool{}
	for _, j := range jobs {
		for _, out := range j.outputs {
			key := strings.ToLower(resolve(out.path))
			if taken[key] {
				return nil, fmt.Errorf("the cleaned audio and the residue would both go to %s; give --residue another path", outputName(out.path))
			}
			taken[key] = true
		}
	}
	return jobs, nil
}

// resolve returns a path's absolute form, through the links in as much of it as exists.
func resolve(path string) string {
	path, _ = filepath.Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(resolve(parent), filepath.Base(path))
	}
	return path
}

func planFile(in string, size int64, outs []string, container audiofile.Container) ([]job, error) {
	j := job{in: in, size: size}
	for _, out := range outs {
		d := destination{path: out}
		info, err := os.Stat(out)
		switch {
		case out == staged.Standard, err == nil && !info.IsDir() && !info.Mode().IsRegular():
			d.container = cmp.Or(container, audiofile.WAV)
		case err == nil && info.IsDir(), os.IsPathSeparator(out[len(out)-1]):
			if in == staged.Standard {
				return nil, writeError(out, errors.New("it is a folder, and standard input has no name; name a file"))
			}
			c := containerFor(in, container)
			d = destination{filepath.Join(out, renamed(filepath.Base(in), c)), c, true}
		default:
			named, err := audiofile.ParseContainer(filepath.Ext(out))
			if d.container = cmp.Or(named, container); d.container == "" {
				return nil, writeError(out, fmt.Errorf("its extension %w", err))
			}
		}
		j.outputs = append(j.outputs, d)
	}
	return []job{j}, nil
}

// renamed gives a name a container's extension, unless it has that in any case.
func renamed(name string, container audiofile.Container) string {
	extension := filepath.Ext(name)
	if own, _ := audiofile.ParseContainer(extension); own == container {
		return name
	}
	return strings.TrimSuffix(name, extension) + "." + string(container)
}
