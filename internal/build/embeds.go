package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

var (
	embedImport = regexp.MustCompile(`(import )?_ "embed"`)
	embedString = regexp.MustCompile(`//go:embed (\S+)\n(.*) string\n`)
)

// inlineEmbeds writes to dir an overlay for go build, in which the files that the packages under root
// embed are string literals, and returns its path. Importing embed links time and syscall/js, which
// a worklet cannot run and which would add a tenth to the download.
func inlineEmbeds(root, dir string) (string, error) {
	replace := map[string]string{}
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") {
			return err
		}
		source, err := os.ReadFile(path)
		if err != nil || !embedString.Match(source) {
			return err
		}
		source = embedString.ReplaceAllFunc(embedImport.ReplaceAll(source, nil), func(declaration []byte) []byte {
			match := embedString.FindSubmatch(declaration)
			content, readErr := os.ReadFile(filepath.Join(filepath.Dir(path), string(match[1])))
			err = errors.Join(err, readErr)
			return fmt.Appendf(nil, "\n%s = %+q\n", match[2], content)
		})
		replace[path] = filepath.Join(dir, path)
		return errors.Join(err, writeFile(replace[path], source))
	})
	if err != nil {
		return "", err
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, "overlay.json")
	return path, writeFile(path, overlay)
}
