package audiofile

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	wav "github.com/tphakala/go-wav"
)

// kind is a container, as its first bytes tell it.
type kind int

const (
	kindUnknown kind = iota
	kindWAV
	kindBigEndianWAV
	kindFLAC
	kindMP3
	kindOgg
	kindMP4
	kindOther // a recording that only ffmpeg reads
)

// sniff names a file's container, and says where it starts: after any ID3v2 tags.
func sniff(r io.ReaderAt) (kind, int64) {
	var start int64
	head := bytesAt(r, 0, 12)
	for len(head) >= 10 && bytes.HasPrefix(head, []byte("ID3")) {
		start += id3Size(head)
		head = bytesAt(r, start, 12)
	}
	at := func(offset int, magics ...string) bool {
		return len(head) > offset && slices.ContainsFunc(magics, func(magic string) bool {
			return bytes.HasPrefix(head[offset:], []byte(magic))
		})
	}
	_, isMP3 := parseMP3Header(head)
	switch {
	case wav.Sniff(head):
		return kindWAV, start
	case at(0, "RIFX"):
		return kindBigEndianWAV, start
	case at(0, "fLaC"):
		return kindFLAC, start
	case at(0, "OggS"):
		return kindOgg, start
	case at(4, "ftyp") && !at(8, "hei", "mif1", "msf1", "avi", "crx"): // the latter are photos
		return kindMP4, start
	case at(8, "AIFF", "AIFC"), at(0, "\x1a\x45\xdf\xa3", "caff", "#!AMR", ".snd", "\xff\xf1", "\xff\xf9"):
		return kindOther, start
	case isMP3 || start > 0:
		return kindMP3, start
	}
	return kindUnknown, 0
}

// bytesAt returns up to n bytes from an offset.
func bytesAt(r io.ReaderAt, offset int64, n int) []byte {
	b := make([]byte, n)
	n, _ = r.ReadAt(b, offset)
	return b[:n]
}

var recordingExtensions = strings.Fields(`.3gp .aac .ac3 .aif .aifc .aiff .amr .ape .au .bwf .caf .flac
	.m4a .m4b .mka .mkv .mov .mp2 .mp3 .mp4 .oga .ogg .opus .rf64 .w64 .wav .wave .weba .webm .wma .wv`)

// IsRecording reports whether a file's name or content says that it holds audio.
func IsRecording(path string) bool {
	if slices.Contains(recordingExtensions, strings.ToLower(filepath.Ext(path))) {
		return true
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	k, _ := sniff(f)
	return k != kindUnknown
}
