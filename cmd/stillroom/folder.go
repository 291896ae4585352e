package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

func planFolder(c *console, in string, outs []string, container audiofile.Container) ([]job, error) {
	for _, out := range outs {
		if info, err := os.Stat(out); out == staged.Standard || err == nil && !info.IsDir() {
			return nil, writeError(out, fmt.Errorf("%s is a folder, so the output must be a folder too", in))
		}
		if resolve(out) == resolve(in) {
			return nil, writeError(out, errors.New("it is the input, which is never replaced; choose another folder"))
		}
	}
	jobs := findRecordings(c, in, outs)
	if len(jobs) == 0 {
		return nil, readError(in, errors.New("it holds no recordings"))
	}
	names, containers := make([]string, len(jobs)), make([]audiofile.Container, len(jobs))
	for i, j := range jobs {
		names[i], _ = filepath.Rel(in, j.in)
		containers[i] = containerFor(j.in, container)
	}
	for i, name := range distinctOutputs(names, containers) {
		for _, out := range outs {
			jobs[i].outputs = append(jobs[i].outputs, destination{filepath.Join(out, name), containers[i], true})
		}
	}
	// Starting the longest first keeps every core busy to the end.
	slices.SortStableFunc(jobs, func(a, b job) int { return cmp.Compare(b.size, a.size) })
	return jobs, nil
}

// distinctOutputs gives every input an output name of its own, also on a file system
// that ignores case. Where two would share one, the input whose name needs no
// change has it, and the others keep their extension: a.mp3 becomes a.mp3.wav.
func distinctOutputs(inputs []string, containers []audiofile.Container) []string {
	outputs := make([]string, len(inputs))
	wanted, taken := map[string]int{}, map[string]bool{}
	for i, input := range inputs {
		wanted[strings.ToLower(renamed(input, containers[i]))]++
	}
	for i, input := range inputs {
		name := renamed(input, containers[i])
		if key := strings.ToLower(name); wanted[key] == 1 || name == input && !taken[key] {
			outputs[i], taken[key] = name, true
		}
	}
	for i, name := range inputs {
		for outputs[i] == "" {
			if name += "." + string(containers[i]); !taken[strings.ToLower(name)] {
				outputs[i], taken[strings.ToLower(name)] = name, true
			}
		}
	}
	return outputs
}

// findRecordings walks a folder. It leaves out hidden files and any output folder inside it.
func findRecordings(c *console, root string, outs []string) (jobs []job) {
	var skipped []string
	isOutput := func(dir string) bool {
		return slices.ContainsFunc(outs, func(out string) bool { return resolve(out) == resolve(dir) })
	}
	// The separator makes the walk follow a root that is a link.
	start := filepath.Clean(root) + string(filepath.Separator)
	_ = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		hidden := path != start && strings.HasPrefix(entry.Name(), ".")
		switch {
		case err != nil:
			jobs = append(jobs, job{in: path, err: err})
		case entry.IsDir() && (hidden || isOutput(path)):
			return filepath.SkipDir
		case !entry.IsDir() && !hidden:
			info, err := os.Stat(path)
			switch {
			case err == nil && info.IsDir():
				c.warn(path, "skipped: links to folders are not followed")
			case err == nil && !info.Mode().IsRegular(), !isRecording(path):
				skipped = append(skipped, path)
			case err != nil:
				jobs = append(jobs, job{in: path, err: err})
			default:
				jobs = append(jobs, job{in: path, size: info.Size()})
			}
		}
		return nil
	})
	if len(skipped) == 1 {
		c.warn(skipped[0], "skipped: it is not a recording")
	} else if len(skipped) > 1 {
		c.warn(skipped[0], fmt.Sprintf("skipped, with %d more files that are not recordings", len(skipped)-1))
	}
	return jobs
}
