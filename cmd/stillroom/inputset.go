package main

import (
	"errors"
	"io/fs"
	"os"

	"github.com/stillroom-audio/stillroom/internal/staged"
)

// inputSet knows the files that a run reads, under any of their names, so that no output replaces one.
type inputSet map[fingerprint][]fs.FileInfo

// fingerprint narrows the search for a file's identity.
type fingerprint struct{ size, modified int64 }

func fingerprintOf(info fs.FileInfo) fingerprint {
	return fingerprint{info.Size(), info.ModTime().UnixNano()}
}

// stat is os.Stat, with "-" standing for the given stream.
func stat(path string, standard *os.File) (fs.FileInfo, error) {
	if path == staged.Standard {
		return standard.Stat()
	}
	return os.Stat(path)
}

func newInputSet(paths ...string) inputSet {
	set := inputSet{}
	for _, path := range paths {
		if info, err := stat(path, os.Stdin); err == nil && info.Mode().IsRegular() {
			set[fingerprintOf(info)] = append(set[fingerprintOf(info)], info)
		}
	}
	return set
}

// createOutput stages an output that is none of the inputs.
func (s inputSet) createOutput(path string, force bool) (*staged.File, error) {
	if info, err := stat(path, os.Stdout); err == nil {
		for _, input := range s[fingerprintOf(info)] {
			if os.SameFile(info, input) {
				return nil, writeError(path, errors.New("it is an input, which is never replaced; choose another name"))
			}
		}
	}
	if path == staged.Standard && isTerminal(os.Stdout) {
		return nil, writeError(path, errors.New("it is a terminal; redirect it, or name a file"))
	}
	file, err := staged.Create(path, force)
	return file, writeError(path, err)
}
