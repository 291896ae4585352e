package audiofile

import (
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

func stored(format media.Format, stated int64, samples []float32) []byte {
	data := make([]byte, len(samples)*format.Encoding.Width())
	format.Encoding.Encode(data, samples)
	return append(media.WAVHeader{Format: format}.Bytes(stated), data...)
}

// inFileAndPipe reads the same bytes both ways.
func inFileAndPipe(t *testing.T, data []byte, check func(path string)) {
	check(saved(t, "a.wav", data))
	check(pipedToStdin(t, data))
}

func TestWAVWhoseRecorderDied(t *testing.T) {
	voice := sound.Voice(16000)[:40000]
	for _, e := range []media.Encoding{media.Int16, media.Int24, media.Uint8, media.MuLaw} {
		format := media.Format{SampleRate: 16000, Channels: 1, Encoding: e}
		_, want := read(t, saved(t, "a.wav", stored(format, -1, voice)))
		for frames := int64(1); frames < 39000; frames += 997 { // whatever the next samples look like
			inFileAndPipe(t, stored(format, frames*format.FrameBytes(), voice), func(path string) {
				r, got := read(t, path)
				expectSamples(t, got, want, 0)
				expectText(t, r.Warnings(), "its header says that it ends at "+r.Duration(frames).String())
				if r.Exact && r.Frames != 40000 {
					t.Errorf("it promised %d frames", r.Frames)
				}
			})
		}
	}
}

func TestJoinedWAVs(t *testing.T) {
	format := media.Format{SampleRate: 16000, Channels: 1, Encoding: media.Int24}
	a, b := slices.Repeat([]float32{0.5}, 50001), slices.Repeat([]float32{-0.25}, 70000)
	tags := media.Chunk{ID: "LIST", Body: make([]byte, 100000)}.AppendTo([]byte{0})
	for name, first := range map[string][]byte{
		"whole": stored(format, 150003, a), "tagged": append(stored(format, 150003, a), tags...), "no length": stored(format, -1, a),
		"died": stored(format, 3000, a), "cut in a frame": append(stored(format, 180000, a), 1),
	} {
		t.Run(name, func(t *testing.T) {
			second := stored(format, 210000, b)
			inFileAndPipe(t, slices.Concat(first, second, second), func(path string) {
				r, got := read(t, path)
				expectSamples(t, got, slices.Concat(a, b, b), 0)
				expectText(t, r.Warnings(), "another WAV is joined on at 3.125s")
				if r.Exact && r.Frames < int64(len(got)) || len(r.Metadata.chunks) > 1 {
					t.Errorf("it promised %d frames, and has %d chunks", r.Frames, len(r.Metadata.chunks))
				}
			})
			inFileAndPipe(t, slices.Concat(first, stored(mono16, 140000, b)), func(path string) {
				expectText(t, failure(path), "past 3.125s: a second file is joined on there, with another rate, depth")
			})
		})
	}
}

func TestFloatsKeepTheirScale(t *testing.T) {
	format := media.Format{SampleRate: 16000, Channels: 1, Encoding: media.Float32}
	voice := sound.Voice(16000).At(-24)
	for scale, want := range map[float32]float32{1 << 31: 1, 1 << 23: 1, 1 << 15: 1, 30: 30} {
		samples, expected := slices.Clone(voice), slices.Clone(voice)
		for i, x := range voice {
			samples[i], expected[i] = x*scale, x*want
		}
		data := stored(format, int64(4*len(voice)), samples)
		r, got := read(t, saved(t, "a.wav", data))
		expectSamples(t, got, expected, 0)
		if path, _ := write(t, WAV, r.Info, got); !slices.Equal(must(os.ReadFile(path)), data) {
			t.Errorf("a WAV on the scale of %v was not written back as it was", scale)
		}
	}
	voice[100], voice[200] = 1e9, float32(math.Inf(1))
	if r, _ := read(t, saved(t, "a.wav", stored(format, -1, voice))); r.fullScale != 0 {
		t.Errorf("two bad samples made the scale %v", r.fullScale)
	}
}
