package audiofile

import (
	"bytes"
	"math"
	"slices"
)

// unknownSize in a 32-bit size field says that the size is elsewhere, or was not known.
const unknownSize = math.MaxUint32

// maxMetadataBytes bounds the chunks that are held for copying.
const maxMetadataBytes = 32 << 20

// chunk is a RIFF chunk other than the samples.
type chunk struct {
	id   string
	body []byte
}

// appendTo appends the chunk as it is stored, padded to an even size.
func (c chunk) appendTo(b []byte) []byte {
	b = le.AppendUint32(append(b, c.id...), uint32(len(c.body)))
	return append(append(b, c.body...), make([]byte, len(c.body)%2)...)
}

// isChunkID reports whether b starts with four printable characters.
func isChunkID(b []byte) bool {
	return len(b) >= 4 && !bytes.ContainsFunc(b[:4], func(r rune) bool { return r < ' ' || r > '~' })
}

// riffLayout says where things are in a WAV file. go-wav shows neither its
// tags nor enough of its sizes to tell a cut file from a piped one.
type riffLayout struct {
	chunks    []chunk
	tooLarge  []string // the ids of the chunks that were not loaded
	dataStart int64    // 0 when there is no data chunk
	dataSize  int64    // as declared; -1 when the writer did not know it
	stray     int64    // bytes at the end that belong to no chunk
}

func (l *riffLayout) find(id string) []byte {
	if i := slices.IndexFunc(l.chunks, func(c chunk) bool { return c.id == id }); i >= 0 {
		return l.chunks[i].body
	}
	return nil
}

// walkRIFF lists a WAV file's chunks. In a pipe it stops at the samples.
func walkRIFF(src *source, start int64) riffLayout {
	const maxChunks = 4096
	var l riffLayout
	budget := int64(maxMetadataBytes)
	at := start + 12
	for range maxChunks {
		head := bytesAt(src, at, 8)
		if len(head) < 8 || !isChunkID(head) {
			break
		}
		id, size := string(head[:4]), int64(le.Uint32(head[4:]))
		body := at + 8
		switch {
		case id == "data" && l.dataStart == 0:
			l.dataStart, l.dataSize = body, l.trueDataSize(src, body, size)
			if size = l.dataSize; size < 0 || src.pipe != nil || size > src.size-body {
				return l
			}
		case src.pipe == nil && size > src.size-body:
			l.stray = src.size - at
			return l
		case size > budget:
			l.tooLarge = append(l.tooLarge, id)
		default:
			l.chunks = append(l.chunks, chunk{id, bytesAt(src, body, int(size))})
			budget -= size
		}
		// Some writers leave out the padding after a chunk of odd size.
		if at = body + size; size%2 == 1 && !isChunkID(bytesAt(src, at, 4)) {
			at++
		}
	}
	l.stray = max(0, src.size-at)
	return l
}

// trueDataSize interprets the data chunk's size field; -1 means "to the end".
func (l *riffLayout) trueDataSize(src *source, start, size int64) int64 {
	ds64 := l.find("ds64")
	if size == unknownSize && len(ds64) >= 16 {
		if size = int64(min(le.Uint64(ds64[8:]), math.MaxInt64)); size > 0 {
			return size
		}
	}
	left := src.size - start
	switch {
	case size == 0:
		// Either the writer never came back to its header, or there are no samples and tags follow.
		if next := bytesAt(src, start, 8); len(next) == 8 && isChunkID(next) && int64(le.Uint32(next[4:])) < maxMetadataBytes {
			return 0
		}
		return -1
	case size == unknownSize:
		return -1
	case size >= 1<<31-1<<17 && size <= 1<<31 && (src.pipe != nil || left < size || left > size+maxMetadataBytes):
		return -1 // SoX, arecord and GStreamer write about 2 GiB to a pipe
	case left > unknownSize:
		return -1 // the size has wrapped
	}
	return size
}
