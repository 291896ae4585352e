package media

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"
	"slices"
)

// unknownSize in a 32-bit size field says that the size is elsewhere, or was not known.
const unknownSize = math.MaxUint32

// MaxMetadataBytes bounds the tags that are held in memory.
const MaxMetadataBytes = 32 << 20

// Format tags of the fmt chunk.
const (
	formatPCM        = 1
	formatFloat      = 3
	formatALaw       = 6
	formatMuLaw      = 7
	formatExtensible = 0xfffe
)

// WAVMarkBytes is the length of the mark that starts a WAV file.
const WAVMarkBytes = 12

func isWAV(b []byte) bool { return has(b, 0, "RIFF", "RF64", "BW64") && has(b, 8, "WAVE") }

// IndexWAV returns where a WAV file starts in b, or -1.
func IndexWAV(b []byte) int {
	for at := 8; at < len(b); at++ {
		i := bytes.Index(b[at:], []byte("WAVE"))
		if i < 0 {
			break
		}
		if at += i; isWAV(b[at-8:]) {
			return at - 8
		}
	}
	return -1
}

// WAVLayout says where things are in a WAV file.
type WAVLayout struct {
	Chunks    []Chunk
	TooLarge  []string // the IDs of the chunks that were not loaded
	DataStart int64    // 0 when there is no data chunk
	DataSize  int64    // as stated; -1 when the writer did not know it
	// End is where the last chunk ends, or 0 if the samples run on past what the header says of them.
	End int64

	statedEnd int64
	order     binary.ByteOrder
}

// ReadWAV lists the chunks of the WAV file at start. A size of -1 stands for a pipe, where it stops at the samples.
func ReadWAV(r io.ReaderAt, start, size int64) WAVLayout {
	mark := append(BytesAt(r, start, 8), make([]byte, 8)...)
	l := WAVLayout{order: le}
	if has(mark, 0, "RIFX") {
		l.order = be
	}
	l.statedEnd = start + 8 + int64(l.order.Uint32(mark[4:]))
	at, budget := start+WAVMarkBytes, int64(MaxMetadataBytes)
	for range maxParts {
		head := BytesAt(r, at, WAVMarkBytes)
		if len(head) < 8 || !isChunkID(head) || isWAV(head) {
			break
		}
		id, length, body := string(head[:4]), int64(l.order.Uint32(head[4:])), at+8
		switch {
		case id == "data" && l.DataStart == 0:
			l.DataStart = body
			l.DataSize = l.trueDataSize(r, length, size)
			if length = l.DataSize; length < 0 || size < 0 || length > size-body || l.RunsOn(r) {
				return l
			}
		case size >= 0 && length > size-body:
			l.End = size
			return l
		case length > budget:
			l.TooLarge = append(l.TooLarge, id)
		default:
			l.Chunks = append(l.Chunks, Chunk{id, BytesAt(r, body, int(length))})
			budget -= length
		}
		at = afterPadding(r, body+length, length)
	}
	l.End = at
	return l
}

// afterPadding passes the byte that follows a chunk of odd length, which some writers leave out.
func afterPadding(r io.ReaderAt, end, length int64) int64 {
	if length%2 == 1 && !isChunkID(BytesAt(r, end, 4)) {
		return end + 1
	}
	return end
}

// isChunkID reports whether b starts with four printable characters.
func isChunkID(b []byte) bool {
	return len(b) >= 4 && !slices.ContainsFunc(b[:4], func(c byte) bool { return c < ' ' || c > '~' })
}

