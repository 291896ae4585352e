// Package media reads the structure of recordings, and writes WAV. It decodes no compressed audio.
//
// The command and the demo both use it, so they say the same of a file. It is built into the
// demo's WebAssembly, which is why it imports neither fmt nor os.
package media

import "io"

// Header is what a recording's structure says about its first audio track.
type Header struct {
	Kind  Kind
	Start int64 // of the container, after any ID3v2 tags
	// Format is zero where the header is missing. Some MP4 writers say 2 channels for mono.
	Format
	// Seconds is about how long the sound that is in the file plays, gaps included; 0 if nothing
	// says. For an MP4, AIFF or FLAC file that is cut short it is the whole file's length.
	Seconds float64
	// Offset is the seconds of silence that a player puts before the sound.
	Offset      float64
	AudioTracks int
	HasPicture  bool // a video track; cover art is none
	HasText     bool // a track of subtitles or chapters
	CutShort    bool
	// Unfinished is set for a WAV that holds more than its header says: its recorder died.
	Unfinished bool
	// Joined is set for whole files that follow one another, as cat leaves them. Seconds counts
	// them all in WAV, Ogg, MP3 and AAC.
	Joined bool
	// Gaps is set where a stretch is missing from the middle of an Ogg, MP3 or AAC stream.
	Gaps bool
}

// Read describes a recording. It returns false if it finds no plausible format; the Header
// may then still tell the kind of file, that it is cut short, or that it has no audio track.
// It takes time in proportion to the size for Ogg, Matroska, MP3 and AAC, which have no index.
func Read(r io.ReaderAt, size int64) (h Header, ok bool) {
	const maxSampleRate = 1 << 20 // far above any recorder's
	kind, start := Sniff(r)
	f := newFile(r, start, size)
	switch kind {
	case WAV, BigEndianWAV:
		h = f.wav()
	case AIFF:
		h = f.aiff()
	case CAF:
		h = f.caf()
	case FLAC:
		h = flac(f.at(0, flacInfoBytes))
	case Ogg:
		h = f.ogg()
	case Matroska:
		h = f.matroska(false)
	case MP4:
		h = f.mp4()
	case MP3, AAC, Unknown:
		h = ReadStream(r, start, size).Header
		if h.SampleRate > 0 {
			kind = h.Kind
		}
	}
	h.Kind, h.Start = kind, start
	ok = h.SampleRate > 0 && h.SampleRate <= maxSampleRate && h.Channels > 0
	if !ok || !(h.Seconds > 0 && h.Seconds < 1e12) {
		h.Seconds = 0
	}
	if ok {
		h.AudioTracks = max(h.AudioTracks, 1)
	}
	return h, ok
}

// HasPicture is Read's HasPicture, at the cost of the first headers alone.
func HasPicture(r io.ReaderAt, size int64) bool {
	kind, start := Sniff(r)
	f := newFile(r, start, size)
	return kind == MP4 && f.mp4().HasPicture || kind == Matroska && f.matroska(true).HasPicture
}

// timeline places the sound, given the seconds at which it and the picture start. A video starts with the earlier.
func (h *Header) timeline(sound, picture float64) {
	if h.HasPicture {
		sound -= picture
	}
	h.Offset = max(0, sound)
}
