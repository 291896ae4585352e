package audiofile

import (
	"bytes"
	"errors"
	"io"

	"github.com/tphakala/go-opus/oggopus"
)

const (
	// oggPageHeader is the size of a page's fixed part, which ends with its number of segments.
	oggPageHeader  = 27
	longestOggPage = oggPageHeader + 255 + 255*255
)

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
	s.Metadata.addOpusTags(src)
	return s, nil
}

// addOpusTags reads as much of the comment header as is in its first page (RFC 7845, 5.2).
func (m *Metadata) addOpusTags(src *source) {
	second := bytesAt(src, int64(oggPageSize(bytesAt(src, 0, longestOggPage))), longestOggPage)
	_, rest, _ := bytes.Cut(second[:min(len(second), oggPageSize(second))], []byte("OpusTags"))
	next := func() (text []byte, ok bool) {
		if ok = len(rest) >= 4 && int64(le.Uint32(rest)) <= int64(len(rest)-4); ok {
			text, rest = rest[4:][:le.Uint32(rest)], rest[4+le.Uint32(rest):]
		}
		return text, ok
	}
	if _, ok := next(); !ok || len(rest) < 4 { // the vendor
		return
	}
	count := le.Uint32(rest)
	for rest = rest[4:]; count > 0; count-- {
		comment, ok := next()
		if !ok {
			m.other = append(m.other, "cover art or other large tags, and those after them")
			return
		}
		name, value, _ := bytes.Cut(comment, []byte("="))
		m.add(string(name), string(value))
	}
}

// lastOggPage returns the file from the last page header on, or nil.
func lastOggPage(src *source) []byte {
	tail := bytesAt(src, max(0, src.size-longestOggPage), longestOggPage)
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
	return page != nil && page[5]&endOfStream != 0 && oggPageSize(page) <= len(page)
}

// oggPageSize is the size that a page claims.
func oggPageSize(page []byte) int {
	if len(page) < oggPageHeader {
		return oggPageHeader
	}
	size := oggPageHeader + int(page[oggPageHeader-1])
	for _, segment := range page[oggPageHeader:min(size, len(page))] {
		size += int(segment)
	}
	return size
}
