package main

import (
	"errors"
	"fmt"
	"io/fs"
	"syscall"

	"github.com/stillroom-audio/stillroom/internal/staged"
)

func inputName(path string) string {
	if path == staged.Standard {
		return "standard input"
	}
	return path
}

func outputName(path string) string {
	if path == staged.Standard {
		return "standard output"
	}
	return path
}

// readError names the input that an error is about. It passes nil through.
func readError(path string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		err = errors.New("there is no such file or folder")
	}
	return fmt.Errorf("%s: %w", inputName(path), withoutPath(err))
}

// writeError names the output that an error is about, and says what to do. It passes nil through.
func writeError(path string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrExist):
		err = errors.New("it already exists; add --force to replace it")
	case errors.Is(err, fs.ErrNotExist):
		err = errors.New("its folder does not exist; create it first")
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		err = fmt.Errorf("%w; free some space, or write to another disk", withoutPath(err))
	}
	return fmt.Errorf("cannot write %s: %w", outputName(path), withoutPath(err))
}

// withoutPath drops a system error's path, which may be that of a temporary file.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
