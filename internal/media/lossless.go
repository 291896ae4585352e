package media

import "math"

func (f *file) aiff() (h Header) {
	end := 8 + int64(be.Uint32(f.at(4, 4)))
	h.Joined = has(f.at(end+end%2, 4), 0, "FORM")
	for at, i := int64(12), 0; at+8 <= min(end, f.Size()) && i < maxParts; i++ {
		chunk := f.at(at, 26)
		size := int64(be.Uint32(chunk[4:]))
		switch string(chunk[:4]) {
		case "COMM":
			rate := math.Ldexp(float64(be.Uint32(chunk[18:])), int(be.Uint16(chunk[16:]))-16383-31) // an 80-bit float
			h.Format = Format{SampleRate: int(rate), Channels: int(be.Uint16(chunk[8:])), Encoding: IntegerEncoding(int(be.Uint16(chunk[14:])))}
			h.Seconds = float64(be.Uint32(chunk[10:])) / rate
		case "SSND":
			h.CutShort = at+8+size > f.Size()
		}
		at += 8 + size + size%2
	}
	return h
}

func (f *file) caf() (h Header) {
	description := f.at(20, 32)
	h.Format = Format{
		SampleRate: int(math.Float64frombits(be.Uint64(description))), Channels: int(be.Uint32(description[24:])),
		Encoding: IntegerEncoding(int(be.Uint32(description[28:]))),
	}
	for at, i := int64(8), 0; at >= 8 && at < f.Size() && i < maxParts; i++ {
		size := int64(be.Uint64(f.at(at+4, 8)))
		if size < 0 { // the samples run to the end
			break
		}
		h.CutShort = size > f.Size()-at-12
		at += 12 + size
	}
	return h
}

const flacInfoBytes = 26

// flac reads the STREAMINFO block of a stream that starts with its magic number.
func flac(stream []byte) (h Header) {
	fields := be.Uint64(stream[18:])
	h.Format = Format{SampleRate: int(fields >> 44), Channels: int(fields>>41&7) + 1, Encoding: IntegerEncoding(int(fields>>36&31) + 1)}
	h.Seconds = float64(fields&(1<<36-1)) / float64(h.SampleRate)
	return h
}
