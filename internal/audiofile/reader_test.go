package audiofile

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestReadsWhatFFmpegReads(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, options string
		encoding      Encoding
		builtIn       bool
	}{
		{"u8.wav", "-c:a pcm_u8", Uint8, true},
		{"bwf-24.wav", "-c:a pcm_s24le -write_bext 1 -ac 6", Int24, true},
		{"rf64-32.wav", "-c:a pcm_s32le -rf64 always", Int32, true},
		{"f32.wav", "-c:a pcm_f32le", Float32, true},
		{"f64.wav", "-c:a pcm_f64le", Float64, true},
		{"alaw.wav", "-c:a pcm_alaw", ALaw, true},
		{"mulaw.wav", "-c:a pcm_mulaw", MuLaw, true},
		{"adpcm.wav", "-c:a adpcm_ima_wav", Int16, false},
		{"16.flac", "-sample_fmt s16", Int16, true},
		{"24.flac", "-sample_fmt s32", Int24, true},
		{"8k.mp3", "-ar 8000 -ac 1", Int16, true},
		{"22k.mp3", "-ar 22050 -id3v2_version 3 -write_id3v1 1", Int16, true},
		{"24k.mp3", "-ar 24000", Int16, false},
		{"vbr.mp3", "-q:a 4", Int16, true},
		{"no-length-tag.mp3", "-write_xing 0", Int16, true},
		{"a.ogg", "", Int16, false},
		{"a.opus", "", Int16, false},
		{"a.m4a", "", Int16, false},
		{"a.webm", "-live 1", Int16, false},
		{"24.aiff", "-c:a pcm_s24be", Int24, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			path := encoded(t, c.name, c.options)
			want := reference(t, path)
			// The name lies about the format, and looks like an option and a URL.
			r, got := read(t, saved(t, "-i http:x.WAV", must(os.ReadFile(path))))
			expectSamples(t, got, want, 1e-5)
			expectText(t, r.Warnings(), "")
			expectText(t, tagValue(r.Metadata, "title"), "Été")
			if builtIn := r.stop == nil; r.Encoding != c.encoding || builtIn != c.builtIn {
				t.Errorf("encoding %v, built in %v; want %v, %v", r.Encoding, builtIn, c.encoding, c.builtIn)
			}
		})
	}
}

func TestWithoutFFmpeg(t *testing.T) {
	readable := map[string][]float32{}
	for name, options := range map[string]string{"a.m4a": "", "a.opus": "-b:a 128k", "24k.mp3": "-ar 24000"} {
		path := encoded(t, name, options)
		readable[path] = reference(t, path)
	}
	mono := must(os.ReadFile(encoded(t, "mono.mp3", "-ac 1 -write_xing 0")))
	stereo := must(os.ReadFile(encoded(t, "stereo.mp3", "")))
	refused := []string{
		encoded(t, "a.ogg", ""), saved(t, "notes.wav", []byte("not audio")),
		saved(t, "changing.mp3", slices.Concat(mono, stereo)), saved(t, "joined.mp3", slices.Concat(stereo, stereo)),
	}
	t.Setenv("PATH", "")
	for path, want := range readable {
		r, got := read(t, path)
		// Some versions of ffmpeg leave the padding on the end of an M4A.
		expectSamples(t, got, want[:2*r.SampleRate*r.Channels], 0.01)
		expectText(t, tagValue(r.Metadata, "title"), "Été")
	}
	for _, path := range refused {
		_, err := Open(path)
		expectText(t, err, "ffmpeg and ffprobe on the PATH; install them")
	}
}

func TestCutFileGivesWhatIsThereAndWarns(t *testing.T) {
	t.Parallel()
	for name, options := range map[string]string{
		"a.wav": "", "a.flac": "", "a.mp3": "", "a.ogg": "-page_duration 100000", "a.aiff": "",
		"a.webm": "", "a.m4a": "-movflags faststart",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := encoded(t, name, options)
			data := must(os.ReadFile(path))
			_, whole := read(t, path)
			r, got := read(t, saved(t, name, data[:len(data)*3/4]))
			if len(got) < len(whole)/4 || len(got) >= len(whole) {
				t.Fatalf("%d of %d samples", len(got), len(whole))
			}
			expectSamples(t, got[:len(got)/2], whole[:len(got)/2], 1e-5)
			expectText(t, r.Warnings(), "cut short")
			expectText(t, r.Warnings(), "ends at "+r.Duration(int64(len(got)/r.Channels)).String())
		})
	}
}

func TestFLACWithATagAppended(t *testing.T) {
	t.Parallel()
	path := encoded(t, "a.flac", "")
	_, want := read(t, path)
	r, got := read(t, saved(t, "a.flac", slices.Concat(must(os.ReadFile(path)), []byte("TAG"), make([]byte, 125))))
	expectSamples(t, got, want, 0)
	expectText(t, r.Warnings(), "data after the samples")
}

