package header

import (
	"bytes"
	"encoding/binary"
	"math"
	"math/bits"
)

func (f file) wav(order binary.ByteOrder) Format {
	fields := f.chunk("fmt ", order)
	return Format{SampleRate: int(order.Uint32(fields[4:])), Channels: int(order.Uint16(fields[2:])), Bits: int(order.Uint16(fields[14:]))}
}

func (f file) aiff() Format {
	fields := f.chunk("COMM", big)
	rate := math.Ldexp(float64(big.Uint32(fields[10:])), int(big.Uint16(fields[8:]))-16383-31) // an 80-bit float
	return Format{SampleRate: int(rate), Channels: int(big.Uint16(fields)), Bits: int(big.Uint16(fields[6:]))}
}

// chunk returns the start of a WAV or AIFF file's chunk, or zeros if it has none of that name.
func (f file) chunk(name string, order binary.ByteOrder) []byte {
	const wanted = 18
	offset := int64(12)
	for range maxParts {
		head := f.at(offset, 8)
		if string(head[:4]) == name {
			return f.at(offset+8, wanted)
		}
		size := int64(order.Uint32(head[4:]))
		offset += 8 + size + size%2
	}
	return make([]byte, wanted)
}

// flac reads the STREAMINFO block of a stream that starts with its magic number.
func flac(stream []byte) Format {
	fields := big.Uint32(stream[18:])
	return Format{SampleRate: int(fields >> 12), Channels: int(fields>>9&7) + 1, Bits: int(fields>>4&31) + 1}
}

// mp4 walks the boxes in file order, stepping into those that lead to a sample description.
func (f file) mp4() Format {
	var offset int64
	var timescale int
	var sound bool
	for range maxParts {
		box := f.at(offset, 52)
		size := int64(big.Uint32(box))
		if size == 1 {
			size = int64(big.Uint64(box[8:]))
		}
		switch string(box[4:8]) {
		case "moov", "trak", "mdia", "minf", "stbl":
			size = 8
		case "mdhd":
			timescale = int(big.Uint32(box[20+8*(box[8]&1):])) // version 1 has 64-bit dates
		case "smhd":
			sound = true
		case "stsd":
			if sound {
				// The entry's rate has 16 bits, and may be that of HE-AAC's core. The clock then tells.
				rate := int(big.Uint16(box[48:]))
				if rate <= 1 || timescale == 2*rate || timescale == 4*rate {
					rate = timescale
				}
				return Format{SampleRate: rate, Channels: int(big.Uint16(box[40:]))}
			}
		}
		offset += size
	}
	return Format{}
}

// Matroska's element IDs.
const (
	segmentID            = 0x18538067
	tracksID             = 0x1654ae6b
	trackEntryID         = 0xae
	codecID              = 0x86
	audioID              = 0xe1
	samplingFrequencyID  = 0xb5
	outputFrequencyID    = 0x78b5
	channelsID           = 0x9f
	clusterID            = 0x1f43b675
	longestElementHeader = 16
)

// matroska walks the elements in file order, until the first audio track has been described.
func (f file) matroska() Format {
	var format Format
	var offset int64
	var opus bool
	for range maxParts {
		element := f.at(offset, longestElementHeader+8)
		id, idLength := varint(element)
		size, sizeLength := varint(element[idLength:])
		size &^= 1 << (7 * sizeLength)
		value := element[idLength+sizeLength:]
		if format.Channels > 0 && (id == trackEntryID || id == clusterID) {
			break
		}
		switch id {
		case segmentID, tracksID, trackEntryID:
			size = 0
		case audioID:
			size, format.Channels = 0, 1
		case codecID:
			opus = bytes.HasPrefix(value, []byte("A_OPUS"))
		case channelsID:
			format.Channels = int(value[0])
		case samplingFrequencyID, outputFrequencyID: // they differ in HE-AAC, whose output is the higher
			rate := math.Float64frombits(big.Uint64(value))
			if size == 4 {
				rate = float64(math.Float32frombits(big.Uint32(value)))
			}
			format.SampleRate = max(format.SampleRate, int(rate))
		}
		offset += int64(idLength+sizeLength) + int64(size)
	}
	if opus {
		format.SampleRate = opusRate
	}
	return format
}

// varint reads an EBML integer, with its length marker still set.
func varint(b []byte) (value uint64, length int) {
	length = min(8, bits.LeadingZeros8(b[0])+1)
	return big.Uint64(b) >> (64 - 8*length), length
}
