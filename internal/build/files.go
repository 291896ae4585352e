package main

import (
	"bytes"
	"os"
	"path/filepath"
)

// writeFile makes the file and its folder. It leaves an unchanged file alone.
func writeFile(path string, content []byte) error {
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, content) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}

// copyFiles copies the files that match a pattern into a folder.
func copyFiles(pattern, dir string) error {
	paths, err := filepath.Glob(pattern)
	if err != nil {
		return err
	}
	for _, path := range paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if err := writeFile(filepath.Join(dir, filepath.Base(path)), content); err != nil {
			return err
		}
	}
	return nil
}
