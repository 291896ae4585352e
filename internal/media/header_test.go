package media

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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

func read(data []byte) (Header, bool) { return Read(bytes.NewReader(data), int64(len(data))) }

func TestReadsEachContainer(t *testing.T) {
	for name, data := range samples(t) {
		var want Format
		var bits int
		if _, err := fmt.Sscanf(name, "%d-%d-%d", &want.SampleRate, &want.Channels, &bits); err != nil {
			t.Fatal(name, err)
		}
		want.Encoding = IntegerEncoding(bits)
		got, ok := read(data)
		if got.Speakers = 0; !ok || got.Format != want || got.CutShort || got.HasPicture != strings.Contains(name, "video") {
			t.Errorf("%s: got %+v, %v", name, got, ok)
		}
	}
}

// made has ffmpeg save two seconds of sound. Its second input is three seconds of picture.
func made(t *testing.T, name, soundOptions, options string) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	line := "-v error " + soundOptions + " -f lavfi -i anoisesrc=d=2:r=16000:seed=1 -f lavfi -i color=s=16x16:d=3:r=5 -map 0 " + options
	if out, err := exec.Command("ffmpeg", append(strings.Fields(line), path)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTellsWholeFromCutAndJoined(t *testing.T) {
	for name, options := range map[string]string{
		"a.wav": "", "a.aiff": "", "a.mp3": "", "bare.mp3": "-write_xing 0", "a.aac": "", "a.ogg": "", "a.opus": "",
		"a.m4a": "", "indexed.m4a": "-movflags faststart", "a.webm": "", "live.webm": "-live 1", "video.mp4": "-map 1",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data := made(t, name, "", options)
			if h, ok := read(data); !ok || h.CutShort || h.Joined || h.Gaps || h.Unfinished || math.Abs(h.Seconds-2) > 0.15 {
				t.Errorf("whole: %+v", h)
			}
			if h, _ := read(data[:len(data)*3/4-1]); !h.CutShort {
				t.Errorf("cut: %+v", h)
			}
			if h, _ := read(slices.Concat(data, data)); h.CutShort || h.Gaps || !h.Joined && h.Seconds < 4 {
				t.Errorf("joined: %+v", h)
			}
		})
	}
}

func TestFindsTheSoundsOffset(t *testing.T) {
	for _, name := range []string{"a.mp4", "a.mov", "a.mkv", "a.webm"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data := made(t, name, "-itsoffset 0.5", "-map 1 -ar 48000")
			h, _ := read(data)
			// An encoder's lead-in, of up to 21 ms, is part of the track.
			if !h.HasPicture || !HasPicture(bytes.NewReader(data), int64(len(data))) || math.Abs(h.Offset-0.49) > 0.015 {
				t.Errorf("%+v", h)
			}
		})
	}
}

func TestNoticesWhatADecoderWouldMiss(t *testing.T) {
	t.Parallel()
	wav := append(WAVHeader{Format: Format{SampleRate: 8000, Channels: 1}}.Bytes(16000), make([]byte, 64000)...)
	if h, _ := read(wav); !h.Unfinished || h.Seconds != 4 {
		t.Errorf("a WAV that says 1 s and holds 4: %+v", h)
	}
	for _, name := range []string{"a.opus", "a.ogg"} {
		if h, _ := read(made(t, name, "", `-af asetpts=PTS+gte(T\,1)*3/TB`)); !h.Gaps || math.Abs(h.Seconds-5) > 0.1 {
			t.Errorf("%s with a gap: %+v", name, h)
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
		if got, _ := read(append(prefix, frames...)); got.Format != (Format{SampleRate: 22050, Channels: 2}) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestCountsJoinedOggStreams(t *testing.T) {
	page := func(flags byte, stamp uint64, body string) []byte {
		head := le.AppendUint64([]byte{'O', 'g', 'g', 'S', 0, flags}, stamp)
		return append(append(head, make([]byte, 12)...), append([]byte{1, byte(len(body))}, body...)...)
	}
	// A radio stream's count is far from 0 when its recording starts. The first packet lasts 20 ms.
	link := slices.Concat(page(2, 0, "OpusHead\x01\x01"), page(0, 9e6+960, "\x08"), page(4, 9e6+48000, "\x08"))
	if got, _ := read(bytes.Repeat(link, 4)); got.Seconds != 4 || !got.Joined {
		t.Errorf("got %+v, want four seconds", got)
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
		for range OggComments(bytes.NewReader(data), 0, int64(len(data))) {
			continue
		}
		if got, ok := read(data); ok && (got.SampleRate <= 0 || got.Channels <= 0 || !(got.Seconds >= 0 && got.Offset >= 0)) {
			t.Errorf("accepted %+v", got)
		}
	})
}

func TestStaysSmallEnoughForThePage(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", ".", "../keep").Output()
	if imports := strings.Fields(string(out)); err != nil || slices.Contains(imports, "fmt") || slices.Contains(imports, "os") {
		t.Errorf("%v: it imports %s", err, imports)
	}
}
