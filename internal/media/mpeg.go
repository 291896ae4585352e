package media

import (
	"io"
	"math"
	"math/bits"
)

// Stream is a bare MP3, MP2 or AAC stream. It has no container, only frames, so its length and
// its state come from counting them.
type Stream struct {
	Header
	Layer int
	// Lead counts the decoded samples of a channel that come before the sound. Those from
	// Padding[0] up to Padding[1] come after it. Both are 0 unless the encoder left word of them.
	Lead    int64
	Padding [2]int64
	// HasOtherTags is set if there are APE or Lyrics3 tags.
	HasOtherTags bool

	file          *file
	first         int64 // where the first frame of sound is looked for
	freeSize      int   // of a free-format frame, without its padding
	framesPerByte float64
	cutFrame      bool
	end           int64 // of the last frame or tag
}

// ReadStream counts the frames of a stream. The sample rate is 0 if it finds none.
func ReadStream(r io.ReaderAt, start, size int64) *Stream {
	s := &Stream{file: newFile(r, start, size)}
	// A stream may start in mid-frame, or after its tag's padding. Frames further in are those of some container.
	searched := int64(1 << 11)
	if start > 0 {
		searched = 1 << 16
	}
	first, at, _ := s.find(0, searched, Frame{})
	if first.SampleRate == 0 {
		return s
	}
	s.Kind, s.Start, s.Layer, s.first = MP3, start, first.Layer, at
	if first.Layer == 0 {
		s.Kind = AAC
	}
	s.Format = Format{SampleRate: first.SampleRate, Channels: first.Channels}
	var stated, frames, frameBytes, stray int64
	if tag := first.lengthTag(); tag != nil {
		stated = s.readLengthTag(tag, int64(first.Samples))
		s.first += int64(s.sizeOf(first))
	}
	for frame := range s.Frames {
		if frames++; frames == 1 {
			s.Channels = frame.Channels
		}
		s.Seconds += float64(frame.Samples) / float64(frame.SampleRate)
		frameBytes, stray = frameBytes+int64(s.sizeOf(frame)), stray+frame.Stray
	}
	// The stated count tells exactly how many frames damage took, unless the end is missing too, or
	// the count is far out: an editor that shortens a file may leave it as it was.
	endsWhole := !s.cutFrame && (s.HasOtherTags || s.file.Size()-s.end < longestFrame)
	s.framesPerByte = float64(frames) / float64(max(frameBytes, 1))
	if missing := stated - frames; missing >= 0 && missing <= frames/2+4*s.Lost(stray) && endsWhole && stray > 0 {
		s.framesPerByte = float64(missing) / float64(stray)
	}
	lost := s.Lost(stray)
	s.Gaps, s.CutShort = lost > 0, s.cutFrame || stated > frames+lost+1
	s.Seconds += float64(lost*int64(first.Samples)-s.Lead-(s.Padding[1]-s.Padding[0])) / float64(s.SampleRate)
	return s
}

// Lost is the number of frames that were where so many stray bytes are.
func (s *Stream) Lost(stray int64) int64 {
	return int64(math.Round(float64(stray) * s.framesPerByte))
}

// readLengthTag returns the number of frames that a tag states, or 0, and notes what LAME's extension says to trim.
func (s *Stream) readLengthTag(tag []byte, frameSamples int64) (frames int64) {
	const decoderDelay = 529
	if has(tag, 0, "VBRI") {
		return int64(be.Uint32(tag[14:]))
	}
	present := tag[7] // of the count of frames, that of bytes, a table for seeking, and the quality
	if present&1 != 0 {
		frames = int64(be.Uint32(tag[8:]))
	}
	if lame := tag[8+4*bits.OnesCount8(present&11)+25*int(present&4):]; has(lame, 0, "LAME", "Lavf", "Lavc") {
		trim := int64(be.Uint32(lame[20:]))
		s.Lead = trim>>12&0xfff + decoderDelay
		if frames > 0 {
			s.Padding = [2]int64{frames*frameSamples - max(0, trim&0xfff-decoderDelay), frames * frameSamples}
		}
	}
	return frames
}

