package media

import "io"

// Kind is a container, as its first bytes tell it. The value is its name for a user.
type Kind string

// The containers. Only the first bytes of Other are known here.
const (
	Unknown      Kind = ""
	WAV          Kind = "WAV"
	BigEndianWAV Kind = "big-endian WAV"
	AIFF         Kind = "AIFF"
	CAF          Kind = "CAF"
	FLAC         Kind = "FLAC"
	Ogg          Kind = "Ogg"
	Matroska     Kind = "WebM or MKV"
	MP4          Kind = "M4A, MP4 or MOV"
	MP3          Kind = "MP3"
	AAC          Kind = "AAC"
	Other        Kind = "AMR or AU"
)

// Sniff names a file's container, and says where it starts: after any ID3v2 tags.
func Sniff(r io.ReaderAt) (kind Kind, start int64) {
	head := BytesAt(r, 0, 12)
	for i := 0; i < maxParts && id3Size(head) > 0; i++ {
		start += id3Size(head)
		head = BytesAt(r, start, 12)
	}
	frame := parseFrame(head)
	switch {
	case isWAV(head):
		kind = WAV
	case has(head, 0, "RIFX"):
		kind = BigEndianWAV
	case has(head, 8, "AIFF", "AIFC"):
		kind = AIFF
	case has(head, 0, "caff"):
		kind = CAF
	case has(head, 0, "fLaC"):
		kind = FLAC
	case has(head, 0, "OggS"):
		kind = Ogg
	case has(head, 0, "\x1a\x45\xdf\xa3"):
		kind = Matroska
	case has(head, 4, "ftyp") && !has(head, 8, "hei", "mif1", "msf1", "avi", "crx"), // the latter are photos
		has(head, 4, "moov", "mdat"), has(head, 0, "\x00\x00\x00\x08wide", "\x00\x00\x00\x08free"):
		kind = MP4
	case has(head, 0, "#!AMR", ".snd"):
		kind = Other
	case frame.SampleRate > 0 && frame.Layer == 0:
		kind = AAC
	case frame.SampleRate > 0 || start > 0:
		kind = MP3
	}
	return kind, start
}

// id3Size is the length of the ID3v2 tag that b starts with, or 0.
func id3Size(b []byte) (size int64) {
	const hasFooter = 0x10
	if len(b) < 10 || !has(b, 0, "ID3\x02", "ID3\x03", "ID3\x04") {
		return 0
	}
	for _, digit := range b[6:10] {
		size = size<<7 | int64(digit&0x7f)
	}
	if b[5]&hasFooter != 0 {
		size += 10
	}
	return 10 + size
}

// startsTag reports whether b starts with one of the tags that programs append to any file.
func startsTag(b []byte) bool {
	return id3Size(b) > 0 || has(b, 0, "TAG", "APETAGEX", "LYRICSBEGIN")
}
