package corpus

import (
	_ "embed"
	"fmt"
	"hash/crc32"
	"regexp"
	"strconv"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/engine"
)

// A Kind is a sort of recording.
type Kind string

// The kinds. A Note is one note of an instrument, and a Room an impulse response.
const (
	Speech Kind = "speech"
	Noise  Kind = "noise"
	Music  Kind = "music"
	Note   Kind = "note"
	Room   Kind = "room"
)

// Listing is the table of sources. docs/training.md explains its columns.
//
//go:embed sources.tsv
var Listing string

type source struct {
	kind                 Kind
	name, commit         string
	paths, except, group *regexp.Regexp
	screenDB, share      float64
	// file names what is prepared from the source. It changes with all that decides the contents.
	file string
}

func sources() (all []source) {
	for _, line := range strings.Split(strings.TrimSpace(Listing), "\n")[1:] {
		f := strings.Split(line, "\t")
		all = append(all, source{
			kind: Kind(f[0]), name: f[1], commit: f[2],
			paths: regexp.MustCompile(f[3]), except: regexp.MustCompile(f[4]), group: regexp.MustCompile(f[5]),
			screenDB: engine.Must(strconv.ParseFloat(f[6], 64)), share: engine.Must(strconv.ParseFloat(f[7], 64)),
			file: fmt.Sprintf("%s-%s-%08x", f[0], strings.Replace(f[1], "/", "+", 1), crc32.ChecksumIEEE([]byte(strings.Join(f[:7], "\t")))),
		})
	}
	return all
}

func (s *source) wants(path string) bool {
	return s.paths.MatchString(path) && (s.except.String() == "" || !s.except.MatchString(path))
}

// groupOf returns a file's speaker, or its sort of noise. With no pattern, each file stands alone.
func (s *source) groupOf(path string) string {
	if match := s.group.FindStringSubmatch(path); len(match) > 1 {
		return match[1]
	}
	return path
}
