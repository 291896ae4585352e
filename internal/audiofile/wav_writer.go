package audiofile

import (
	"io"

	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

// wavEncoder writes samples after a header, and corrects the header where it can seek.
type wavEncoder struct {
	file     *staged.File
	header   media.WAVHeader
	seekable bool
	declared int64
	written  int64
}

func startWAV(file *staged.File, info Info) (*Writer, error) {
	e := &wavEncoder{file: file, seekable: file.Seekable(), declared: -1}
	if info.Exact {
		e.declared = info.Frames * info.FrameBytes()
	}
	chunks, lost := info.Metadata.asChunks()
	e.header = media.WAVHeader{Format: info.Format, Chunks: chunks, MayBeHuge: !info.Exact && e.seekable || e.declared > 1<<32-2*media.MaxMetadataBytes}
	_, err := file.Write(e.header.Bytes(e.declared))
	w := newWriter(e, info.Encoding, lost)
	w.fullScale = info.fullScale
	return w, err
}

func (e *wavEncoder) Write(p []byte) (int, error) {
	n, err := e.file.Write(p)
	e.written += int64(n)
	return n, err
}

func (e *wavEncoder) Close() error {
	// With no size in the header, padding would be read as a sample.
	if e.written%2 == 1 && (e.seekable || e.written == e.declared) {
		if _, err := io.WriteString(e.file, "\x00"); err != nil {
			return err
		}
	}
	if !e.seekable || e.written == e.declared {
		return nil
	}
	_, err := e.file.WriteAt(e.header.Bytes(e.written), 0)
	return err
}
