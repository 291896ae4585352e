package audiofile

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/stillroom-audio/stillroom/internal/staged"
)

// Info is what a recording's headers say.
type Info struct {
	Format
	// Frames is the expected length, or 0 if nothing says. It is an estimate unless Exact is set.
	Frames int64
	Exact  bool
	// Metadata is what the file holds besides samples.
	Metadata Metadata
}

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

// blemish ends a stream whose samples are usable, but of which the user must be told.
type blemish string

func (b blemish) Error() string { return string(b) }

// errCutShort is how a decoder ends a stream that stops in the middle.
var errCutShort = errors.New("cut short")

// Reader streams a recording's samples in flat memory.
type Reader struct {
	stream
	source   *source
	replay   *staged.File // the part of a pipe that Excerpt has looked at
	raw      []byte
	position int64
	end      error
	warnings []string
}

// Open opens the recording at path, or on standard input if path is "-".
// Its errors, and the Reader's, give the cause but not the path.
func Open(path string) (*Reader, error) {
	src, err := openSource(path)
	if err != nil {
		return nil, err
	}
	s, err := openStream(src)
	if err != nil {
		src.close()
		return nil, err
	}
	r := &Reader{stream: *s, source: src}
	if err := s.check(max(s.Frames, s.promised)); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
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

// Read fills dst with whole frames and returns the number of samples. It returns
// fewer than fit only at the end, or from a pipe that has no more yet. After
// the last sample it returns 0 and io.EOF, or the failure that ended the stream.
func (r *Reader) Read(dst []float32) (int, error) {
	frameBytes := r.Channels * r.wire.width()
	size := len(dst) / r.Channels * frameBytes
	r.raw = slices.Grow(r.raw[:0], size)[:size]
	var n int
	var err error
	for r.end == nil && err == nil && n < size {
		var more int
		more, err = r.pcm.Read(r.raw[n:])
		n += more
		if r.source.pipe != nil && n > 0 && n%frameBytes == 0 {
			break
		}
	}
	frames := n / frameBytes
	r.wire.decode(dst[:frames*r.Channels], r.raw)
	r.position += int64(frames)
	if err != nil {
		r.end = r.finish(err)
	}
	if frames == 0 {
		return 0, r.end
	}
	return frames * r.Channels, nil
}

// finish turns the way that the decoder ended into io.EOF and warnings, or a failure.
func (r *Reader) finish(err error) error {
	at := r.Duration(r.position)
	var flaw blemish
	failed := !errors.As(err, &flaw) && !errors.Is(err, io.EOF) && !errors.Is(err, errCutShort)
	switch {
	case failed && r.promised > 0 && r.position == r.promised: // some taggers append to a FLAC
		r.warnings = append(r.warnings, "the tags or other data after its audio are not copied")
	case failed:
		return fmt.Errorf("it cannot be read past %v: %w", at, err)
	case errors.Is(err, errCutShort) || r.cutShort || r.position < r.promised:
		r.warnings = append(r.warnings, fmt.Sprintf("the file is cut short: its audio ends at %v", at))
	case flaw != "":
		r.warnings = append(r.warnings, fmt.Sprintf("%s; its audio ends at %v", flaw, at))
	}
	return io.EOF
}

// Warnings says what was wrong with the file. It is complete once Read has returned io.EOF.
func (r *Reader) Warnings() []string { return r.warnings }

// ReadUpTo returns the next frames, or as many as are left.
func (r *Reader) ReadUpTo(frames int64) ([]float32, error) {
	const step = 1 << 16 // samples; memory follows what is there, not what a header claims
	var samples []float32
	for wanted := frames * int64(r.Channels); int64(len(samples)) < wanted; {
		room := int(min(step, wanted-int64(len(samples))))
		samples = slices.Grow(samples, room)
		n, err := r.Read(samples[len(samples) : len(samples)+room])
		samples = samples[:len(samples)+n]
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
	}
	return samples, nil
}

// Excerpt returns the samples between two times, or as many as there are, and
// leaves the Reader at the start. Call it before the first Read.
func (r *Reader) Excerpt(from, to time.Duration) ([]float32, error) {
	first, last := r.FrameAt(from), r.FrameAt(to)
	frameBytes := int64(r.Channels * r.wire.width())
	s, err := r.secondStream(last * frameBytes)
	if err != nil {
		return nil, err
	}
	if s.stop != nil {
		defer s.stop()
	}
	ahead := &Reader{stream: *s, source: r.source}
	skipped, err := io.CopyN(io.Discard, s.pcm, first*frameBytes)
	if ahead.position = skipped / frameBytes; err != nil {
		ahead.end = ahead.finish(err)
	}
	return ahead.ReadUpTo(last - first)
}

// secondStream returns another stream of at least the first bytes of r's samples.
func (r *Reader) secondStream(bytes int64) (*stream, error) {
	if r.source.pipe == nil {
		return openStream(r.source)
	}
	var err error
	if r.replay, err = staged.Scratch(); err != nil {
		return nil, err
	}
	n, err := io.CopyN(r.replay, r.pcm, bytes)
	if flaw := blemish(""); err != nil && !errors.Is(err, io.EOF) && !errors.As(err, &flaw) {
		return nil, err
	}
	r.pcm = io.MultiReader(io.NewSectionReader(r.replay, 0, n), r.pcm)
	return &stream{Info: r.Info, pcm: io.NewSectionReader(r.replay, 0, n), wire: r.wire}, nil
}

// Close releases the file and any decoder process.
func (r *Reader) Close() {
	if r.stop != nil {
		r.stop()
	}
	if r.replay != nil {
		r.replay.Discard()
	}
	r.source.close()
}

// endingWith is a reader whose last error passes through a function, once.
type endingWith struct {
	io.Reader
	translate func(error) error
	end       error
}

func (e *endingWith) Read(p []byte) (n int, err error) {
	if e.end == nil {
		if n, err = e.Reader.Read(p); err != nil {
			e.end = e.translate(err)
		}
	}
	return n, e.end
}
