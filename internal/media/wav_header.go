package media

// Chunk is a part of a WAV file other than the samples.
type Chunk struct {
	ID   string
	Body []byte
}

// AppendTo appends the chunk as it is stored, padded to an even size.
func (c Chunk) AppendTo(b []byte) []byte {
	b = le.AppendUint32(append(b, c.ID...), uint32(len(c.Body)))
	return append(append(b, c.Body...), make([]byte, len(c.Body)%2)...)
}

// WAVHeader is all that precedes the samples.
type WAVHeader struct {
	Format
	Chunks []Chunk
	// MayBeHuge reserves the room that turns the file into RF64 past 4 GiB.
	MayBeHuge bool
}

// Bytes returns the header for so many bytes of samples, or -1 if that is not
// known. Its length is the same for any size.
func (h WAVHeader) Bytes(dataSize int64) []byte {
	field := func(n int64) uint32 {
		if dataSize < 0 {
			return unknownSize
		}
		return uint32(min(n, unknownSize))
	}
	frames := dataSize / h.FrameBytes()
	b := []byte("RIFF....WAVE")
	if h.MayBeHuge {
		b = Chunk{"JUNK", make([]byte, 28)}.AppendTo(b)
	}
	b = Chunk{"fmt ", h.description()}.AppendTo(b)
	if h.Encoding.formatTag() != formatPCM {
		b = Chunk{"fact", le.AppendUint32(nil, field(frames))}.AppendTo(b)
	}
	for _, c := range h.Chunks {
		b = c.AppendTo(b)
	}
	b = le.AppendUint32(append(b, "data"...), field(dataSize))
	riffSize := int64(len(b)) - 8 + dataSize + dataSize%2
	le.PutUint32(b[4:], field(riffSize))
	if h.MayBeHuge && riffSize >= unknownSize {
		copy(b, "RF64")
		copy(b[12:], "ds64")
		for i, n := range []int64{riffSize, dataSize, frames} {
			le.PutUint64(b[20+8*i:], uint64(n))
		}
		le.PutUint32(b[len(b)-4:], unknownSize)
	}
	return b
}

func (e Encoding) formatTag() uint16 {
	switch e {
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
func (h WAVHeader) description() []byte {
	const guidTail = "\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71"
	tag, bits, frameBytes := h.Encoding.formatTag(), uint16(8*h.Encoding.Width()), h.Channels*h.Encoding.Width()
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