// trueDataSize interprets the data chunk's size field; -1 means "to the end".
func (l *WAVLayout) trueDataSize(r io.ReaderAt, stated, fileSize int64) int64 {
	if ds64 := l.Find("ds64"); stated == unknownSize && len(ds64) >= 16 && le.Uint64(ds64[8:]) > 0 {
		l.statedEnd = int64(min(le.Uint64(ds64), 1<<62)) + 8
		return int64(min(le.Uint64(ds64[8:]), 1<<62))
	}
	left := fileSize - l.DataStart
	switch {
	case stated == 0 && !l.startsChunk(r, l.DataStart), stated == unknownSize:
		return -1
	case stated >= 1<<31-1<<17 && stated <= 1<<31 && (left < stated || left > stated+MaxMetadataBytes):
		return -1 // SoX, arecord and GStreamer write about 2 GiB to a pipe
	case left > unknownSize && !l.startsChunk(r, l.DataStart+stated):
		return -1 // the size has wrapped
	}
	return stated
}

// RunsOn reports whether more samples follow those that the header counts, as when a recorder died.
// It reads from the end of the stated samples on.
func (l *WAVLayout) RunsOn(r io.ReaderAt) bool {
	const harmless = 256 // padding
	end := afterPadding(r, l.DataStart+l.DataSize, l.DataSize)
	next := BytesAt(r, end, harmless+1)
	return len(next) > harmless && !startsTag(next) && IndexWAV(next) < 0 && !l.startsChunk(r, end)
}

// startsChunk reports whether a chunk is at an offset. Samples can look like an ID by chance, so its size must fit too.
func (l *WAVLayout) startsChunk(r io.ReaderAt, at int64) bool {
	head := BytesAt(r, at, WAVMarkBytes)
	if len(head) < 8 || !isChunkID(head) {
		return false
	}
	length := int64(l.order.Uint32(head[4:]))
	end := at + 8 + length
	if isWAV(head) || has(head, 0, "LIST", "id3 ", "ID3 ") || end <= l.statedEnd && l.statedEnd < unknownSize {
		return true
	}
	last := BytesAt(r, end-1, 6)
	return len(last) == 1 || len(last) == 2 || len(last) == 6 && isChunkID(last[1+length%2:]) && length < MaxMetadataBytes
}

// Find returns the body of the first chunk with an ID, or nil.
func (l *WAVLayout) Find(id string) []byte {
	if i := slices.IndexFunc(l.Chunks, func(c Chunk) bool { return c.ID == id }); i >= 0 {
		return l.Chunks[i].Body
	}
	return nil
}

// Format reads the fmt chunk. It returns false unless the samples are in one of the Encodings.
func (l *WAVLayout) Format() (f Format, ok bool) {
	b := l.Find("fmt ")
	if len(b) < 16 {
		return f, false
	}
	f = Format{SampleRate: int(l.order.Uint32(b[4:])), Channels: int(l.order.Uint16(b[2:]))}
	tag, width := l.order.Uint16(b), (l.order.Uint16(b[14:])+7)/8
	if tag == formatExtensible && len(b) >= 40 {
		tag, f.Speakers = l.order.Uint16(b[24:]), l.order.Uint32(b[20:])
	}
	for e := Int16; e <= MuLaw; e++ {
		if e.formatTag() == tag && e.Width() == int(width) {
			f.Encoding = e
			return f, true
		}
	}
	return f, false
}

func (f *file) wav() (h Header) {
	for at, i := int64(0), 0; i < maxParts; i++ {
		l := ReadWAV(f, at, f.Size())
		format, isPlain := l.Format()
		if h.Joined = i > 0; i == 0 {
			h.Format = format
		}
		size := f.Size() - l.DataStart
		h.CutShort = l.DataStart == 0 || l.DataSize > size
		if h.Unfinished = l.End == 0 && l.DataSize >= 0 && !h.CutShort; l.End > 0 {
			size = l.DataSize
		}
		if isPlain {
			h.Seconds += float64(size) / float64(format.FrameBytes()) / float64(format.SampleRate)
		}
		next := IndexWAV(f.at(l.End, 512))
		if l.End == 0 || next < 0 {
			break
		}
		at = l.End + int64(next)
	}
	return h
}