func TestWAVSizesAsWritersLeaveThem(t *testing.T) {
	samples := bytes.Repeat([]byte{0, 0x40}, 1000)
	withSize := func(size uint32) []byte {
		file := riff(mono16Fmt, chunk{"data", samples})
		le.PutUint32(file[40:], size)
		return file
	}
	unpadded := slices.Delete(riff(mono16Fmt, chunk{"odd ", []byte("abc")}, chunk{"data", samples}), 47, 48)
	title := chunk{"LIST", chunk{"INAM", []byte("\xc9t\xe9\x00")}.appendTo([]byte("INFO"))}
	for name, c := range map[string]struct {
		file           []byte
		samples        int
		warning, title string
	}{
		"never corrected":     {withSize(0), 1000, "", ""},
		"from ffmpeg's pipe":  {withSize(unknownSize), 1000, "", ""},
		"from SoX's pipe":     {withSize(0x7ffff000), 1000, "", ""},
		"from arecord's pipe": {withSize(0x80000000), 1000, "", ""},
		"too small":           {withSize(1000), 500, "last 1000 bytes", ""},
		"no padding":          {unpadded, 1000, "", ""},
		"Latin-1 tag after":   {riff(mono16Fmt, chunk{"data", samples}, title), 1000, "", "Été"},
		"empty, with a tag":   {riff(mono16Fmt, chunk{"data", nil}, title), 0, "", "Été"},
		"format after":        {riff(chunk{"data", samples}, mono16Fmt), 1000, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			r, got := read(t, saved(t, "a.wav", c.file))
			expectSamples(t, got, slices.Repeat([]float32{0.5}, c.samples), 0)
			expectText(t, r.Warnings(), c.warning)
			expectText(t, tagValue(r.Metadata, "title"), c.title)
		})
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	claiming := func(f Format) []byte { return append(wavHeader{Format: f}.bytes(4), 0, 0, 0, 0) }
	loose := claiming(Format{SampleRate: 48000, Channels: 1, Encoding: Int32})
	le.PutUint16(loose[34:], 24)
	m4a := must(os.ReadFile(encoded(t, "a.m4a", "")))
	other := encoded(t, "other.wav", "")
	for cause, file := range map[string][]byte{
		"empty":                         nil,
		"sample rate of 2000000000 Hz":  claiming(Format{SampleRate: 2e9, Channels: 1}),
		"30000 channels":                claiming(Format{SampleRate: 8000, Channels: 30000}),
		"more than 168 hours":           wavHeader{Format: mono16, mayBeHuge: true}.bytes(1 << 60),
		"header is damaged or cut":      claiming(mono16)[:30],
		"big-endian":                    append([]byte("RIFX"), claiming(mono16)[4:]...),
		"wrong end":                     loose,
		"FLAC header":                   []byte("fLaC\x00\xff\xff\xff"),
		"cut short before its index":    m4a[:len(m4a)/2],
		"not a recording, or is damage": bytes.Repeat([]byte("words "), 1000),
		"not a recording in a support":  []byte("ffconcat version 1.0\nfile " + filepath.Base(other) + "\n"),
	} {
		path := filepath.Join(filepath.Dir(other), "a.wav")
		if err := os.WriteFile(path, file, 0o600); err != nil {
			t.Fatal(err)
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Open(path)
		runtime.ReadMemStats(&after)
		expectText(t, err, cause)
		if used := after.TotalAlloc - before.TotalAlloc; used > 32<<20 {
			t.Errorf("%s: allocated %d bytes", cause, used)
		}
	}
}

func TestExcerptLeavesTheReaderAtTheStart(t *testing.T) {
	for _, name := range []string{"a.wav", "a.mp3", "a.ogg"} {
		path := encoded(t, name, "")
		_, whole := read(t, path)
		for to, want := range map[time.Duration][]float32{time.Second: whole[44100:88200], time.Hour: whole[44100:]} {
			for _, source := range []string{path, pipedToStdin(t, must(os.ReadFile(path)))} {
				r := must(Open(source))
				expectSamples(t, must(r.Excerpt(time.Second/2, to)), want, 0)
				expectSamples(t, must(r.ReadUpTo(1<<30)), whole, 0)
				r.Close()
			}
		}
	}
}

func pipedToStdin(t *testing.T, data []byte) string {
	out, in, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	go func() {
		for piece := range slices.Chunk(data, 1001) { // splits frames
			_, _ = in.Write(piece)
		}
		in.Close()
	}()
	stdin := os.Stdin
	os.Stdin = out
	t.Cleanup(func() { os.Stdin = stdin })
	return "-"
}

func TestIntegersRoundAndSaturate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e := rapid.SampledFrom([]Encoding{Uint8, Int16, Int24, Int32}).Draw(t, "encoding")
		x := rapid.OneOf(rapid.Float32(), rapid.Float32Range(-1.1, 1.1)).Draw(t, "sample")
		raw, back := make([]byte, e.width()), make([]float32, 1)
		e.encode(raw, []float32{x})
		e.decode(back, raw)
		step := 2 / float64(int64(1)<<(8*e.width()))
		if miss := float64(back[0]) - min(max(float64(x), -1), 1-step); max(miss, -miss) > max(step/2, 1e-9) {
			t.Fatalf("%v came back as %v", x, back[0])
		}
	})
}
