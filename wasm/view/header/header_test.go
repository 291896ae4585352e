package header

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// samples returns the files in testdata, which ffmpeg wrote and which are named RATE-CHANNELS-BITS.
func samples(t testing.TB) map[string][]byte {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.*")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	files := map[string][]byte{}
	for _, path := range paths {
		if files[filepath.Base(path)], err = os.ReadFile(path); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func read(data []byte) (Format, bool) { return Read(bytes.NewReader(data), int64(len(data))) }

func TestReadsEachContainer(t *testing.T) {
	for name, data := range samples(t) {
		var want Format
		if _, err := fmt.Sscanf(name, "%d-%d-%d", &want.SampleRate, &want.Channels, &want.Bits); err != nil {
			t.Fatal(name, err)
		}
		if got, ok := read(data); !ok || got != want {
			t.Errorf("%s: got %+v, %v", name, got, ok)
		}
	}
}

func TestFindsMP3AfterOtherBytes(t *testing.T) {
	frames := bytes.Repeat(samples(t)["22050-2-0.mp3"], 8)
	decoy := []byte{0xff, 0xfb, 0x94, 0xc0} // 48 kHz mono
	for name, prefix := range map[string][]byte{
		"cover art":    append([]byte("ID3\x03\x00\x00\x00\x08\x00\x00"), bytes.Repeat(decoy, 1<<15)...),
		"half a frame": append([]byte{7, 7}, decoy...),
	} {
		if got, _ := read(append(prefix, frames...)); got != (Format{SampleRate: 22050, Channels: 2}) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestCountsChainedOggStreams(t *testing.T) {
	page := func(flags byte, stamp uint64, body string) []byte {
		head := little.AppendUint64([]byte{'O', 'g', 'g', 'S', 0, flags}, stamp)
		return append(append(head, make([]byte, 12)...), append([]byte{1, byte(len(body))}, body...)...)
	}
	// A radio stream's count is far from 0 when its recording starts.
	link := slices.Concat(page(2, 0, "OpusHead\x01\x01"), page(0, 9e6, "sound"), page(4, 9e6+48000, "sound"))
	if got, _ := read(bytes.Repeat(link, 4)); got.ChainedFrames != 3*48000 {
		t.Errorf("got %+v, want three seconds before the last stream", got)
	}
}

func TestRefusesWhatIsNotAudio(t *testing.T) {
	noise := make([]byte, 1<<17)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, data := range [][]byte{nil, []byte("minutes of the meeting"), []byte("RIFF\x00\x00\x00\x00WEBP"), noise} {
		if got, ok := read(data); ok {
			t.Errorf("%.24q: got %+v", data, got)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, data := range samples(f) {
		f.Add(data)
		f.Add(data[:30])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if got, ok := read(data); ok && (got.SampleRate <= 0 || got.Channels <= 0) {
			t.Errorf("accepted %+v", got)
		}
	})
}
