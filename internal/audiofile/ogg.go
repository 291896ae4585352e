package audiofile

import (
	"bytes"
	"errors"
	"io"

	"github.com/tphakala/go-opus/oggopus"
)

// oggPageHeader is the size of a page's fixed part, which ends with its number of segments.
const oggPageHeader = 27

func openOgg(src *source) (s *stream, err error) {
	if haveFFmpeg() {
		s, err = openFFmpeg(src)
	} else {
		s, err = openOpus(src)
	}
	if err != nil {
		return nil, err
	}
	s.cutShort = !oggIsWhole(src)
	return s, nil
}

func openOpus(src *source) (*stream, error) {
	decoder, err := oggopus.NewDecoder(src.from(0))
	// go-opus keeps surround channels in another order than WAV's, and reads one stream of a chain.
	if err != nil || decoder.Info().Channels > 2 || !bytes.Equal(oggSerial(bytesAt(src, 0, oggPageHeader)), oggSerial(lastOggPage(src))) {
		return nil, needsFFmpeg("it is Ogg Vorbis, or another Ogg file than plain Opus, which needs")
	}
	s := &stream{wire: Int16, pcm: &endingWith{Reader: decoder, translate: func(err error) error {
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return errCutShort
		}
		return err
	}}}
	s.Format = Format{SampleRate: oggopus.OutputSampleRate, Channels: decoder.Info().Channels}
	s.Frames, _ = decoder.Length()
	s.Metadata.addTags(src.from(0))
	return s, nil
}

// lastOggPage returns the file from the last page header on, or nil.
func lastOggPage(src *source) []byte {
	const longestPage = oggPageHeader + 255 + 255*255
	tail := bytesAt(src, max(0, src.size-longestPage), longestPage)
	at := bytes.LastIndex(tail[:max(0, len(tail)-oggPageHeader+5)], []byte("OggS\x00"))
	if at < 0 {
		return nil
	}
	return tail[at:]
}

func oggSerial(page []byte) []byte {
	if len(page) < oggPageHeader {
		return nil
	}
	return page[14:18]
}

// oggIsWhole reports whether the last page is complete and marked as the last.
// An Ogg file states no length, so no decoder notices a cut.
func oggIsWhole(src *source) bool {
	const endOfStream = 4
	page := lastOggPage(src)
	if page == nil || page[5]&endOfStream == 0 {
		return false
	}
	size := oggPageHeader + int(page[oggPageHeader-1])
	for _, segment := range page[oggPageHeader:min(size, len(page))] {
		size += int(segment)
	}
	return size <= len(page)
}
