package audiofile

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/media"
)

// failure reads a whole file, and returns why it cannot.
func failure(path string) error {
	r, err := Open(path)
	if err == nil {
		defer r.Close()
		_, err = r.ReadUpTo(1 << 30)
	}
	return err
}

// expectAt asserts that a fifth of a second of the sweep, from one time on, is at another in a recording, within 3 ms.
func expectAt(t *testing.T, r *Reader, got []float32, from, at float64) {
	t.Helper()
	rate := float64(r.SampleRate)
	var best, found float64
	for start := int((at - 0.03) * rate); start < int((at+0.03)*rate) && (start+r.SampleRate/5)*r.Channels <= len(got); start++ {
		var match float64
		for i := 0; i < r.SampleRate/5; i += 7 {
			x := from + float64(i)/rate
			match += math.Sin(900*x*x+800*x) * float64(got[(start+i)*r.Channels]) / (0.2 * rate / 5 / 7)
		}
		if match > best {
			best, found = match, float64(start)/rate
		}
	}
	if best < 0.9 || math.Abs(found-at) > 0.003 {
		t.Errorf("the sound of %v s is at %.4f s with a likeness of %.2f, want %v s", from, found, best, at)
	}
}

func expectSilence(t *testing.T, r *Reader, got []float32, from, to float64) {
	t.Helper()
	quiet := got[int(r.framesIn(from))*r.Channels : int(r.framesIn(to))*r.Channels]
	expectSamples(t, quiet, make([]float32, len(quiet)), 0)
}

func TestLateStartIsSilence(t *testing.T) {
	t.Parallel()
	const picture = "-f lavfi -i color=s=16x16:d=3:r=5 "
	for name, options := range map[string]string{"a.mp4": picture, "a.mkv": picture + "-c:a flac", "a.ts": picture, "a.m4a": "", "a.mka": "-c:a flac"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := saved(t, name, nil)
			ffmpeg(t, slices.Concat(words("-y -itsoffset 0.5 -i"), []string{encoded(t, "a.wav", "")}, strings.Fields(options), []string{path})...)
			r, got := read(t, path)
			expectSilence(t, r, got, 0, 0.45)
			expectAt(t, r, got, 1, 1.5)
			expectText(t, r.Warnings(), "")
		})
	}
}

func TestGapIsSilence(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"a.webm", "a.m4a", "a.opus"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := saved(t, name, nil)
			ffmpeg(t, "-y", "-i", encoded(t, name, ""), "-c", "copy", "-bsf:a", `setts=ts=TS+gte(TS*TB\,0.7)*3/TB`, "-page_duration", "100000", path)
			r, got := read(t, path)
			expectAt(t, r, got, 0.3, 0.3)
			expectSilence(t, r, got, 1, 3.6)
			expectAt(t, r, got, 1.5, 4.5)
			expectText(t, r.Warnings(), "")
		})
	}
}

// A live recorder's clock wavers and drifts. That must cut no holes in a recording, and a video must stay in step.
func TestJitterAndDrift(t *testing.T) {
	const blocks, frames = 30000, 960
	for _, c := range []struct {
		picture             bool
		jitter, drift, most float64
	}{{false, 0.04, 0.001, 0}, {true, 0.01, 0, 0}, {true, 0.01, 0.0005, 50}, {true, 0.01, -0.0005, 50}} {
		random := rand.New(rand.NewPCG(1, 1))
		line := timeline{timing: timing{slack: jitterSlack, picture: c.picture}, stream: &stream{Info: Info{Format: media.Format{SampleRate: 48000}}}}
		var corrections float64
		for i := range blocks {
			shift := line.place(float64(i)*0.02*(1+c.drift) + c.jitter*(2*random.Float64()-1)*float64(min(i, 1)))
			if line.frames += shift + frames; shift != 0 {
				corrections++
			}
		}
		if off := float64(line.frames)/48000 - blocks*0.02*(1+c.drift); corrections > c.most || c.picture && math.Abs(off) > 0.01 {
			t.Errorf("%+v: %v corrections, and %.3f s out at the end", c, corrections, off)
		}
	}
}

func FuzzTimeline(f *testing.F) {
	f.Add([]byte("\xe7\x83\x0f\x42\x40\xa3\x88\x81\x00\x00\x80abcd\xa3\x88\x81\x01\x00\x80abcd"))
	f.Fuzz(func(_ *testing.T, data []byte) {
		line := &timeline{timing: timing{picture: true}, stream: &stream{Info: Info{Format: mono16}}, in: bufio.NewReader(bytes.NewReader(data))}
		_, _ = io.CopyN(io.Discard, line, 1<<16)
	})
}

