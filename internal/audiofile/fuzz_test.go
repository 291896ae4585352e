package audiofile

import (
	"os"
	"runtime/metrics"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

func allocatedBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// FuzzOpen takes damaged files through every parser here, and through the Go decoders.
func FuzzOpen(f *testing.F) {
	for name, options := range map[string]string{
		"a.wav": "-write_bext 1 -rf64 always", "a.mp3": "-write_id3v1 1", "a.flac": "-metadata_header_padding 4",
		"a.opus": "-b:a 6k", "a.m4a": "",
	} {
		if haveFFmpeg() { // the fuzzer's workers inherit the empty PATH, and need no seeds
			f.Add(must(os.ReadFile(encoded(f, name, options+" -t 0.02 -ar 8000 -ac 1"))))
		}
	}
	id3 := media.Chunk{ID: "id3 ", Body: []byte("ID3\x03\x00\x00\x00\x00\x00\x0cTIT2\x00\x00\x00\x02\x00\x00\x00a")}
	f.Add(riff(mono16Fmt, media.Chunk{ID: "data", Body: make([]byte, 64)}, id3))
	f.Add(append(media.WAVHeader{Format: media.Format{SampleRate: 8000, Channels: 3, Encoding: media.Int24, Speakers: 7}, MayBeHuge: true}.Bytes(1<<33), make([]byte, 90)...))
	f.Setenv("PATH", "")
	file := must(staged.Scratch())
	defer file.Discard()
	f.Fuzz(func(t *testing.T, data []byte) {
		must(file.WriteAt(data, 0))
		if err := file.Truncate(int64(len(data))); err != nil {
			t.Fatal(err)
		}
		before := allocatedBytes()
		if r, err := Open(file.Name()); err == nil {
			if samples, _ := r.ReadUpTo(1 << 12); len(samples)%r.Channels != 0 {
				t.Errorf("%d samples in %d channels", len(samples), r.Channels)
			}
			r.Close()
		}
		if used := allocatedBytes() - before; used > 128<<20 {
			t.Errorf("%d bytes of input took %d of memory", len(data), used)
		}
	})
}
