package main

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/sound"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

// The tests run the command as a user does, in a process of its own: this binary, with asCommand set.
const asCommand = "STILLROOM_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
		return
	}
	os.Exit(m.Run())
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// desk is a folder in which a test works.
type desk struct {
	*testing.T
	dir string
}

func newDesk(t *testing.T) desk {
	t.Parallel()
	return desk{t, t.TempDir()}
}

func (d desk) check(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d desk) path(name string) string { return filepath.Join(d.dir, name) }

// shell returns a script that runs in the folder, with the command as $S.
func (d desk) shell(script string) *exec.Cmd {
	cmd := exec.Command("bash", "-o", "pipefail", "-c", script)
	cmd.Dir, cmd.Env = d.dir, append(os.Environ(), asCommand+"=1", "S="+must(os.Executable()))
	return cmd
}

// run asserts a script's exit status, and that it says each of the messages. With none, it must say nothing.
func (d desk) run(script string, status int, messages ...string) {
	d.Helper()
	cmd := d.shell(script)
	out, _ := cmd.CombinedOutput()
	missing := slices.ContainsFunc(messages, func(m string) bool { return !bytes.Contains(out, []byte(m)) })
	if got := cmd.ProcessState.ExitCode(); got != status || missing || len(messages) == 0 && len(out) > 0 {
		d.Fatalf("%s\nstatus %d, output %q\nwant %d, %q", script, got, out, status, messages)
	}
}

func (d desk) save(name string, format media.Format, samples []float32) {
	d.Helper()
	d.check(os.MkdirAll(filepath.Dir(d.path(name)), 0o777))
	file := must(staged.Create(d.path(name), true))
	w := must(audiofile.NewWriter(file, audiofile.WAV, audiofile.Info{Format: format}))
	d.check(w.Write(samples))
	d.check(w.Close())
	d.check(file.Commit())
}

func (d desk) load(name string) (media.Format, sound.Sound) {
	d.Helper()
	r, err := audiofile.Open(d.path(name))
	d.check(err)
	defer r.Close()
	return r.Format, must(r.ReadUpTo(1 << 30))
}

// expectSame asserts that the recordings all have the same samples.
func (d desk) expectSame(first string, others ...string) {
	d.Helper()
	_, want := d.load(first)
	for _, name := range others {
		if _, got := d.load(name); !slices.Equal(got, want) {
			d.Errorf("%s (%d samples) differs from %s (%d)", name, len(got), first, len(want))
		}
	}
}

// expectFiles asserts which files are under a folder, hidden ones included.
func (d desk) expectFiles(folder string, want ...string) {
	d.Helper()
	var got []string
	_ = fs.WalkDir(os.DirFS(d.path(folder)), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			got = append(got, path)
		}
		return nil
	})
	if slices.Sort(want); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
		d.Errorf("%s holds %q, want %q", folder, got, want)
	}
}

var mono = media.Format{SampleRate: 16000, Channels: 1}

// scene is up to five seconds of pink noise, with a voice from the third second on.
func scene(rate int, seconds float64) sound.Sound {
	voice := append(make(sound.Sound, 2*rate), sound.Voice(rate)...)
	return sound.Pink(1, rate, 5).At(-36).Plus(voice)[:int(seconds*float64(rate))]
}

func TestHelpAndVersion(t *testing.T) {
	d := newDesk(t)
	d.run("$S", 0, "stillroom denoise memo.m4a clean.wav")
	d.run("$S denoise --help", 0, "--learn 1m10s:1m15s", "--residue", "logmmse")
	d.run("$S --version", 0, "stillroom ")
}

func TestMistakesAreExplained(t *testing.T) {
	d := newDesk(t)
	d.save("in.wav", mono, scene(16000, 3))
	d.save("silent.wav", mono, make([]float32, 32000))
	d.save("4k.wav", media.Format{SampleRate: 4000, Channels: 1}, make([]float32, 10))
	for arguments, message := range map[string]string{
		"in.wav":                                        "it needs an input and an output",
		"--tau 21 in.wav out.wav":                       "--tau must be from 0 to 20",
		"--tau NaN in.wav out.wav":                      "--tau must be from 0 to 20",
		"--limit 101 in.wav out.wav":                    "--limit must be from 0 to 100",
		"--engine best in.wav out.wav":                  `no engine "best"`,
		"--learn 5 in.wav out.wav":                      "write it like 0:5",
		"--learn 0:1h in.wav out.wav":                   "longer than ten minutes",
		"--learn 0:1 --noise in.wav in.wav o.wav":       "can't be used together",
		"--format doc in.wav out.wav":                   "use one of wav, flac",
		"--noise - - out.wav":                           "only one input",
		"--engine wiener in.wav out.wav":                "needs noise to learn from; add --learn",
		"--engine klt --tau 5 --learn 0:1 in.wav o.wav": "the klt engine has no τ",
		"--engine rnr --speech in.wav in.wav o.wav":     "--speech is for --engine plca",
		"--speech in.wav --tau 3 in.wav o.wav":          "leave --tau out",
		"--learn 0.1:0.2 in.wav out.wav":                "too short",
	} {
		d.run("$S denoise "+arguments, statusUsage, message)
	}
	for arguments, message := range map[string]string{
		"gone.wav out.wav":                    "gone.wav: there is no such file",
		`$'a\033[2Jb' out.wav`:                `a\x1b[2Jb: there is no such file`,
		"in.wav out.txt":                      `out.txt: its extension ".txt" is not a format`,
		"in.wav gone/out.wav":                 "gone/out.wav: its folder does not exist",
		"4k.wav out.wav":                      "4k.wav: the sample rate must be from 8 to 192 kHz, not 4000 Hz",
		"--learn 10:15 in.wav out.wav":        "in.wav: --learn 10s:15s: the recording ends before that",
		"--noise silent.wav in.wav out.wav":   "silent.wav: the noise capture is silent",
		"--speech silent.wav in.wav out.wav":  "silent.wav: the recording of clean speech is silent",
		"--profile in.wav in.wav out.wav":     "in.wav: the noise profile is damaged",
		"--profile /dev/zero in.wav out.wav":  "the noise profile is damaged",
		"--residue ./out.wav in.wav out.wav":  "would both go to",
		"--residue gone/r.wav in.wav out.wav": "gone/r.wav: its folder does not exist",
	} {
		d.run("$S denoise "+arguments, statusFailed, message)
	}
	d.expectFiles(".", "in.wav", "silent.wav", "4k.wav")
}
