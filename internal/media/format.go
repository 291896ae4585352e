package media

import "time"

// Format describes a recording's samples.
type Format struct {
	SampleRate int
	Channels   int
	// Encoding is how the file stores a sample; Int16 for a lossy file.
	Encoding Encoding
	// Speakers is the WAV channel mask; 0 when the file has none.
	Speakers uint32
}

// FrameBytes is the size of a stored frame. A frame is one sample of each channel.
func (f Format) FrameBytes() int64 { return int64(f.Channels * f.Encoding.Width()) }

// Duration is the playing time of so many frames, to the millisecond.
func (f Format) Duration(frames int64) time.Duration {
	return time.Duration(float64(frames) / float64(f.SampleRate) * float64(time.Second)).Round(time.Millisecond)
}

// FrameAt is the frame nearest to a time.
func (f Format) FrameAt(t time.Duration) int64 {
	return int64(t.Seconds()*float64(f.SampleRate) + 0.5)
}
