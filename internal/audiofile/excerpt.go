package audiofile

import (
	"bytes"
	"io"
	"time"

	"github.com/stillroom-audio/stillroom/internal/staged"
)

// Excerpt returns the samples between two times, or as many as there are, and
// leaves the Reader at the start. Call it before the first Read.
func (r *Reader) Excerpt(from, to time.Duration) ([]float32, error) {
	first, last := r.FrameAt(from), r.FrameAt(to)
	frameBytes := r.wireBytes(1)
	s, err := r.secondStream(last * frameBytes)
	if err != nil {
		return nil, err
	}
	defer s.close()
	ahead := &Reader{stream: s, source: r.source}
	skipped, err := io.CopyN(io.Discard, s.pcm, first*frameBytes)
	if ahead.position = skipped / frameBytes; err != nil {
		ahead.end = ahead.finish(err)
	}
	return ahead.ReadUpTo(last - first)
}

// secondStream returns another stream of at least the first size bytes of r's samples.
// A short start is decoded once and held; a long one is decoded twice, unless it is piped.
func (r *Reader) secondStream(size int64) (*stream, error) {
	const mostInMemory = 8 << 20
	var held io.ReaderAt
	var err error
	switch {
	case size <= mostInMemory:
		var start bytes.Buffer
		size, err = io.CopyN(&start, r.pcm, size)
		held = bytes.NewReader(start.Bytes())
	case r.source.pipe == nil:
		return openStream(r.source, r.track)
	default:
		var file *staged.File
		if file, err = staged.Scratch(); err == nil {
			held, r.closers = file, append(r.closers, file.Discard)
			size, err = io.CopyN(file, r.pcm, size)
		}
	}
	if isFailure(err) {
		return nil, err
	} else if err != nil { // a decoder says only once how it ended
		r.pcm = inPieces(func() ([]byte, error) { return nil, err })
	}
	r.pcm = io.MultiReader(io.NewSectionReader(held, 0, size), r.pcm)
	return &stream{Info: r.Info, pcm: io.NewSectionReader(held, 0, size), wire: r.wire}, nil
}
