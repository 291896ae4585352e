package audiofile

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/stillroom-audio/stillroom/internal/media"
)

func openWAV(src *source, start int64) (*stream, error) {
	layout := media.ReadWAV(src, start, src.size)
	format, isPlain := layout.Format()
	if (layout.DataStart == 0 || !isPlain) && src.pipe != nil {
		if err := src.spool(); err != nil {
			return nil, err
		}
		return openWAV(src, start)
	}
	if len(layout.Find("fmt ")) < 16 || layout.DataStart == 0 {
		return nil, errors.New("its WAV header is damaged or cut short; save or download it again")
	}
	s := &stream{Info: Info{Format: format}, wire: format.Encoding}
	if err := s.check(); err != nil {
		return nil, err
	}
	if layout.HasLooseSamples(src) { // ffmpeg takes these for another layout
		return nil, errors.New("its 24-bit samples sit at the wrong end of 32-bit words, which is not valid WAV; " +
			"record again in a standard format (for arecord, S24_3LE or S32_LE)")
	}
	if !isPlain {
		return openCodedWAV(src, layout)
	}
	s.Metadata, s.Frames = wavMetadata(layout), max(0, layout.DataSize)/format.FrameBytes()
	if src.pipe == nil && s.check() == nil {
		h, _ := media.Read(src, src.size)
		s.Frames, s.Exact = s.framesIn(h.Seconds), !h.Joined && (layout.End == 0 || src.size-layout.End < 512)
	}
	s.fullScale = layout.FullScale(src, src.advance(layout.DataStart))
	samples := &wavSamples{stream: s, src: src}
	samples.begin(layout)
	s.pcm = inPieces(samples.next)
	return s, nil
}

// openCodedWAV has ffmpeg read ADPCM, GSM and the like.
func openCodedWAV(src *source, layout media.WAVLayout) (*stream, error) {
	h, _ := media.Read(src, src.size)
	switch {
	case h.Joined:
		return nil, errJoined
	case !haveFFmpeg():
		return nil, needsFFmpeg("its samples are compressed, which needs")
	case h.Unfinished:
		return nil, errors.New("it holds more than its header says; recover it with `ffmpeg -ignore_length 1 -i IN OUT.wav`")
	}
	s, err := openFFmpeg(src, 0)
	if err == nil {
		s.cutShort, s.Metadata = h.CutShort, wavMetadata(layout)
	}
	return s, err
}

const wavStep = 1 << 16

// wavSamples streams the samples of a file or a pipe. It trusts no stated size: it reads on where
// a recorder died, and into any WAV that is joined on.
type wavSamples struct {
	*stream
	src    *source
	layout media.WAVLayout
	at     int64 // in the source
	end    int64 // of the stated samples
	frames int64
	joined int
	buffer [wavStep + media.WAVMarkBytes]byte
}

func (w *wavSamples) begin(layout media.WAVLayout) {
	w.layout, w.at, w.end = layout, layout.DataStart, math.MaxInt64
	if layout.DataSize >= 0 {
		w.end = w.at + layout.DataSize
	}
}

// next returns some whole frames, or steps to where there are more.
func (w *wavSamples) next() ([]byte, error) {
	frameBytes := w.FrameBytes()
	if w.end-w.at < frameBytes {
		return nil, w.afterSamples()
	}
	size := max(frameBytes, min(wavStep, w.src.advance(w.at)-media.WAVMarkBytes, w.end-w.at))
	n, err := w.src.ReadAt(w.buffer[:size+media.WAVMarkBytes], w.at)
	if join := int64(media.IndexWAV(w.buffer[:n])); join >= frameBytes {
		n = int(join)
	} else if join >= 0 {
		return nil, w.join(w.at + join)
	}
	frames := min(size, int64(n)) / frameBytes
	w.at, w.frames = w.at+frames*frameBytes, w.frames+frames
	if frames == 0 {
		w.cutShort = w.end < math.MaxInt64
		return nil, err
	}
	return w.buffer[:frames*frameBytes], nil
}

// afterSamples finds out what follows the samples that the header counts.
func (w *wavSamples) afterSamples() error {
	if w.src.advance(w.at); w.layout.RunsOn(w.src) {
		w.warnings = append(w.warnings, fmt.Sprintf(
			"its header says that it ends at %v, as when a recorder stops early; all that follows is read too", w.Duration(w.frames)))
		w.end = math.MaxInt64
		return nil
	}
	for at := max(w.end, w.layout.End); ; {
		ahead := media.BytesAt(w.src, at, int(min(max(w.src.advance(at), 1), wavStep))+media.WAVMarkBytes)
		if join := media.IndexWAV(ahead); join >= 0 {
			return w.join(at + int64(join))
		}
		if len(ahead) <= media.WAVMarkBytes {
			if w.src.pipe != nil && at+int64(len(ahead)) > w.end+8 {
				w.warnings = append(w.warnings, "tags or other data after the samples cannot be copied from a pipe")
			}
			return io.EOF
		}
		at += int64(len(ahead) - media.WAVMarkBytes)
	}
}

// join goes on with the WAV that starts at an offset.
func (w *wavSamples) join(start int64) error {
	w.src.advance(start)
	layout := media.ReadWAV(w.src, start, w.src.size)
	format, isPlain := layout.Format()
	if format.Speakers = w.Speakers; layout.DataStart == 0 {
		return io.ErrUnexpectedEOF
	} else if !isPlain || format != w.Format {
		return errUnlikeJoin
	}
	if w.joined++; w.joined == 1 {
		w.warnings = append(w.warnings, fmt.Sprintf("another WAV is joined on at %v; they are read as one, with the first one's tags", w.Duration(w.frames)))
	}
	w.begin(layout)
	return nil
}
