package audiofile

import (
	"io"

	"github.com/stillroom-audio/stillroom/internal/staged"
)

// Format tags of the fmt chunk.
const (
	formatPCM        = 1
	formatFloat      = 3
	formatALaw       = 6
	formatMuLaw      = 7
	formatExtensible = 0xfffe
)

// wavHeader is all that precedes the samples. go-wav writes neither tags nor G.711.
type wavHeader struct {
	Format
	chunks []chunk
	// mayBeHuge reserves the room that turns the file into RF64 past 4 GiB.
	mayBeHuge bool
}

// bytes returns the header for so many bytes of samples, or -1 if that is not
// known. Its length is the same for any size.
func (h wavHeader) bytes(dataSize int64) []byte {
	field := func(n int64) uint32 {
		if dataSize < 0 {
			return unknownSize
		}
		return uint32(min(n, unknownSize))
	}
	frames := dataSize / int64(h.Channels*h.Encoding.width())
	b := []byte("RIFF....WAVE")
	if h.mayBeHuge {
		b = chunk{"JUNK", make([]byte, 28)}.appendTo(b)
	}
	b = chunk{"fmt ", h.description()}.appendTo(b)
	if h.formatTag() != formatPCM {
		b = chunk{"fact", le.AppendUint32(nil, field(frames))}.appendTo(b)
	}
	for _, c := range h.chunks {
		b = c.appendTo(b)
	}
	b = le.AppendUint32(append(b, "data"...), field(dataSize))
	riffSize := int64(len(b)) - 8 + dataSize + dataSize%2
	le.PutUint32(b[4:], field(riffSize))
	if h.mayBeHuge && riffSize >= unknownSize {
		copy(b, "RF64")
		copy(b[12:], "ds64")
		for i, n := range []int64{riffSize, dataSize, frames} {
			le.PutUint64(b[20+8*i:], uint64(n))
		}
		le.PutUint32(b[len(b)-4:], unknownSize)
	}
	return b
}

func (h wavHeader) formatTag() uint16 {
	switch h.Encoding {
	case Float32, Float64:
		return formatFloat
	case ALaw:
		return formatALaw
	case MuLaw:
		return formatMuLaw
	default:
		return formatPCM
	}
}

// description is the body of the fmt chunk. The plain form, which every
// program reads, serves wherever there are no speaker positions to keep.
func (h wavHeader) description() []byte {
	const guidTail = "\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71"
	tag, bits, frameBytes := h.formatTag(), uint16(8*h.Encoding.width()), h.Channels*h.Encoding.width()
	b := le.AppendUint16(le.AppendUint16(nil, tag), uint16(h.Channels))
	b = le.AppendUint32(le.AppendUint32(b, uint32(h.SampleRate)), uint32(h.SampleRate*frameBytes))
	b = le.AppendUint16(le.AppendUint16(b, uint16(frameBytes)), bits)
	switch {
	case h.Channels > 2:
		le.PutUint16(b, formatExtensible)
		b = le.AppendUint32(le.AppendUint16(le.AppendUint16(b, 22), bits), h.Speakers)
		return append(le.AppendUint16(b, tag), guidTail...)
	case tag != formatPCM:
		return le.AppendUint16(b, 0)
	}
	return b
}

// wavEncoder writes samples after a header, and corrects the header where it can seek.
type wavEncoder struct {
	file     *staged.File
	header   wavHeader
	seekable bool
	declared int64
	written  int64
}

func startWAV(file *staged.File, info Info) (*Writer, error) {
	e := &wavEncoder{file: file, seekable: file.Seekable(), declared: -1}
	if info.Exact {
		e.declared = info.Frames * int64(info.Channels*info.Encoding.width())
	}
	chunks, lost := info.Metadata.asChunks()
	e.header = wavHeader{info.Format, chunks, !info.Exact && e.seekable || e.declared > unknownSize-2*maxMetadataBytes}
	_, err := file.Write(e.header.bytes(e.declared))
	return newWriter(e, info.Encoding, lost), err
}

func (e *wavEncoder) Write(p []byte) (int, error) {
	n, err := e.file.Write(p)
	e.written += int64(n)
	return n, err
}

func (e *wavEncoder) Close() error {
	// With no size in the header, padding would be read as a sample.
	if e.written%2 == 1 && (e.seekable || e.written == e.declared) {
		if _, err := io.WriteString(e.file, "\x00"); err != nil {
			return err
		}
	}
	if !e.seekable || e.written == e.declared {
		return nil
	}
	_, err := e.file.WriteAt(e.header.bytes(e.written), 0)
	return err
}
