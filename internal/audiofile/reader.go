package audiofile

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/tphakala/simd/f32"
)

// Reader streams a recording's samples in flat memory.
type Reader struct {
	*stream
	source   *source
	track    int
	raw      []byte
	position int64
	end      error
}

// Open opens the recording at path, or on standard input if path is "-".
// Its errors, and the Reader's, give the cause but not the path.
func Open(path string) (*Reader, error) { return OpenTrack(path, 0) }

// OpenTrack is Open for one of a file's audio tracks, counted from 1. Track 0 is the first, with a warning if there are more.
func OpenTrack(path string, track int) (*Reader, error) {
	src, err := openSource(path)
	if err != nil {
		return nil, err
	}
	s, err := openStream(src, track)
	if err != nil {
		src.close()
		return nil, err
	}
	r := &Reader{stream: s, source: src, track: track}
	if err := s.check(); err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Read fills dst with whole frames and returns the number of samples. It returns
// fewer than fit only at the end, or from a pipe that has no more yet. After
// the last sample it returns 0 and io.EOF, or the failure that ended the stream.
func (r *Reader) Read(dst []float32) (int, error) {
	frameBytes := r.Channels * r.wire.Width()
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
	r.wire.Decode(dst[:frames*r.Channels], r.raw)
	if r.fullScale != 0 {
		f32.Scale(dst[:frames*r.Channels], dst[:frames*r.Channels], 1/r.fullScale)
	}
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
	if isFailure(err) {
		return fmt.Errorf("it cannot be read past %v: %w", at, err)
	}
	if places := len(r.damaged); places > 0 {
		where := r.Duration(r.damaged[0]).String()
		if places > 1 {
			where += fmt.Sprintf(" and in %d more places, up to %v", places-1, r.Duration(r.damaged[places-1]))
		}
		r.warnings = append(r.warnings, "the file is damaged at "+where+"; silence stands for what was lost")
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || r.cutShort || r.position < r.promised {
		r.warnings = append(r.warnings, fmt.Sprintf("the file is cut short: its audio ends at %v", at))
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

// Close releases the file and any decoder process.
func (r *Reader) Close() {
	r.close()
	r.source.close()
}
