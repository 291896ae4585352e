package audiofile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/stillroom-audio/stillroom/internal/staged"
)

// pipeLookahead bounds the header of a WAV that streams from a pipe.
const pipeLookahead = 1 << 20

// source is the bytes of an input: a file, or a pipe that has not been read yet.
type source struct {
	file   *os.File
	size   int64         // -1 for a pipe
	pipe   *bufio.Reader // nil for a file, and after spool
	passed int64         // the bytes of the pipe that can be read no more
	copy   *staged.File  // what spool made
}

func openSource(path string) (*source, error) {
	s := &source{file: os.Stdin}
	if path != staged.Standard {
		var err error
		if s.file, err = os.Open(path); err != nil {
			return nil, err
		}
	}
	info, err := s.file.Stat()
	if err == nil && info.IsDir() {
		err = errors.New("it is a folder; name a file")
	}
	if err != nil {
		s.close()
		return nil, err
	}
	s.size = info.Size()
	if path == staged.Standard || !info.Mode().IsRegular() {
		s.pipe, s.size = bufio.NewReaderSize(s.file, pipeLookahead), -1
	}
	return s, nil
}

// ReadAt reads anywhere in a file, and looks ahead in a pipe.
func (s *source) ReadAt(p []byte, offset int64) (int, error) {
	if s.pipe == nil {
		return s.file.ReadAt(p, offset)
	}
	if offset -= s.passed; offset < 0 || offset > pipeLookahead {
		return 0, bufio.ErrBufferFull
	}
	ahead, err := s.pipe.Peek(int(offset) + len(p))
	return copy(p, ahead[min(int(offset), len(ahead)):]), err
}

// advance lets go of all before an offset, and returns how much can be read from there without waiting.
func (s *source) advance(offset int64) int64 {
	if s.pipe == nil {
		return s.size - offset
	}
	n, _ := s.pipe.Discard(int(offset - s.passed))
	s.passed += int64(n)
	_, _ = s.pipe.Peek(1)
	return int64(s.pipe.Buffered())
}

// from reads a file from an offset to its end.
func (s *source) from(offset int64) *io.SectionReader {
	return io.NewSectionReader(s, offset, max(0, s.size-offset))
}

// spool turns a pipe into a file, for the decoders that must seek.
func (s *source) spool() (err error) {
	if s.pipe == nil {
		return nil
	}
	if s.copy, err = staged.Scratch(); err == nil {
		s.size, err = s.pipe.WriteTo(s.copy.File)
	}
	if err != nil {
		return fmt.Errorf("cannot copy it to a temporary file: %v", err) //nolint:errorlint // not a fault of the input's path
	}
	_ = s.file.Close()
	s.file, s.pipe = s.copy.File, nil
	return nil
}

// lend notes that a process reads the source, and how to end it.
func (s *source) lend(stop func()) {
	if s.copy != nil {
		s.copy.Lend(stop)
	}
}

func (s *source) close() {
	_ = s.file.Close()
	if s.copy != nil {
		s.copy.Discard()
	}
}
