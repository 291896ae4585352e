package audiofile

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/media"
)

// stream is a recording that one of the decoders has opened.
type stream struct {
	Info
	pcm  io.Reader      // interleaved samples
	wire media.Encoding // of the samples in pcm
	// promised is the least number of frames that a whole file yields.
	promised int64
	cutShort bool
	damaged  []int64 // the frames at which silence stands for what was lost
	warnings []string
	closers  []func()
	byFFmpeg bool
}

// beyondReader says what a sound file has that its reader cannot read, and ffmpeg can.
type beyondReader string

func (b beyondReader) Error() string { return needsFFmpeg(string(b) + ", which needs").Error() }

func isBeyondReader(err error) bool { return errors.As(err, new(beyondReader)) }

// Stored is the error for a saved voice or a noise profile. It has the file's bytes, since a pipe gives them only once.
type Stored []byte

func (Stored) Error() string { return "it is a saved voice or a noise profile, not a recording" }

var (
	errJoined     = errors.New("it is several files joined end to end, which cannot be read as one; clean each of them")
	errUnlikeJoin = errors.New("a second file is joined on there, with another rate, depth or number of channels; clean each of them")
)

// openStream picks the decoder for a source's content. Tracks count from 1.
func openStream(src *source, track int) (s *stream, err error) {
	if len(media.BytesAt(src, 0, 1)) == 0 {
		return nil, errors.New("it is empty (0 bytes), so it is not a recording")
	}
	kind, start := media.Sniff(src)
	if kind != media.WAV {
		if err := src.spool(); err != nil {
			return nil, err
		}
		kind, start = media.Sniff(src)
	}
	h := media.Header{Kind: kind, Start: start}
	if kind != media.WAV && kind != media.MP3 { // whose readers go through the file themselves
		h, _ = media.Read(src, src.size)
	}
	switch {
	case engine.IsStored(media.BytesAt(src, 0, engine.MagicBytes)):
		return nil, Stored(media.BytesAt(src, 0, engine.MaxStoredBytes+1))
	case kind == media.BigEndianWAV: // ffmpeg refuses some of these, and reads others with their bytes swapped
		return nil, errors.New("it is a big-endian (RIFX) WAV, which is not supported; convert it with `sox IN -L OUT.wav`")
	case kind == media.MP4 && h.CutShort && h.AudioTracks == 0:
		return nil, errors.New("it is cut short before its index, without which an MP4 file cannot be read; download it again")
	case h.Joined && (kind == media.MP4 || kind == media.AIFF || h.HasPicture):
		return nil, errJoined
	case h.HasPicture || h.AudioTracks > 1:
		err = beyondReader("it is a video, or has several audio tracks")
	case kind == media.WAV:
		s, err = openWAV(src, start)
	case kind == media.FLAC:
		s, err = openFLAC(src, h)
	case kind == media.MP3 || h.Kind == media.MP3:
		s, err = openMP3(src, start)
	case kind == media.Ogg:
		s, err = openOgg(src, h)
	case kind == media.MP4:
		s, err = openM4A(src, h)
	default:
		err = beyondReader("it is not WAV, FLAC, MP3, Opus or M4A")
	}
	if isBeyondReader(err) && haveFFmpeg() {
		s, err = openFFmpeg(src, track)
	} else if err == nil && track > 1 {
		s.close()
		err = noSuchTrack(track, 1)
	}
	if err != nil {
		return nil, err
	}
	s.cutShort = s.cutShort || h.CutShort
	return s, nil
}

func noSuchTrack(track, tracks int) error {
	if tracks == 0 {
		return errors.New("it has no audio track")
	}
	return fmt.Errorf("it has no audio track %d; it has %d", track, tracks)
}

func (s *stream) wireBytes(frames int64) int64 { return frames * int64(s.Channels*s.wire.Width()) }

func (s *stream) close() {
	for _, closer := range s.closers {
		closer()
	}
}

// readWith has the stream read a decoder. If that fails, ffmpeg takes over at the same sample.
func (s *stream) readWith(src *source, decoder io.Reader) {
	var size int64
	s.pcm = readerFunc(func(p []byte) (int, error) {
		n, err := decoder.Read(p)
		if size += int64(n); !isFailure(err) || s.byFFmpeg {
			return n, err
		}
		clock := timing{slack: math.Inf(1)}
		if !isBeyondReader(err) {
			clock.slack = exactSlack
			s.damaged = append(s.damaged, size/s.wireBytes(1))
			err = beyondReader(fmt.Sprintf("it is damaged there (%v)", err))
		}
		if !haveFFmpeg() {
			return n, err
		}
		if decoder, err = s.decode(src, 0, clock); err == nil {
			_, err = io.CopyN(io.Discard, decoder, size)
		}
		return n, err
	})
}

// isFailure reports whether a stream's end makes its samples unusable. A file that is cut short
// ends with io.ErrUnexpectedEOF.
func isFailure(end error) bool {
	return end != nil && !errors.Is(end, io.EOF) && !errors.Is(end, io.ErrUnexpectedEOF)
}

type readerFunc func([]byte) (int, error)

func (f readerFunc) Read(p []byte) (int, error) { return f(p) }

// inPieces reads what a function returns, one piece after another.
func inPieces(next func() ([]byte, error)) io.Reader {
	var piece []byte
	return readerFunc(func(p []byte) (n int, err error) {
		for len(piece) == 0 && err == nil {
			piece, err = next()
		}
		n = copy(p, piece)
		piece = piece[n:]
		return n, err
	})
}

// silence is so many bytes of it, in any signed encoding.
func silence(size int64) io.Reader {
	return io.LimitReader(readerFunc(func(p []byte) (int, error) { clear(p); return len(p), nil }), size)
}
