package recordings

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/engine"
)

func TestEveryCaseHasItsRecordings(t *testing.T) {
	all := list()
	for _, set := range []string{"call", "plca", "rnr"} {
		cases := string(engine.Must(os.ReadFile("../sets/" + set + ".tsv")))
		for _, row := range strings.Split(strings.TrimSpace(cases), "\n")[1:] {
			fields := strings.Fields(row)
			for _, name := range fields[len(fields)-2:] {
				if !slices.ContainsFunc(all, func(r recording) bool { return r.name == name }) {
					t.Errorf("%s needs %s", set, name)
				}
			}
		}
	}
}

func TestARecordingIsJoinedCutAndScaled(t *testing.T) {
	folder := t.TempDir()
	setUp := exec.CommandContext(t.Context(), "sh", "-ec", `git init -q a+b; cd a+b
		ffmpeg -v error -f lavfi -i anullsrc=r=44100 -t 0.5 1.wav
		ffmpeg -v error -f lavfi -i sine=r=8000 -t 2 2.wav
		git add .; git -c user.name=test -c user.email=test@example.com commit -qm sounds`)
	setUp.Dir = folder
	if out, err := setUp.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	r, path := recording{"speech/x.flac", "a/b", "HEAD", 1, regexp.MustCompile("wav$")}, filepath.Join(folder, "x.flac")
	if err := r.make(folder, path); err != nil {
		t.Fatal(err)
	}
	made := engine.Must(decode(path))
	if peak := slices.Max(made); len(made) != rate || slices.Max(made[:3*rate/4]) != 0 || peak < 0.49 || peak > 0.5 {
		t.Errorf("%d samples, with a peak of %g", len(made), peak)
	}
	if r.paths = regexp.MustCompile("mp3$"); r.make(folder, path) == nil {
		t.Error("a recording was made of no files")
	}
}
