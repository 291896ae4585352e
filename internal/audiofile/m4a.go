package audiofile

import (
	"bufio"
	"io"

	"github.com/tphakala/go-m4a/aacm4a"

	"github.com/stillroom-audio/stillroom/internal/media"
)

func openM4A(src *source, h media.Header) (*stream, error) {
	const packetFrames = 1024
	decoder, info, err := aacm4a.NewSeekableDecoder(src.from(0))
	if err != nil || h.CutShort {
		return nil, beyondReader("it is an MP4 file that is cut short, or that holds something other than mono or stereo AAC-LC")
	}
	s := &stream{Info: Info{Format: media.Format{SampleRate: info.SampleRate, Channels: info.Channels}}}
	lead, sound := s.framesIn(info.StartOffset.Seconds()), s.framesIn(info.Duration.Seconds())
	if decoder.SeekTime(0) != nil || sound+info.EncoderDelay > int64(info.FrameCount+2)*packetFrames {
		return nil, beyondReader("it is an M4A with several edits or with gaps")
	}
	samples := bufio.NewReader(decoder)
	if _, err := samples.Peek(1); err != nil { // HE-AAC may show only in its first packet
		return nil, beyondReader("it holds something other than AAC-LC")
	}
	s.Frames = lead + sound
	s.readWith(src, io.MultiReader(silence(s.wireBytes(lead)), io.LimitReader(samples, s.wireBytes(sound))))
	s.Metadata.addTags(src.from(0))
	if h.HasText {
		s.Metadata.other = append(s.Metadata.other, "chapters")
	}
	return s, nil
}
