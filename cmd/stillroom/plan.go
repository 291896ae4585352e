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
// the residue. A container that is not empty overrides the names.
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
		d := destination{path: out, container: container}
		info, err := os.Stat(out)
		switch {
		case out == staged.Standard, err == nil && !info.IsDir() && !info.Mode().IsRegular(), strings.HasPrefix(out, "/dev/std"):
			d.container = cmp.Or(container, audiofile.WAV)
		case err == nil && info.IsDir(), os.IsPathSeparator(out[len(out)-1]):
			if in == staged.Standard {
				return nil, writeError(out, errors.New("it is a folder, and standard input has no name; name a file"))
			}
			name, c := outputFor(filepath.Base(in), container)
			d = destination{filepath.Join(out, name), c, true}
		case container == "":
			if d.container, err = audiofile.ParseContainer(filepath.Ext(out)); err != nil {
				return nil, writeError(out, fmt.Errorf("its extension %w", err))
			}
		}
		j.outputs = append(j.outputs, d)
	}
	return []job{j}, nil
}

// outputFor names an input's output. Unless a container is asked for, FLAC
// stays FLAC and all else becomes WAV, so that nothing is compressed twice.
func outputFor(name string, container audiofile.Container) (string, audiofile.Container) {
	extension := filepath.Ext(name)
	own, _ := audiofile.ParseContainer(extension)
	if container == "" && own == audiofile.FLAC {
		container = own
	}
	if container = cmp.Or(container, audiofile.WAV); own == container {
		return name, container
	}
	return strings.TrimSuffix(name, extension) + "." + string(container), container
}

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
	names := make([]string, len(jobs))
	for i, j := range jobs {
		names[i], _ = filepath.Rel(in, j.in)
	}
	for i, name := range distinctOutputs(names, container) {
		_, own := outputFor(names[i], container)
		for _, out := range outs {
			jobs[i].outputs = append(jobs[i].outputs, destination{filepath.Join(out, name), own, true})
		}
	}
	// Starting the longest first keeps every core busy to the end.
	slices.SortStableFunc(jobs, func(a, b job) int { return cmp.Compare(b.size, a.size) })
	return jobs, nil
}

// distinctOutputs gives every input an output name of its own, also on a file system
// that ignores case. Where two would share one, the input whose name needs no
// change has it, and the others keep their extension: a.mp3 becomes a.mp3.wav.
func distinctOutputs(inputs []string, container audiofile.Container) []string {
	outputs := make([]string, len(inputs))
	wanted, taken := map[string]int{}, map[string]bool{}
	for _, input := range inputs {
		name, _ := outputFor(input, container)
		wanted[strings.ToLower(name)]++
	}
	for i, input := range inputs {
		name, _ := outputFor(input, container)
		if key := strings.ToLower(name); wanted[key] == 1 || name == input && !taken[key] {
			outputs[i], taken[key] = name, true
		}
	}
	for i, name := range inputs {
		for _, own := outputFor(name, container); outputs[i] == ""; {
			if name += "." + string(own); !taken[strings.ToLower(name)] {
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
			case err == nil && !info.Mode().IsRegular(), !audiofile.IsRecording(path):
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
