package audiofile

import (
	"io"

	"github.com/tphakala/go-m4a/aacm4a"
)

func openM4A(src *source) (*stream, error) {
	unreadable := needsFFmpeg("it is a cut MP4 file, or holds something other than AAC-LC, which needs")
	decoder, info, err := aacm4a.NewDecoder(src.from(0))
	if err != nil {
		return nil, unreadable
	}
	s := &stream{wire: Int16}
	s.Format = Format{SampleRate: decoder.Info().SampleRate, Channels: decoder.Info().Channels}
	s.Frames = s.FrameAt(info.Duration)
	frameBytes := int64(s.Channels * s.wire.width())
	if _, err := io.CopyN(io.Discard, decoder, info.EncoderDelay*frameBytes); err != nil {
		return nil, unreadable
	}
	s.pcm = &endingWith{Reader: io.LimitReader(decoder, s.Frames*frameBytes), translate: func(err error) error {
		if err == io.EOF { //nolint:errorlint // a wrapped one is a failure
			return err
		}
		return unreadable
	}}
	s.Metadata.addTags(src.from(0))
	return s, nil
}
