package audiofile

import (
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func ffmpeg(t testing.TB, args ...string) []byte {
	t.Helper()
	var log strings.Builder
	cmd := exec.Command("ffmpeg", append([]string{"-v", "error"}, args...)...)
	cmd.Stderr = &log
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("ffmpeg %v: %v\n%s", args, err, &log)
	}
	return out
}

// encoded has ffmpeg save two seconds of a stereo sweep with a title, and returns the path.
func encoded(t testing.TB, name, options string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	const sweep = "aevalsrc=0.4*sin(900*t*t+800*t)|0.2*sin(3000*t):d=2:s=44100"
	ffmpeg(t, append(strings.Fields("-f lavfi -i "+sweep+" -metadata title=Été "+options), path)...)
	return path
}

func reference(t *testing.T, path string) []float32 {
	t.Helper()
	raw := ffmpeg(t, "-i", "file:"+path, "-f", "f32le", "-")
	samples := make([]float32, len(raw)/4)
	media.Float32.Decode(samples, raw)
	return samples
}

func saved(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t *testing.T, path string) (*Reader, []float32) {
	t.Helper()
	r, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	samples, err := r.ReadUpTo(1 << 30)
	if err != nil {
		t.Fatal(err)
	}
	return r, samples
}

// write saves samples in a container, and returns the path and the warnings.
func write(t *testing.T, c Container, info Info, samples []float32) (string, string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "-out: 100%d."+string(c))
	file := must(staged.Create(path, false))
	w := must(NewWriter(file, c, info))
	for _, err := range []error{w.Write(samples), w.Close(), file.Commit()} {
		if err != nil {
			t.Fatal(err)
		}
	}
	return path, strings.Join(w.Warnings(), "\n")
}

func expectSamples(t *testing.T, got, want []float32, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%d samples, want %d", len(got), len(want))
	}
	for i := range got {
		if !(math.Abs(float64(got[i]-want[i])) <= tolerance) {
			t.Fatalf("sample %d is %v, want %v", i, got[i], want[i])
		}
	}
}

func expectText(t *testing.T, got any, want string) {
	t.Helper()
	text := ""
	switch v := got.(type) {
	case error:
		text = v.Error()
	case []string:
		text = strings.Join(v, "\n")
	case string:
		text = v
	}
	if !strings.Contains(text, want) || want == "" && text != "" {
		t.Errorf("got %q, want %q", text, want)
	}
}

func tagValue(m Metadata, name string) string {
	kept, _ := m.split(func(n string) bool { return n == name })
	if len(kept) == 0 {
		return ""
	}
	return kept[0].value
}

func riff(chunks ...media.Chunk) []byte {
	body := []byte("WAVE")
	for _, c := range chunks {
		body = c.AppendTo(body)
	}
	return media.Chunk{ID: "RIFF", Body: body}.AppendTo(nil)
}

var (
	mono16    = media.Format{SampleRate: 16000, Channels: 1}
	mono16Fmt = media.Chunk{ID: "fmt ", Body: media.WAVHeader{Format: mono16}.Bytes(0)[20:36]}
	le, be    = binary.LittleEndian, binary.BigEndian
)
