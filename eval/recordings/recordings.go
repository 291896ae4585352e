// Package recordings makes the audio for scores and benchmarks from public sources.
// Several of the recordings may not be redistributed, and no model may train on them.
//
// Each row of sources.tsv is one recording: the files of a source whose paths end in a
// match of a regular expression, joined in name order. Its seconds are the most to take
// from the start, or from the end if they are negative; 0 takes all.
package recordings

import (
	"cmp"
	_ "embed"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/harness"
	"github.com/stillroom-audio/stillroom/train/clones"
)

//go:embed sources.tsv
var sources string

type recording struct {
	name, source, commit string
	seconds              int
	paths                *regexp.Regexp
}

func list() (all []recording) {
	reader := csv.NewReader(strings.NewReader(sources))
	reader.Comma = '\t'
	for _, row := range engine.Must(reader.ReadAll())[1:] {
		all = append(all, recording{row[0], row[2], row[3], engine.Must(strconv.Atoi(row[1])), regexp.MustCompile("/" + row[4] + "$")})
	}
	return all
}

// Path returns where a recording is, given its name in sources.tsv, and makes it the
// first time. It reads from the folder of clones that STILLROOM_CLONES names, or else
// .cache/clones, and fetches a source that is not there.
func Path(name string) (string, error) {
	all := list()
	i := slices.IndexFunc(all, func(r recording) bool { return r.name == name })
	if i < 0 {
		return "", fmt.Errorf("there is no recording named %s", name)
	}
	path := harness.Path(".cache", "recordings", name)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	return path, all[i].make(cmp.Or(os.Getenv("STILLROOM_CLONES"), harness.Path(".cache", "clones")), path)
}

func (r recording) make(folder, path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	work, err := os.MkdirTemp(filepath.Dir(path), ".making")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)

	var parts []string
	err = clones.Each(folder, r.source, r.commit, func(p string) bool { return r.paths.MatchString("/" + p) }, func(p string, data []byte) error {
		if data == nil {
			return errors.New("the clone lacks this file")
		}
		parts = append(parts, filepath.Join(work, filepath.Base(p)))
		return os.WriteFile(parts[len(parts)-1], data, 0o666)
	})
	if err != nil {
		return err
	}
	if len(parts) == 0 {
		return fmt.Errorf("%s has no file for %s", r.source, r.name)
	}
	made := parts[0]
	if filepath.Ext(path) == ".flac" {
		made = filepath.Join(work, "made.flac")
		if err := r.convert(parts, made); err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
	}
	return os.Rename(made, path)
}
