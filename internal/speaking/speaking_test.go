package speaking

import (
	"strings"
	"testing"
)

func TestDetector(t *testing.T) {
	// A letter is 20 ms: S is sure speech, s is doubtful, and a dot is none.
	speech := map[rune]float32{'S': 0.99, 's': 0.6, '.': 0.01}
	pause := strings.Repeat(".", 50)
	for name, c := range map[string]struct {
		frames string
		starts int
	}{
		"typing":                {strings.Repeat("SS....", 50), 0},
		"a door":                {"SSSssssssssssssss", 0},
		"murmur":                {strings.Repeat("s", 200), 0},
		"one word":              {"sSSSSSSSs", 1},
		"words with short gaps": {strings.Repeat("SSSSSSSSss..............", 5), 1},
		"two sentences":         {"SSSSSSSS" + pause + "SSSSSSSS", 2},
	} {
		var d Detector
		starts := 0
		for _, frame := range c.frames + pause {
			before := d.Speaking()
			if d.Add(speech[frame], 0.02); d.Speaking() && !before {
				starts++
			}
		}
		if starts != c.starts || d.Speaking() {
			t.Errorf("%s: %d starts, want %d; speaking a second later: %v", name, starts, c.starts, d.Speaking())
		}
	}
}
