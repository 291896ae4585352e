package audiofile

import (
	"bufio"
	"bytes"
	"io"
)

// mp3Header is what a Layer III frame header says (ISO/IEC 11172-3 and 13818-3).
type mp3Header struct {
	sampleRate      int
	mono            bool
	intensityStereo bool
	samples         int
	size            int // bytes in the frame; 0 in a free-format stream
	sideInfo        int // its offset in the frame
}

func parseMP3Header(b []byte) (h mp3Header, ok bool) {
	if len(b) < 4 || b[0] != 0xff || b[1]&0xe6 != 0xe2 {
		return h, false
	}
	version, bitrate, rate := b[1]>>3&3, b[2]>>4, b[2]>>2&3
	if version == 1 || bitrate == 15 || rate == 3 {
		return h, false
	}
	kbps := [15]int{0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320}[bitrate]
	h.samples = 1152
	if version != 3 {
		kbps = [15]int{0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}[bitrate]
		h.samples = 576
	}
	h.sampleRate = [3]int{44100, 48000, 32000}[rate] / [4]int{4, 0, 2, 1}[version]
	if kbps > 0 {
		h.size = h.samples/8*kbps*1000/h.sampleRate + int(b[2]>>1&1)
	}
	h.mono = b[3]>>6 == 3
	h.intensityStereo = b[3]>>6 == 1 && b[3]&0x10 != 0
	h.sideInfo = 6 - 2*int(b[1]&1)
	return h, true
}

// mp3Survey is what a stream's frame headers show, without decoding.
type mp3Survey struct {
	samples       int64 // for each channel, before any trimming
	trailer       int64 // bytes after the last frame
	hasLengthTag  bool  // the first frame is a Xing, Info or VBRI tag
	cutShort      bool
	freeFormat    bool // which ffmpeg does not read
	changesFormat bool // which go-mp3 does not report
	// unusual is set for what go-mp3 and ffmpeg decode differently: gaps, a start in
	// mid-stream, intensity stereo, and 24 kHz, where their band tables differ.
	unusual   bool
	otherTags []string
}

func surveyMP3(r io.Reader) (s mp3Survey) {
	const longestFrame = 1441
	in := bufio.NewReaderSize(r, 1<<15)
	var first mp3Header
	for inStep := true; ; {
		ahead, _ := in.Peek(longestFrame + 4)
		h, ok := parseMP3Header(ahead)
		if ok && !inStep { // among stray bytes, believe a header only if another follows
			_, ok = parseMP3Header(ahead[min(max(h.size, 1), len(ahead)):])
		}
		switch {
		case ok && h.size == 0 && s.samples == 0:
			return mp3Survey{freeFormat: true}
		case ok && h.size > len(ahead):
			s.cutShort, s.trailer = true, 0
			return s
		case len(ahead) == 0, len(ahead) == 128 && bytes.HasPrefix(ahead, []byte("TAG")):
			s.trailer += int64(len(ahead))
			return s
		case bytes.HasPrefix(ahead, []byte("APETAGEX")), bytes.HasPrefix(ahead, []byte("LYRICSBEGIN")):
			s.otherTags = append(s.otherTags, "APE or Lyrics3 tags")
			fallthrough
		case !ok || h.size == 0:
			s.unusual, inStep = true, false
			s.trailer++
			_, _ = in.Discard(1)
			continue
		case first.size == 0:
			first = h
			s.hasLengthTag = isLengthTag(ahead[:h.size])
			s.unusual = s.unusual || h.sampleRate == 24000 || startsMidStream(h, ahead)
			if s.hasLengthTag {
				s.samples -= int64(h.samples)
			}
		}
		s.changesFormat = s.changesFormat || h.sampleRate != first.sampleRate || h.mono != first.mono
		s.unusual = s.unusual || s.changesFormat || h.intensityStereo
		s.samples += int64(h.samples)
		s.trailer, inStep = 0, true
		_, _ = in.Discard(h.size)
	}
}

func isLengthTag(frame []byte) bool {
	head := frame[:min(len(frame), 42)]
	return bytes.Contains(head, []byte("Xing")) || bytes.Contains(head, []byte("Info")) || bytes.Contains(head, []byte("VBRI"))
}

// startsMidStream reports whether a frame takes its data from frames before it.
func startsMidStream(h mp3Header, frame []byte) bool {
	return frame[h.sideInfo] != 0 || h.samples == 1152 && frame[h.sideInfo+1]&0x80 != 0
}
