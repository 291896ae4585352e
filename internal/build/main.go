// Build makes bin/ and dist/. build.sh runs it from the repository's root, with
// the names of the steps to run, or with none for all of them.
package main

import (
	"log"
	"os"
	"slices"
)

type step struct {
	name string
	run  func() error
}

// The site comes last: its service worker lists everything else in dist/.
var steps = []step{
	{"command", buildCommand},
	{"lib", buildLibrary},
	{"call", buildCall},
	{"site", buildSite},
}

func main() {
	log.SetFlags(0)
	wanted := os.Args[1:]
	for _, name := range wanted {
		if !slices.ContainsFunc(steps, func(s step) bool { return s.name == name }) {
			log.Fatalf("unknown step %q: see ./build.sh --help", name)
		}
	}
	for _, s := range steps {
		if len(wanted) > 0 && !slices.Contains(wanted, s.name) {
			continue
		}
		if err := s.run(); err != nil {
			log.Fatalf("building %s: %v", s.name, err)
		}
	}
}
