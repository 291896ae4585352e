// Package header finds a recording's own sample rate, which a browser's decoder never tells: it
// resamples to whatever rate it is asked for. It decodes no audio and reads only the headers.
package header

import (
	"encoding/binary"
	"io"
	"math"
)

// Format is what a recording's header says about its first audio track.
type Format struct {
	SampleRate int
	Channels   int // some MP4 writers say 2 for mono
	Bits       int // in each sample of a lossless recording; 0 where the header does not say
	// ChainedFrames is about how many frames come before the last of the Ogg streams that are joined
	// in one file. A browser decodes them all, but reports the length of only one.
	ChainedFrames float64
}

// Read recognises WAV, AIFF, CAF, FLAC, Ogg, Matroska (WebM), MP4, MP3 and AAC by their content.
// It returns false for anything else, and for a header that is cut short or absurd.
func Read(r io.ReaderAt, size int64) (Format, bool) {
	const maxSampleRate = 1 << 20 // far above any recorder's
	format := afterTags(file{io.NewSectionReader(r, 0, size)}).format()
	return format, format.SampleRate > 0 && format.SampleRate <= maxSampleRate && format.Channels > 0
}

// maxParts bounds the chunks, boxes or tags visited, and so the time spent on a damaged file.
const maxParts = 4096

// opusRate is the rate at which every Opus stream decodes, whatever its header remembers.
const opusRate = 48000

var (
	big    = binary.BigEndian
	little = binary.LittleEndian
)

type file struct{ *io.SectionReader }

// at returns n bytes from offset. Those outside the file are zero, which no format takes for valid.
func (f file) at(offset int64, n int) []byte {
	b := make([]byte, n)
	_, _ = f.ReadAt(b, offset)
	return b
}

func (f file) format() Format {
	start := f.at(0, 48)
	switch string(start[:4]) {
	case "RIFF", "RF64", "BW64":
		return f.wav(little)
	case "RIFX":
		return f.wav(big)
	case "FORM":
		return f.aiff()
	case "caff":
		return Format{SampleRate: int(math.Float64frombits(big.Uint64(start[20:]))), Channels: int(big.Uint32(start[44:]))}
	case "fLaC":
		return flac(start)
	case "OggS":
		return f.ogg()
	case "\x1a\x45\xdf\xa3":
		return f.matroska()
	}
	switch string(start[4:8]) {
	case "ftyp", "moov", "mdat", "wide", "free":
		return f.mp4()
	}
	return f.mpeg()
}

// afterTags returns the part of f that follows its ID3v2 tags, which may hold megabytes of cover art.
func afterTags(f file) file {
	var offset int64
	for range maxParts {
		tag := f.at(offset, 10)
		if string(tag[:3]) != "ID3" {
			break
		}
		offset += 10 + int64(tag[6])<<21 + int64(tag[7])<<14 + int64(tag[8])<<7 + int64(tag[9])
	}
	return file{io.NewSectionReader(f, offset, max(0, f.Size()-offset))}
}
