package media

import (
	"encoding/binary"
	"io"
)

var (
	be = binary.BigEndian
	le = binary.LittleEndian
)

// maxParts bounds the chunks, boxes or tags visited, and so the time spent on a damaged file.
const maxParts = 4096

// BytesAt returns up to n bytes from an offset.
func BytesAt(r io.ReaderAt, offset int64, n int) []byte {
	b := make([]byte, n)
	n, _ = r.ReadAt(b, offset)
	return b[:n]
}

// file makes many small reads cheap, by reading ahead.
type file struct {
	*io.SectionReader
	window []byte
	base   int64
}

func newFile(r io.ReaderAt, start, size int64) *file {
	return &file{SectionReader: io.NewSectionReader(r, start, max(0, size-start))}
}

// at returns n bytes from an offset, which stay valid. Those outside the file are zero, which no format takes for valid.
func (f *file) at(offset int64, n int) []byte {
	const ahead = 1 << 14
	if offset < f.base || offset-f.base > int64(len(f.window)-n) {
		f.window, f.base = make([]byte, n+ahead), max(offset, 0)
		_, _ = f.ReadAt(f.window, offset)
	}
	return f.window[max(offset, 0)-f.base:][:n]
}

// has reports whether one of the texts stands at an offset in b.
func has(b []byte, offset int, texts ...string) bool {
	for _, text := range texts {
		if len(b) >= offset+len(text) && string(b[offset:offset+len(text)]) == text {
			return true
		}
	}
	return false
}
