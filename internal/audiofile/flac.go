package audiofile

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"

	flac "github.com/tphakala/go-flac"
	flacpcm "github.com/tphakala/go-flac/pcm"

	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

func openFLAC(src *source, h media.Header) (*stream, error) {
	s := &stream{Info: Info{Format: h.Format}, wire: h.Encoding}
	d := &flacSamples{stream: s, src: src}
	if err := d.begin(h.Start); err != nil {
		return nil, err
	}
	s.pcm, s.Frames = d, s.promised
	for _, t := range d.decoder.Tags() {
		s.Metadata.add(t.Name, t.Value)
	}
	if h.Start > 0 {
		s.Metadata.addTags(src.from(0))
	}
	s.Metadata.addFLACBlocks(src, h.Start)
	return s, nil
}

// flacSamples reads on past damage, and into any FLAC file that is joined on. ffmpeg loses sound at both.
type flacSamples struct {
	*stream
	src     *source
	start   int64 // of the file that is being read
	decoder *flacpcm.Decoder
	size    int64 // of the samples read
	before  int64 // the frames of the files before this one
	lost    int64 // bytes of silence to come
	resumed int64 // the frame at which stray bytes were last passed over
}

func (d *flacSamples) begin(start int64) (err error) {
	// Every frame has a checksum of its own, so the file's MD5 would only cost time.
	d.decoder, err = flacpcm.NewDecoder(d.src.from(start), flacpcm.WithConvertTo(8*d.wire.Width()), flacpcm.SkipMD5Verification())
	if err != nil {
		return fmt.Errorf("its FLAC header is damaged or cut short (%w); save or download it again", err)
	}
	info := d.decoder.Info()
	if info.SampleRate != d.SampleRate || info.Channels != d.Channels || info.BitDepth > 8*d.wire.Width() {
		return errUnlikeJoin
	}
	d.start, d.before = start, d.size/d.wireBytes(1)
	d.promised = d.before + int64(info.TotalSamples)
	return nil
}

func (d *flacSamples) Read(p []byte) (n int, err error) {
	if d.lost > 0 {
		n, err = silence(d.lost).Read(p)
		d.lost -= int64(n)
	} else {
		n, err = d.decoder.Read(p)
	}
	if d.size += int64(n); err == nil || err == io.EOF { //nolint:errorlint // a wrapped one is a cut
		return n, err
	}
	return n, d.resume(d.size / d.wireBytes(1))
}

// resume finds where the samples go on, after the decoder has failed at a frame.
func (d *flacSamples) resume(frames int64) error {
	if frames != d.promised {
		// Each FLAC frame states its place, and a seek lands on the first whole one.
		at, err := d.decoder.SeekToSample(frames - d.before)
		if at += d.before; err == nil && at > frames && at != d.promised && at < d.framesIn(maxHours*3600) {
			d.damaged, d.lost = append(d.damaged, frames), d.wireBytes(at-frames)
			return nil
		} else if err == nil && at == frames && frames < d.promised && frames != d.resumed {
			d.resumed = frames
			return nil
		}
	}
	if next := findFLAC(d.src, d.start+1); next > 0 {
		return d.begin(next)
	}
	if frames != d.promised || frames == 0 {
		return io.ErrUnexpectedEOF
	}
	d.warnings = append(d.warnings, "tags or other data after the samples are not copied")
	return io.EOF
}

// findFLAC returns the offset of the next magic number that a STREAMINFO block follows, or -1.
func findFLAC(src *source, at int64) int64 {
	const mark, step = "fLaC\x00\x00\x00\x22", 1 << 16
	for ; at < src.size; at += step {
		if i := bytes.Index(media.BytesAt(src, at, step+len(mark)), []byte(mark)); i >= 0 {
			return at + int64(i)
		}
	}
	return -1
}

// addFLACBlocks notes the metadata blocks that go-flac passes over.
func (m *Metadata) addFLACBlocks(src *source, start int64) {
	names := map[byte]string{2: "application data", 5: "cue sheet", 6: coverArt}
	for at, last := start+4, false; !last; {
		head := media.BytesAt(src, at, 4)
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
	config := flacpcm.Config{SampleRate: info.SampleRate, Channels: info.Channels, BitDepth: 8 * encoding.Width(), CompressionLevel: 5}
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