// Frames yields the frames of sound. Zeros complete one that is cut short.
func (s *Stream) Frames(yield func(Frame) bool) {
	frame, at, _ := s.find(s.first, s.file.Size(), parseFrame(s.file.at(s.first, 7)))
	for frame.SampleRate > 0 {
		s.end = at + int64(s.sizeOf(frame))
		after := s.end
		next, nextAt, tagged := s.find(after, s.file.Size(), frame)
		// What lies between two joined files is not damage.
		if joins := next.lengthTag() != nil; joins || tagged {
			s.Joined = s.Joined || joins
		} else if next.SampleRate > 0 {
			frame.Stray = nextAt - after
		}
		if !yield(frame) {
			return
		}
		frame, at = next, nextAt
	}
}

// find returns the first frame that starts from one offset up to another, and whether a tag came before it.
func (s *Stream) find(from, to int64, previous Frame) (frame Frame, at int64, tagged bool) {
	for at = from; at < min(to, s.file.Size()); at++ {
		head := s.file.at(at, 16)
		if size := s.tagSize(head, at, at == from || tagged); size > 0 {
			at, tagged = at+size-1, true
			s.end = at + 1
			continue
		}
		frame = parseFrame(head)
		if inStep := at == from && frame.resembles(previous); frame.SampleRate == 0 || !inStep && !s.isFollowed(frame, at) {
			continue
		}
		size := int64(s.sizeOf(frame))
		s.cutFrame = s.cutFrame || at+size > s.file.Size()
		if frame.size == 0 {
			size = min(4*longestFrame, s.file.Size()-at)
		}
		frame.Data = s.file.at(at, int(size))
		return frame, at, tagged
	}
	return Frame{}, at, tagged
}

// tagSize is how much to pass over for a tag that starts here, or 0. ID3v1's mark is so short that
// it is believed only where a frame could start.
func (s *Stream) tagSize(head []byte, at int64, inStep bool) int64 {
	const isHeader = 1 << 29
	switch {
	case has(head, 0, "TAG") && inStep:
		return 128
	case has(head, 0, "LYRICSBEGIN"):
		s.HasOtherTags = true
		return 11
	case has(head, 0, "APETAGEX"):
		s.HasOtherTags = true
		if le.Uint32(s.file.at(at+20, 4))&isHeader != 0 {
			return 32 + int64(le.Uint32(head[12:]))
		}
		return 32
	}
	return id3Size(head)
}

// isFollowed reports whether more frames bear a header out, since any data can look like one by chance.
func (s *Stream) isFollowed(frame Frame, at int64) bool {
	const witnesses = 3
	if frame.size == 0 && !s.measureFree(frame, at) {
		return false
	}
	if frame.Data = s.file.at(at, s.sizeOf(frame)); frame.lengthTag() != nil {
		return true
	}
	start := at
	for i := range witnesses {
		at += int64(s.sizeOf(frame))
		head := s.file.at(at, 16)
		if at == s.file.Size() || startsTag(head) || at > s.file.Size() && (i > 0 || start == 0) {
			break
		}
		next := parseFrame(head)
		if !next.resembles(frame) {
			return false
		}
		frame = next
	}
	return true
}

// measureFree finds the size of a free-format stream's frames, from where the next one starts.
// Such a stream has no other frames, so none is looked for once the first frame is known.
func (s *Stream) measureFree(frame Frame, at int64) bool {
	const shortest, longest = 24, 2304
	if s.SampleRate > 0 {
		return s.freeSize > 0
	}
	ahead := s.file.at(at, longest+7)
	for size := shortest; size < longest; size++ {
		if parseFrame(ahead[size:]).resembles(frame) {
			s.freeSize = size - frame.padding
			return true
		}
	}
	return false
}

func (s *Stream) sizeOf(frame Frame) int {
	if frame.size == 0 {
		return s.freeSize + frame.padding
	}
	return frame.size
}
