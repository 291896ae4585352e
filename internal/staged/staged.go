// Package staged writes files that appear whole or not at all.
//
// A File is written out of sight, and takes its name in Commit. Where the
// system has nameless files, even a killed process leaves nothing behind.
package staged

import (
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Standard is the path that stands for standard input or output.
const Standard = "-"

// File is an output that is not yet in place. Its Name is a path by which
// another process can open it, not the path that it will have.
type File struct {
	*os.File
	target    string // empty when there is nothing to move: a device, a pipe or a scratch file
	replace   bool
	nameless  bool
	borrowers []func()
}

// named holds the open files that have a temporary name, for Abandon.
var named = struct {
	sync.Mutex
	files map[*File]bool
}{files: map[*File]bool{}}

// Create starts the file that Commit will put at path. Unless replace is set,
// both return fs.ErrExist when a file is there. A symbolic link is followed.
// Standard output, a device or a pipe cannot be staged, and is written directly.
func Create(path string, replace bool) (*File, error) {
	if path == Standard {
		return &File{File: os.Stdout}, nil
	}
	old, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return stage(filepath.Dir(path), path, 0o666, replace)
	case err != nil:
		return nil, err
	case !old.Mode().IsRegular():
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		return &File{File: f}, err
	case !replace:
		return nil, fs.ErrExist
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return nil, err
	}
	return stage(filepath.Dir(path), path, old.Mode().Perm(), true)
}

// Scratch returns a private temporary file, which is gone after Discard.
func Scratch() (*File, error) {
	return stage(os.TempDir(), "", 0o600, false)
}

func stage(dir, target string, mode fs.FileMode, replace bool) (*File, error) {
	if f, err := openNameless(dir, mode); err == nil {
		return &File{File: f, target: target, replace: replace, nameless: true}, nil
	}
	return stageNamed(dir, target, mode, replace)
}

func stageNamed(dir, target string, mode fs.FileMode, replace bool) (*File, error) {
	named.Lock()
	defer named.Unlock()
	f, err := os.OpenFile(temporaryName(dir), os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	file := &File{File: f, target: target, replace: replace}
	named.files[file] = true
	return file, nil
}

func temporaryName(dir string) string {
	return filepath.Join(dir, ".stillroom-"+rand.Text()+".part")
}

// Lend notes that another process has the file open, and how to end that process and wait for it.
// Windows removes no file that is open, so Discard and Abandon do that first.
func (f *File) Lend(stop func()) {
	named.Lock()
	defer named.Unlock()
	f.borrowers = append(f.borrowers, stop)
}

// Staged reports whether the file is out of sight until Commit.
func (f *File) Staged() bool { return f.target != "" }

// Seekable reports whether a header, written next, can be corrected later.
// That is not so for a pipe, or for standard output that appends to a file.
func (f *File) Seekable() bool {
	if f.Staged() {
		return true
	}
	at, seekErr := f.Seek(0, io.SeekCurrent)
	_, appendErr := f.WriteAt(nil, 0)
	return at == 0 && seekErr == nil && appendErr == nil
}

// Commit puts the file in place and closes it.
func (f *File) Commit() error {
	defer f.Discard()
	if !f.Staged() {
		return nil
	}
	_, err := os.Lstat(f.target)
	exists := err == nil
	if exists {
		if !f.replace {
			return fs.ErrExist
		}
		// The earlier file may go only when a power cut cannot take this one.
		if err := f.Sync(); err != nil {
			return err
		}
	}
	named.Lock()
	defer named.Unlock()
	if !f.nameless {
		if err := f.Close(); err != nil {
			return err
		}
		return os.Rename(f.Name(), f.target)
	}
	if !exists {
		return link(f.File, f.target)
	}
	temporary := temporaryName(filepath.Dir(f.target))
	if err := link(f.File, temporary); err != nil {
		return err
	}
	if err := os.Rename(temporary, f.target); err != nil {
		return errors.Join(err, os.Remove(temporary))
	}
	return nil
}

// Discard closes the file and removes what was written. After Commit it does nothing.
func (f *File) Discard() {
	named.Lock()
	defer named.Unlock()
	f.discard()
}

func (f *File) discard() {
	for _, stop := range f.borrowers {
		stop()
	}
	if f.File != os.Stdout {
		_ = f.Close()
	}
	if named.files[f] {
		_ = os.Remove(f.Name())
		delete(named.files, f)
	}
}

// Abandon discards every unfinished file, and blocks any later Commit for good.
// It is for a process that is about to exit.
func Abandon() {
	named.Lock()
	for f := range named.files {
		f.discard()
	}
}
