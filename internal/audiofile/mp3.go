package audiofile

import (
	"io"
	"iter"

	mp3 "github.com/tphakala/go-mp3"

	"github.com/stillroom-audio/stillroom/internal/media"
)

func openMP3(src *source, start int64) (*stream, error) {
	frames := media.ReadStream(src, start, src.size)
	if frames.Layer != 3 {
		return nil, beyondReader("it is not a readable MP3")
	}
	s := &stream{Info: Info{Format: frames.Format}, wire: media.Float32, cutShort: frames.CutShort}
	s.Frames = s.framesIn(max(frames.Seconds, 0))
	s.Metadata.addTags(src.from(0))
	if frames.HasOtherTags {
		s.Metadata.other = append(s.Metadata.other, "APE or Lyrics3 tags")
	}
	next, stop := iter.Pull(frames.Frames)
	s.closers = append(s.closers, stop)
	d := &mp3Samples{stream: s, frames: frames, next: next, decoder: mp3.NewDecoder()}
	s.readWith(src, inPieces(func() ([]byte, error) {
		if err := d.decodeFrame(); err != nil {
			return nil, err
		}
		return d.trim(), nil
	}))
	return s, nil
}

// mp3Samples decodes a frame at a time, so that a frame that is lost still takes its time.
type mp3Samples struct {
	*stream
	frames   *media.Stream
	next     func() (media.Frame, bool)
	decoder  *mp3.Decoder
	stray    int64 // bytes so far
	silent   int64 // frames of the stream to come
	length   int64 // of a frame, in samples of a channel
	position int64 // in samples of a channel, before trimming
	samples  [2 * mp3.FrameSize]float32
	buffer   [8 * mp3.FrameSize]byte
}

func (d *mp3Samples) decodeFrame() error {
	clear(d.samples[:])
	if d.silent > 0 {
		d.silent--
		return nil
	}
	frame, ok := d.next()
	if !ok {
		return io.EOF
	}
	if frame.SampleRate != d.SampleRate || frame.Channels != d.Channels || frame.Layer != 3 {
		return beyondReader("its sample rate or channel count changes there")
	}
	d.length, d.silent = int64(frame.Samples), d.frames.Lost(d.stray+frame.Stray)-d.frames.Lost(d.stray)
	if d.stray += frame.Stray; frame.Stray > 0 {
		d.damaged = append(d.damaged, max(0, d.position-d.frames.Lead))
	}
	if d.silent > 0 { // the damage starts within this frame
		d.decoder.Reset()
		return nil
	}
	// A frame whose data lay in lost frames decodes to nothing, and so stays silent.
	_, _, err := d.decoder.DecodeFrame(frame.Data, d.samples[:])
	return err
}

// trim returns the frame's samples, without those that the encoder added.
func (d *mp3Samples) trim() []byte {
	within := func(position int64) int64 { return min(max(position-d.position, 0), d.length) * int64(d.Channels) }
	from := within(d.frames.Lead)
	sound := append(d.samples[from:max(from, within(d.frames.Padding[0]))], d.samples[max(from, within(d.frames.Padding[1])):within(d.position+d.length)]...)
	d.position += d.length
	media.Float32.Encode(d.buffer[:], sound)
	return d.buffer[:4*len(sound)]
}
