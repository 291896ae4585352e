package audiofile

import (
	"bytes"
	"os"
	"slices"
	"testing"

	wavpcm "github.com/tphakala/go-wav/pcm"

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
			if c == "m4a" { // some versions of ffmpeg decode the padding that the file says to drop
				got = got[:out.Frames*2]
			}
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
	kept := []chunk{{"bext", []byte("recorder \xe9")}, {"cue ", make([]byte, 28)}}
	in, samples := read(t, saved(t, "in.wav", riff(mono16Fmt, kept[0], chunk{"data", make([]byte, 8)}, kept[1])))
	path, _ := write(t, WAV, in.Info, samples)
	if got, want := must(os.ReadFile(path)), riff(mono16Fmt, kept[0], kept[1], chunk{"data", make([]byte, 8)}); !bytes.Equal(got, want) {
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
		expectSamples(t, samples, reference(t, path), 1e-5)
		_, warnings := write(t, WAV, in.Info, samples)
		expectText(t, warnings, "not copied to the output: cover art")
	}
}

func TestHugeWAVBecomesRF64(t *testing.T) {
	header := wavHeader{Format: mono16, mayBeHuge: true}
	info := must(wavpcm.NewDecoder(bytes.NewReader(header.bytes(10 << 30)))).Info()
	if !info.Container.Sized64() || info.TotalFrames != 5<<30 || len(header.bytes(10<<30)) != len(header.bytes(-1)) {
		t.Errorf("the header reads as %+v", info)
	}
}

func TestContainerThatCannotHoldTheRateFails(t *testing.T) {
	file := must(staged.Scratch())
	defer file.Discard()
	w := must(NewWriter(file, "mp3", Info{Format: Format{SampleRate: 96000, Channels: 1}}))
	_ = w.Write(slices.Repeat([]float32{0.1}, 96000))
	expectText(t, w.Close(), "96000")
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
