package audiofile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	flac "github.com/tphakala/go-flac"
	flacpcm "github.com/tphakala/go-flac/pcm"

	"github.com/stillroom-audio/stillroom/internal/staged"
)

func openFLAC(src *source, start int64) (*stream, error) {
	// STREAMINFO comes first, and has the depth in five bits across two bytes.
	depth := append(bytesAt(src, start+20, 2), 0, 0)
	encoding := integerEncoding(int(depth[0]&1<<4|depth[1]>>4) + 1)
	// Every frame has a checksum of its own, so the file's MD5 would only cost time.
	decoder, err := flacpcm.NewDecoder(src.from(start), flacpcm.WithConvertTo(8*encoding.width()), flacpcm.SkipMD5Verification())
	if err != nil {
		return nil, fmt.Errorf("its FLAC header is damaged or cut short (%w); save or download it again", err)
	}
	info := decoder.Info()
	s := &stream{wire: encoding, promised: int64(info.TotalSamples)}
	s.Format = Format{SampleRate: info.SampleRate, Channels: info.Channels, Encoding: encoding}
	s.Frames = s.promised
	for _, t := range decoder.Tags() {
		s.Metadata.add(t.Name, t.Value)
	}
	if start > 0 {
		s.Metadata.addTags(src.from(0))
	}
	s.Metadata.addFLACBlocks(src, start)
	pcm := &endingWith{Reader: decoder}
	pcm.translate = func(err error) error {
		switch {
		case errors.Is(err, flac.ErrTruncatedStream), errors.Is(err, io.ErrUnexpectedEOF):
			return errCutShort
		case errors.Is(err, io.EOF):
			return err
		case pcm.size > 0 && pcm.size == s.promised*int64(s.Channels*encoding.width()):
			return blemish("tags or other data after the samples are not copied")
		}
		return fmt.Errorf("it is damaged there (%w); `ffmpeg -i IN OUT.flac` saves what is left", err)
	}
	s.pcm = pcm
	return s, nil
}

// addFLACBlocks notes the metadata blocks that go-flac passes over.
func (m *Metadata) addFLACBlocks(src *source, start int64) {
	names := map[byte]string{2: "application data", 5: "cue sheet", 6: coverArt}
	for at, last := start+4, false; !last; {
		head := bytesAt(src, at, 4)
		if len(head) < 4 {
			return
		}
		if name, ok := names[head[0]&0x7f]; ok {
			m.other = append(m.other, name)
		}
		last = head[0]&0x80 != 0
		at += 4 + (int64(head[1])<<16 | int64(head[2])<<8 | int64(head[3]))
	}
}

func startFLAC(file *staged.File, info Info) (*Writer, error) {
	const maxChannels = 8
	if info.Channels > maxChannels {
		return nil, fmt.Errorf("FLAC holds at most %d channels, not %d; write a WAV", maxChannels, info.Channels)
	}
	encoding := losslessEncoding(info.Encoding)
	config := flacpcm.Config{SampleRate: info.SampleRate, Channels: info.Channels, BitDepth: 8 * encoding.width(), CompressionLevel: 5}
	kept, lost := info.Metadata.split(isPlainName)
	for _, t := range kept {
		config.Tags = append(config.Tags, flac.Tag{Name: strings.ToUpper(cmp.Or(vorbisNames[t.name], t.name)), Value: t.value})
	}
	var sink io.Writer = file
	if !file.Seekable() {
		sink = struct{ io.Writer }{file} // go-flac seeks in whatever has the method
	}
	encoder, err := flacpcm.NewEncoder(sink, config)
	return newWriter(encoder, encoding, lost), err
}
