package audiofile

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

func TestWAVKeepsItsEncoding(t *testing.T) {
	t.Parallel()
	for _, codec := range []string{"u8 -ac 1 -t 0.1001", "s16le", "s24le -ac 6", "f32le", "f64le", "alaw", "mulaw"} {
		in, samples := read(t, encoded(t, "in.wav", "-c:a pcm_"+codec))
		in.Exact = in.Channels == 2 // the others correct their header at the end
		path, warnings := write(t, WAV, in.Info, samples)
		expectSamples(t, reference(t, path), samples, 0)
		expectText(t, warnings, "")
		out, _ := read(t, path)
		if in.Channels <= 2 {
			in.Speakers = 0
		}
		if out.Format != in.Format || !out.Exact {
			t.Errorf("%s: wrote %+v from %+v", codec, out.Format, in.Format)
		}
	}
}

func TestEveryContainerKeepsSamplesAndTags(t *testing.T) {
	t.Parallel()
	in, samples := read(t, encoded(t, "in.flac", "-ar 48000 -sample_fmt s16 -metadata mood=calm -metadata track=3"))
	for c, want := range map[Container]struct {
		tolerance float64
		warning   string
	}{
		"wav": {0, "not copied to the output: mood"}, "flac": {0, ""}, "aiff": {0, ""}, "mp3": {0.15, ""},
		"ogg": {0.15, ""}, "opus": {0.15, ""}, "webm": {0.15, ""}, "m4a": {0.15, "not copied to the output: mood"},
	} {
		t.Run(string(c), func(t *testing.T) {
			t.Parallel()
			path, warnings := write(t, c, in.Info, samples)
			out, got := read(t, path)
			if len(got) != len(samples) {
				t.Fatalf("%d samples, want %d", len(got), len(samples))
			}
			expectSamples(t, got[2000:len(got)-2000], samples[2000:len(got)-2000], want.tolerance)
			expectText(t, warnings, want.warning)
			expectText(t, tagValue(out.Metadata, "title"), "Été")
			expectText(t, tagValue(out.Metadata, "track"), "3")
			if want.warning == "" {
				expectText(t, tagValue(out.Metadata, "mood"), "calm")
			}
		})
	}
}

func TestChunksSurviveInWAVAndAreNamedElsewhere(t *testing.T) {
	kept := []media.Chunk{{ID: "bext", Body: []byte("recorder \xe9")}, {ID: "cue ", Body: make([]byte, 28)}}
	in, samples := read(t, saved(t, "in.wav", riff(mono16Fmt, kept[0], media.Chunk{ID: "data", Body: make([]byte, 8)}, kept[1])))
	path, _ := write(t, WAV, in.Info, samples)
	if got, want := must(os.ReadFile(path)), riff(mono16Fmt, kept[0], kept[1], media.Chunk{ID: "data", Body: make([]byte, 8)}); !bytes.Equal(got, want) {
		t.Errorf("wrote %q, want %q", got, want)
	}
	_, warnings := write(t, FLAC, in.Info, samples)
	expectText(t, warnings, "broadcast data (bext), markers")
}

func TestLostCoverArtIsNamed(t *testing.T) {
	t.Parallel()
	cover := saved(t, "cover.png", ffmpeg(t, "-f", "lavfi", "-i", "color=s=8x8", "-frames:v", "1", "-c:v", "png", "-f", "image2pipe", "-"))
	plain := encoded(t, "plain.wav", "")
	for _, name := range []string{"a.mp3", "a.flac", "a.m4a"} {
		path := saved(t, name, nil)
		ffmpeg(t, "-y", "-i", plain, "-i", cover, "-map", "0", "-map", "1", "-c:v", "copy", "-disposition:v", "attached_pic", path)
		in, samples := read(t, path)
		expectSamples(t, samples, reference(t, path)[:2*88200], 1e-4)
		_, warnings := write(t, WAV, in.Info, samples)
		expectText(t, warnings, "not copied to the output: cover art")
	}
}

func TestHugeWAVBecomesRF64(t *testing.T) {
	header := media.WAVHeader{Format: mono16, MayBeHuge: true}
	path := saved(t, "huge.wav", header.Bytes(10<<30))
	if err := os.Truncate(path, int64(len(header.Bytes(-1)))+10<<30); err != nil { // sparse
		t.Fatal(err)
	}
	r := must(Open(path))
	defer r.Close()
	if seconds := must(runProbe(r.source)).Format.Duration; r.Frames != 5<<30 || r.framesIn(seconds) != 5<<30 || !r.Exact {
		t.Errorf("%d frames, and %v s to ffprobe", r.Frames, seconds)
	}
}

func TestLossyFormatsTakeAnyRate(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		container                Container
		rate, channels, expected int
	}{{"mp3", 96000, 1, 48000}, {"mp3", 20000, 2, 22050}, {"m4a", 192000, 1, 96000}, {"opus", 44100, 4, 48000}} {
		path, warnings := write(t, c.container, Info{Format: media.Format{SampleRate: c.rate, Channels: c.channels}}, make([]float32, c.rate*c.channels/4))
		expectText(t, warnings, "resampled")
		if r, got := read(t, path); r.SampleRate != c.expected || r.Channels != c.channels || r.Duration(int64(len(got)/c.channels)).Milliseconds() != 250 {
			t.Errorf("%+v gave %d samples of %+v", c, len(got), r.Format)
		}
	}
	_, err := NewWriter(nil, "mp3", Info{Format: media.Format{SampleRate: 48000, Channels: 6}})
	expectText(t, err, "MP3 holds at most 2 channels, not 6")
}

func TestLosslessStaysLossless(t *testing.T) {
	t.Parallel()
	for name, options := range map[string]string{"a.m4a": "-c:a alac -sample_fmt s32p", "a.ogg": "-c:a flac", "a.mov": "-c:a pcm_s16le"} {
		in, samples := read(t, encoded(t, name, options))
		_, extension, _ := strings.Cut(name, ".")
		path, _ := write(t, Container(extension), in.Info, samples)
		expectSamples(t, reference(t, path), samples, 0)
	}
}

func TestOversSaturateWithAWarning(t *testing.T) {
	path, warnings := write(t, WAV, Info{Format: mono16}, []float32{2, -2, 0.5})
	_, got := read(t, path)
	expectSamples(t, got, []float32{1, -1, 0.5}, 1.0/(1<<15))
	expectText(t, warnings, "6.0 dB above full scale")
}

func TestEmptyRecordingIsReadableOrRefused(t *testing.T) {
	t.Parallel()
	for _, c := range []Container{WAV, FLAC, "aiff"} {
		path, _ := write(t, c, Info{Format: mono16}, nil)
		_, got := read(t, path)
		expectSamples(t, got, nil, 0)
	}
	file := must(staged.Scratch())
	defer file.Discard()
	expectText(t, must(NewWriter(file, "mp3", Info{Format: mono16})).Close(), "the recording is empty")
}
