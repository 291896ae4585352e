package audiofile

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	wav "github.com/tphakala/go-wav"
	wavpcm "github.com/tphakala/go-wav/pcm"
)

// errLooseSamples refuses a layout that go-wav and ffmpeg both take for another.
var errLooseSamples = errors.New("its 24-bit samples sit at the wrong end of 32-bit words, which is not valid WAV; " +
	"record again in a standard format (for arecord, S24_3LE or S32_LE)")

func openWAV(src *source, start int64) (*stream, error) {
	layout := walkRIFF(src, start)
	if layout.dataStart == 0 && src.pipe != nil {
		if err := src.spool(); err != nil {
			return nil, err
		}
		layout = walkRIFF(src, start)
	}
	description := layout.find("fmt ")
	if len(description) < 16 || layout.dataStart == 0 {
		return nil, errors.New("its WAV header is damaged or cut short; save or download it again")
	}
	claimed := Format{Channels: int(le.Uint16(description[2:])), SampleRate: int(le.Uint32(description[4:]))}
	if err := claimed.check(0); err != nil {
		return nil, err
	}
	if hasLooseSamples(description, src, layout) {
		return nil, errLooseSamples
	}
	format, err := wavFormat(description)
	if err != nil { // ADPCM, GSM, an odd depth
		if err := src.spool(); err != nil {
			return nil, err
		}
		s, err := openFFmpeg(src)
		if err == nil {
			s.cutShort = layout.dataSize > src.size-layout.dataStart
			s.Metadata = wavMetadata(layout)
		}
		return s, err
	}
	return wavSamples(src, layout, format)
}

// wavFormat has go-wav interpret a fmt chunk.
func wavFormat(description []byte) (Format, error) {
	file := chunk{"data", nil}.appendTo(chunk{"fmt ", description}.appendTo([]byte("WAVE")))
	decoder, err := wavpcm.NewDecoder(bytes.NewReader(chunk{"RIFF", file}.appendTo(nil)))
	if err != nil {
		return Format{}, err
	}
	info := decoder.Info()
	format := Format{SampleRate: info.SampleRate, Channels: info.Channels, Speakers: info.ChannelMask}
	switch {
	case info.SourceFormat == wav.SampleFormatALaw:
		format.Encoding = ALaw
	case info.SourceFormat == wav.SampleFormatMuLaw:
		format.Encoding = MuLaw
	case info.SourceFormat == wav.SampleFormatFloat && info.SourceBitDepth == 32:
		format.Encoding = Float32
	case info.SourceFormat == wav.SampleFormatFloat:
		format.Encoding = Float64
	case info.SourceBitDepth == 8:
		format.Encoding = Uint8
	default:
		format.Encoding = integerEncoding(info.SourceBitDepth)
	}
	return format, nil
}

// hasLooseSamples reports 24-bit samples in the low bytes of 32-bit words, where
// the format puts them in the high bytes and zeroes the low one.
func hasLooseSamples(description []byte, src *source, layout riffLayout) bool {
	channels, frameBytes, bits := le.Uint16(description[2:]), le.Uint16(description[12:]), le.Uint16(description[14:])
	if bits == 24 && frameBytes == 4*channels {
		return true
	}
	if bits != 32 || len(description) < 40 || le.Uint16(description[18:]) != 24 || le.Uint16(description[24:]) != formatPCM {
		return false
	}
	size := int64(1 << 16)
	if layout.dataSize >= 0 {
		size = min(size, layout.dataSize)
	}
	usesLowByte, usesHighByte := false, false
	for words := bytesAt(src, layout.dataStart, int(size)); len(words) >= 4; words = words[4:] {
		usesLowByte = usesLowByte || words[0] != 0
		usesHighByte = usesHighByte || words[3] != 0 && words[3] != 0xff
	}
	return usesLowByte && !usesHighByte
}

// wavSamples streams the data chunk.
func wavSamples(src *source, layout riffLayout, format Format) (*stream, error) {
	s := &stream{Info: Info{Format: format, Metadata: wavMetadata(layout)}, wire: format.Encoding}
	frameBytes := int64(format.Channels * format.Encoding.width())
	var rest io.Reader = src.from(layout.dataStart)
	present := src.size - layout.dataStart
	if src.pipe != nil {
		if _, err := src.pipe.Discard(int(layout.dataStart)); err != nil {
			return nil, err
		}
		rest, present = src.pipe, layout.dataSize
	}
	s.pcm = rest
	if layout.dataSize >= 0 {
		s.promised = layout.dataSize / frameBytes
		present = min(present, layout.dataSize)
		s.pcm = &endingWith{Reader: io.LimitReader(rest, layout.dataSize), translate: func(err error) error {
			return afterSamples(err, src, layout)
		}}
	}
	s.Frames, s.Exact = max(0, present)/frameBytes, present >= 0
	return s, nil
}

// afterSamples reports what follows the data chunk and was not understood.
func afterSamples(err error, src *source, layout riffLayout) error {
	const harmless = 256 // padding, or an ID3v1 tag
	if !errors.Is(err, io.EOF) {
		return err
	}
	if src.pipe != nil {
		if n, _ := src.pipe.WriteTo(io.Discard); n > 8 {
			return blemish("tags or other data after the samples cannot be copied from a pipe")
		}
	} else if layout.stray > harmless {
		return blemish(fmt.Sprintf("its header does not account for its last %d bytes; "+
			"if a recorder stopped early, recover them with `ffmpeg -ignore_length 1 -i IN OUT.wav`", layout.stray))
	}
	return err
}