func TestDamageKeepsTheTimingAndIsPlaced(t *testing.T) {
	t.Parallel()
	harms := map[string]func(data []byte, from, to int) []byte{
		"zeroed": func(data []byte, from, to int) []byte { clear(data[from:to]); return data },
		"garbled": func(data []byte, from, to int) []byte {
			must(rand.NewChaCha8([32]byte{}).Read(data[from:to]))
			return data
		},
		"removed": slices.Delete[[]byte],
	}
	for _, c := range [][3]string{
		{"a.mp3", "", "zeroed garbled removed"}, {"vbr.mp3", "-q:a 2", "zeroed garbled removed"}, {"bare.mp3", "-write_xing 0", "zeroed garbled"},
		{"a.flac", "", "zeroed removed"}, {"a.opus", "-page_duration 100000", "garbled"}, {"a.ogg", "-page_duration 100000", "garbled"}, {"a.m4a", "", "zeroed"},
	} {
		for harm := range strings.FieldsSeq(c[2]) {
			t.Run(c[0]+" "+harm, func(t *testing.T) {
				t.Parallel()
				path := encoded(t, c[0], c[1])
				_, whole := read(t, path)
				data := must(os.ReadFile(path))
				r, got := read(t, saved(t, c[0], harms[harm](data, len(data)*40/100, len(data)*55/100)))
				if r.Duration(int64(max(len(got)-len(whole), len(whole)-len(got))/2)).Milliseconds() > 25 {
					t.Errorf("%d samples, want %d", len(got), len(whole))
				}
				lead := map[string]float64{"bare.mp3": 0.025}[c[0]]
				expectAt(t, r, got, 1.6, 1.6+lead)
				if len(r.Warnings()) != 1 || len(r.damaged) == 0 || math.Abs(r.Duration(r.damaged[0]).Seconds()-0.6) > 0.5 {
					t.Fatalf("%q", r.Warnings())
				}
				expectText(t, r.Warnings(), "damaged at "+r.Duration(r.damaged[0]).String())
			})
		}
	}
}

func TestStaleMP3LengthAddsNoSilence(t *testing.T) {
	t.Parallel()
	data := must(os.ReadFile(encoded(t, "a.mp3", "")))
	be.PutUint32(data[bytes.Index(data, []byte("Info"))+8:], 9000)
	r, got := read(t, saved(t, "a.mp3", slices.Insert(data, len(data)/2, make([]byte, 20)...)))
	expectAt(t, r, got, 1.6, 1.6)
	expectText(t, r.Warnings(), "cut short")
}

func TestJoinedFilesAreReadWhole(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"a.mp3", "a.flac", "a.opus", "a.ogg", "a.webm", "a.aac"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			data := must(os.ReadFile(encoded(t, name, "")))
			r, got := read(t, saved(t, name, slices.Concat(data, data)))
			if seconds := r.Duration(int64(len(got) / 2)).Seconds(); seconds < 3.99 || seconds > 4.11 {
				t.Errorf("%v s", seconds)
			}
			if warnings := fmt.Sprint(r.Warnings()); strings.Contains(warnings, "cut short") {
				t.Error(warnings)
			}
		})
	}
}

func TestFFmpegTakesOverAtTheSameSample(t *testing.T) {
	t.Parallel()
	first, second := must(os.ReadFile(encoded(t, "a.mp3", ""))), must(os.ReadFile(encoded(t, "b.mp3", "-ar 32000 -ac 1")))
	r, got := read(t, saved(t, "changing.mp3", slices.Concat(first, second)))
	expectAt(t, r, got, 1.7, 1.7)
	if seconds := r.Duration(int64(len(got) / 2)).Seconds(); seconds < 4 || seconds > 4.15 || !r.byFFmpeg {
		t.Errorf("%v s", seconds)
	}
	late := must(os.ReadFile(encoded(t, "late.m4a", "-output_ts_offset 0.5")))
	clear(late[len(late)*40/100 : len(late)*50/100])
	r, got = read(t, saved(t, "late.m4a", late))
	expectAt(t, r, got, 1.6, 2.1)
}

// withEdits returns an M4A that plays only some stretches of the sweep.
func withEdits(t *testing.T, stretches ...[2]float64) string {
	data := must(os.ReadFile(encoded(t, "a.m4a", "")))
	list := []byte{0, 0, 0, 0, 0, 0, 0, byte(len(stretches))}
	for _, s := range stretches {
		for _, field := range []float64{(s[1] - s[0]) * 1000, 1024 + s[0]*44100, 1 << 16} {
			list = be.AppendUint32(list, uint32(field))
		}
	}
	moov := bytes.LastIndex(data, []byte("moov"))
	for _, name := range []string{"moov", "trak", "edts", "elst"} {
		size := data[moov+bytes.Index(data[moov:], []byte(name))-4:]
		be.PutUint32(size, be.Uint32(size)+uint32(len(list)-20))
	}
	at := moov + bytes.Index(data[moov:], []byte("elst")) + 4
	return saved(t, "edited.m4a", slices.Replace(data, at, at+20, list...))
}

func TestEditsAreFollowed(t *testing.T) {
	t.Parallel()
	r, got := read(t, withEdits(t, [2]float64{0.5, 1.5}))
	expectAt(t, r, got, 0.6, 0.1)
	r, got = read(t, withEdits(t, [2]float64{1.2, 1.8}, [2]float64{0.2, 0.8}))
	expectAt(t, r, got, 1.3, 0.1)
	expectAt(t, r, got, 0.4, 0.8)
	if seconds := r.Duration(int64(len(got) / 2)).Seconds(); math.Abs(seconds-1.2) > 0.03 {
		t.Errorf("%v s", seconds)
	}
}
