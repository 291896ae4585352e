package audiofile

import (
	"errors"
	"io"
)

// stream is a recording that one of the decoders has opened.
type stream struct {
	Info
	pcm  io.Reader // interleaved samples; ends with io.EOF, a blemish, or a failure
	wire Encoding  // of the samples in pcm
	// promised is the least number of frames that a whole file yields.
	promised int64
	// cutShort is set when the container is known to stop before its end.
	cutShort bool
	stop     func() // ends a decoder's process; may be nil
}

// openStream picks the decoder for a source's content.
func openStream(src *source) (*stream, error) {
	if len(bytesAt(src, 0, 1)) == 0 {
		return nil, errors.New("it is empty (0 bytes), so it is not a recording")
	}
	if k, start := sniff(src); k == kindWAV {
		return openWAV(src, start)
	}
	if err := src.spool(); err != nil {
		return nil, err
	}
	switch k, start := sniff(src); {
	case k == kindBigEndianWAV:
		// ffmpeg refuses some of these, and reads others with their bytes swapped.
		return nil, errors.New("it is a big-endian (RIFX) WAV, which is not supported; convert it with `sox IN -L OUT.wav`")
	case k == kindFLAC:
		return openFLAC(src, start)
	case k == kindMP3:
		return openMP3(src, start)
	case k == kindOgg:
		return openOgg(src)
	case k == kindMP4 && !haveFFmpeg():
		return openM4A(src)
	case k == kindUnknown && !haveFFmpeg():
		return nil, needsFFmpeg("it is not WAV, FLAC, MP3, Opus or M4A, and other formats need")
	}
	return openFFmpeg(src)
}

// blemish ends a stream whose samples are usable, but of which the user must be told.
type blemish string

func (b blemish) Error() string { return string(b) }

// errCutShort is how a decoder ends a stream that stops in the middle.
var errCutShort = errors.New("cut short")

// isFailure reports whether a stream's end makes its samples unusable.
func isFailure(end error) bool {
	return end != nil && !errors.Is(end, io.EOF) && !errors.Is(end, errCutShort) && !errors.As(end, new(blemish))
}

// endingWith is a reader whose last error passes through a function, once.
type endingWith struct {
	io.Reader
	translate func(error) error
	end       error
	size      int64 // read so far
}

func (e *endingWith) Read(p []byte) (n int, err error) {
	if e.end == nil {
		n, err = e.Reader.Read(p)
		if e.size += int64(n); err != nil {
			e.end = e.translate(err)
		}
	}
	return n, e.end
}
