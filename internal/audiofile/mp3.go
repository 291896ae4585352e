package audiofile

import (
	"errors"
	"fmt"
	"io"

	mp3 "github.com/tphakala/go-mp3"
	mp3pcm "github.com/tphakala/go-mp3/pcm"
)

func openMP3(src *source, start int64) (*stream, error) {
	survey := surveyMP3(src.from(start))
	// go-mp3 drops a last frame that a tag follows.
	frames := io.NewSectionReader(src, start, src.size-start-survey.trailer)
	decoder, err := mp3pcm.NewDecoder(frames, mp3pcm.WithF32())
	if err != nil { // Layer I or II, or not MPEG audio after all
		if !haveFFmpeg() {
			return nil, needsFFmpeg("it is not a readable MP3, and other formats need")
		}
		return openFFmpeg(src)
	}
	info := decoder.Info()
	trimmed := survey.samples - int64(info.EncoderDelay+info.EncoderPadding)
	// Decoders trim alike only where a LAME tag gives the delay and the true length.
	ordinary := !survey.unusual && !survey.cutShort &&
		(!survey.hasLengthTag || info.EncoderDelay > 0 && int64(info.TotalSamples) == trimmed)

	var s *stream
	switch {
	case !ordinary && !survey.freeFormat && haveFFmpeg():
		if s, err = openFFmpeg(src); err != nil {
			return nil, err
		}
	case survey.changesFormat:
		return nil, needsFFmpeg("its sample rate or channel count changes midway, which needs")
	case survey.hasLengthTag && int64(info.TotalSamples) < trimmed-2*mp3.FrameSize:
		return nil, needsFFmpeg("it is several MP3s joined together, which needs")
	default:
		s = &stream{wire: Float32, pcm: &endingWith{Reader: decoder, translate: func(err error) error {
			if errors.Is(err, mp3.ErrCorruptStream) && survey.cutShort {
				return errCutShort
			} else if !errors.Is(err, io.EOF) {
				return fmt.Errorf("it is damaged there (%w)", err)
			}
			return err
		}}}
		s.Format = Format{SampleRate: info.SampleRate, Channels: info.Channels}
		if ordinary {
			s.promised = trimmed - mp3.FrameSize/2 // less the decoder's own delay
		}
		s.Metadata.addTags(src.from(0))
		s.Metadata.other = append(s.Metadata.other, survey.otherTags...)
	}
	s.Frames = max(0, trimmed)
	s.cutShort = survey.cutShort || survey.hasLengthTag && int64(info.TotalSamples) > survey.samples+mp3.FrameSize
	return s, nil
}
