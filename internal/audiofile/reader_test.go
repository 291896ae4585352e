package audiofile

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/stillroom-audio/stillroom/internal/media"
)

func TestReadsWhatFFmpegReads(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name, options string
		encoding      media.Encoding
		builtIn       bool
	}{
		{"u8.wav", "-c:a pcm_u8", media.Uint8, true},
		{"bwf-24.wav", "-c:a pcm_s24le -write_bext 1 -ac 6", media.Int24, true},
		{"rf64-32.wav", "-c:a pcm_s32le -rf64 always", media.Int32, true},
		{"f32.wav", "-c:a pcm_f32le", media.Float32, true},
		{"f64.wav", "-c:a pcm_f64le", media.Float64, true},
		{"alaw.wav", "-c:a pcm_alaw", media.ALaw, true},
		{"mulaw.wav", "-c:a pcm_mulaw", media.MuLaw, true},
		{"adpcm.wav", "-c:a adpcm_ima_wav", media.Int16, false},
		{"16.flac", "-sample_fmt s16", media.Int16, true},
		{"24.flac", "-sample_fmt s32", media.Int24, true},
		{"8k.mp3", "-ar 8000 -ac 1", media.Int16, true},
		{"22k.mp3", "-ar 22050 -id3v2_version 3 -write_id3v1 1", media.Int16, true},
		{"vbr.mp3", "-q:a 4", media.Int16, true},
		{"no-length-tag.mp3", "-write_xing 0", media.Int16, true},
		{"a.ogg", "", media.Int16, false},
		{"surround.opus", "-ac 6", media.Int16, false},
		{"alac.m4a", "-c:a alac -sample_fmt s32p", media.Int24, false},
		{"a.webm", "-live 1", media.Int16, false},
		{"24.aiff", "-c:a pcm_s24be", media.Int24, false},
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
			if builtIn := !r.byFFmpeg; r.Encoding != c.encoding || builtIn != c.builtIn {
				t.Errorf("encoding %v, built in %v; want %v, %v", r.Encoding, builtIn, c.encoding, c.builtIn)
			}
		})
	}
}

// These decoders differ from ffmpeg's by more than rounding, and give the same with or without it.
func TestWithoutFFmpeg(t *testing.T) {
	readable := map[string][]float32{}
	for name, options := range map[string]string{"a.m4a": "", "a.opus": "-b:a 128k", "24k.mp3": "-ar 24000"} {
		path := encoded(t, name, options)
		r, got := read(t, path)
		// Some versions of ffmpeg leave the padding on the end of an M4A.
		expectSamples(t, got, reference(t, path)[:2*r.SampleRate*r.Channels], 0.01)
		readable[path] = got
	}
	mono := must(os.ReadFile(encoded(t, "mono.mp3", "-ac 1 -write_xing 0")))
	stereo := must(os.ReadFile(encoded(t, "stereo.mp3", "")))
	refused := map[string]string{
		"Ogg Vorbis": encoded(t, "a.ogg", ""), "it is not WAV": saved(t, "notes.wav", []byte("not audio")),
		"past 2.038s: its sample rate or channel count changes": saved(t, "changing.mp3", slices.Concat(mono, stereo)),
		"several edits": withEdits(t, [2]float64{0, 0.5}, [2]float64{1, 1.5}),
	}
	t.Setenv("PATH", "")
	for path, want := range readable {
		r, got := read(t, path)
		expectSamples(t, got, want, 0)
		expectText(t, tagValue(r.Metadata, "title"), "Été")
	}
	for cause, path := range refused {
		err := failure(path)
		expectText(t, err, cause)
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
			expectSamples(t, got[:len(got)/2], whole[:len(got)/2], 1e-4)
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
		file := riff(mono16Fmt, media.Chunk{ID: "data", Body: samples})
		le.PutUint32(file[40:], size)
		return file
	}
	unpadded := slices.Delete(riff(mono16Fmt, media.Chunk{ID: "odd ", Body: []byte("abc")}, media.Chunk{ID: "data", Body: samples}), 47, 48)
	title := media.Chunk{ID: "LIST", Body: media.Chunk{ID: "INAM", Body: []byte("\xc9t\xe9\x00")}.AppendTo([]byte("INFO"))}
	for name, c := range map[string]struct {
		file           []byte
		samples        int
		warning, title string
	}{
		"never corrected":     {withSize(0), 1000, "", ""},
		"from ffmpeg's pipe":  {withSize(0xffffffff), 1000, "", ""},
		"from SoX's pipe":     {withSize(0x7ffff000), 1000, "", ""},
		"from arecord's pipe": {withSize(0x80000000), 1000, "", ""},
		"too small":           {withSize(1000), 1000, "its header says that it ends at 31ms", ""},
		"no padding":          {unpadded, 1000, "", ""},
		"Latin-1 tag after":   {riff(mono16Fmt, media.Chunk{ID: "data", Body: samples}, title), 1000, "", "Été"},
		"empty, with a tag":   {riff(mono16Fmt, media.Chunk{ID: "data", Body: nil}, title), 0, "", "Été"},
		"format after":        {riff(media.Chunk{ID: "data", Body: samples}, mono16Fmt), 1000, "", ""},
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
	claiming := func(f media.Format) []byte { return append(media.WAVHeader{Format: f}.Bytes(4), 0, 0, 0, 0) }
	loose := claiming(media.Format{SampleRate: 48000, Channels: 1, Encoding: media.Int32})
	le.PutUint16(loose[34:], 24)
	m4a := must(os.ReadFile(encoded(t, "a.m4a", "")))
	other := encoded(t, "other.wav", "")
	for cause, file := range map[string][]byte{
		"empty":                         nil,
		"sample rate of 2000000000 Hz":  claiming(media.Format{SampleRate: 2e9, Channels: 1}),
		"30000 channels":                claiming(media.Format{SampleRate: 8000, Channels: 30000}),
		"more than 168 hours":           media.WAVHeader{Format: mono16, MayBeHuge: true}.Bytes(1 << 60),
		"header is damaged or cut":      claiming(mono16)[:30],
		"big-endian":                    append([]byte("RIFX"), claiming(mono16)[4:]...),
		"wrong end":                     loose,
		"FLAC header":                   []byte("fLaC\x00\xff\xff\xff"),
		"several files joined":          slices.Concat(m4a, m4a),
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
