// Package audiofile reads and writes recordings as streams of interleaved
// float32 samples, with full scale at 1.
//
// Files are recognised by content, and ffmpeg's decoding is the reference. WAV,
// FLAC and ordinary MP3 are decoded in Go, to the same samples. Everything else
// goes to an installed ffmpeg. Without one, Go decoders that agree with it less
// exactly read the other MP3s, Ogg Opus, and AAC in M4A.
package audiofile

import (
	"fmt"
	"time"
)

// Past these limits a header is taken to be damaged.
const (
	minSampleRate = 1_000
	maxSampleRate = 768_000
	maxChannels   = 64
	maxHours      = 168
)

// Format describes a recording's samples.
type Format struct {
	SampleRate int
	Channels   int
	// Encoding is how the file stores a sample; Int16 for a lossy file.
	Encoding Encoding
	// Speakers is the WAV channel mask; 0 when the file has none.
	Speakers uint32
}

// Duration is the playing time of so many frames. A frame is one sample of each channel.
func (f Format) Duration(frames int64) time.Duration {
	return time.Duration(float64(frames) / float64(f.SampleRate) * float64(time.Second)).Round(time.Millisecond)
}

// FrameAt is the frame nearest to a time.
func (f Format) FrameAt(t time.Duration) int64 {
	return int64(t.Seconds()*float64(f.SampleRate) + 0.5)
}

// check refuses a header whose claims no recording could meet.
func (f Format) check(frames int64) error {
	switch {
	case f.SampleRate < minSampleRate || f.SampleRate > maxSampleRate:
		return damagedHeader("a sample rate of %d Hz", f.SampleRate)
	case f.Channels < 1 || f.Channels > maxChannels:
		return damagedHeader("%d channels", f.Channels)
	case frames/int64(f.SampleRate) > maxHours*3600:
		return damagedHeader("more than %d hours of audio", maxHours)
	}
	return nil
}

func damagedHeader(claim string, value int) error {
	return fmt.Errorf("its header claims "+claim+", so the file is damaged; save or download it again", value)
}
