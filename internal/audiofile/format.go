// Package audiofile reads and writes recordings as streams of interleaved
// float32 samples, with full scale at 1.
//
// Files are recognised by content. WAV, FLAC, MP3, Ogg Opus and AAC in M4A each have one reader, in
// Go. An installed ffmpeg gets what those cannot read, from the point at which they cannot. Either
// way the timeline is kept: a late start, a gap or a damaged stretch is silence.
package audiofile

import (
	"fmt"

	"github.com/stillroom-audio/stillroom/internal/media"
)

// Past these limits a header is taken to be damaged.
const (
	minSampleRate = 1_000
	maxSampleRate = 768_000
	maxChannels   = 64
	maxHours      = 168
)

// Info is what a recording's headers say.
type Info struct {
	media.Format
	// Frames is the expected length, or 0 if nothing says. If Exact is set, no more will come.
	Frames int64
	Exact  bool
	// Metadata is what the file holds besides samples.
	Metadata Metadata

	// fullScale is the value that a float WAV has for 1, if that is another. A WAV output has it too.
	fullScale float32
	// codec is ffmpeg's name for how the samples are stored, where the container has a choice.
	codec string
	video *video // nil without a picture
}

// check refuses a header whose claims no recording could meet.
func (i Info) check() error {
	const damaged = ", so the file is damaged; save or download it again"
	switch {
	case i.SampleRate < minSampleRate || i.SampleRate > maxSampleRate:
		return fmt.Errorf("its header claims a sample rate of %d Hz"+damaged, i.SampleRate)
	case i.Channels < 1 || i.Channels > maxChannels:
		return fmt.Errorf("its header claims %d channels"+damaged, i.Channels)
	case i.Frames/int64(i.SampleRate) > maxHours*3600:
		return fmt.Errorf("its header claims more than %d hours of audio"+damaged, maxHours)
	}
	return nil
}

// framesIn is the number of frames in so many seconds, which may be absurd.
func (i Info) framesIn(seconds float64) int64 {
	return int64(min(seconds, 2*maxHours*3600)*float64(i.SampleRate) + 0.5)
}
