package media

import (
	"bytes"
	"io"
	"iter"
)

// opusRate is the rate at which every Opus stream decodes, whatever its header remembers.
const opusRate = 48000

// oggPage is one page of an Ogg file (RFC 3533).
type oggPage struct {
	first, last bool  // of its stream
	stamp       int64 // the stream's count of frames at the last packet that ends here, or -1
	serial      uint32
	sequence    uint32
	segments    []byte // their sizes; one under 255 ends a packet
	body        []byte
}

// oggPages yields the whole pages, and passes over what lies between them.
func (f *file) oggPages(yield func(oggPage) bool) {
	const fixed = 27
	for at := int64(0); at+fixed <= f.Size(); {
		head := f.at(at, fixed+255)
		if !has(head, 0, "OggS\x00") {
			at++
			continue
		}
		page := oggPage{
			first: head[5]&2 != 0, last: head[5]&4 != 0, stamp: int64(le.Uint64(head[6:])),
			serial: le.Uint32(head[14:]), sequence: le.Uint32(head[18:]), segments: head[fixed:][:head[fixed-1]],
		}
		size := 0
		for _, segment := range page.segments {
			size += int(segment)
		}
		at += int64(fixed + len(page.segments) + size)
		if page.body = f.at(at-int64(size), size); at > f.Size() || !yield(page) {
			return
		}
	}
}

// oggLink follows one audio stream. Joined files have one after another.
type oggLink struct {
	Format
	page oggPage // the latest
	// frames returns the most frames that a packet with these first bytes decodes to.
	frames func(packet []byte) int64
	// open is set while a packet goes on into the next page, and pending is then its length.
	open          bool
	pending       int64
	started       bool
	start, latest int64 // stamps; a radio stream's count is far from 0 when its recording starts
}

// newOggLink reads a stream's first page. It returns nil unless that is of a known audio codec.
func newOggLink(page oggPage) *oggLink {
	link, b := &oggLink{page: page}, append(bytes.Clone(page.body[:min(len(page.body), 64)]), make([]byte, 64)...)
	longest := int64(1 << 16)
	link.frames = func([]byte) int64 { return longest }
	switch {
	case has(b, 0, "OpusHead"):
		link.Format, link.frames = Format{SampleRate: opusRate, Channels: int(b[9])}, opusFrames
	case has(b, 0, "\x01vorbis"):
		link.Format, longest = Format{SampleRate: int(le.Uint32(b[12:])), Channels: int(b[11])}, 1<<(b[28]>>4)/2
	case has(b, 0, "\x7fFLAC"):
		link.Format = flac(b[9:]).Format
	default:
		return nil
	}
	return link
}

// opusFrames reads a packet's length from its first two bytes (RFC 6716, 3.1).
func opusFrames(packet []byte) int64 {
	if len(packet) == 0 {
		return 0
	}
	config := packet[0] >> 3
	size := int64(120) << (config & 3)
	if config < 12 {
		size = [4]int64{480, 960, 1920, 2880}[config&3]
	} else if config < 16 {
		size = 480 << (config & 1)
	}
	return size * [4]int64{1, 2, 2, int64(packet[min(1, len(packet)-1)] & 63)}[packet[0]&3]
}

// add takes the stream's next page, and reports whether time is missing before its end.
func (l *oggLink) add(page oggPage) (gap bool) {
	var frames int64
	body := page.body
	for _, size := range page.segments {
		if !l.open {
			l.pending = l.frames(body[:size])
		}
		if body, l.open = body[size:], size == 255; !l.open {
			frames += l.pending
		}
	}
	gap = l.started && page.sequence != l.page.sequence+1
	if l.page = page; page.stamp <= 0 {
		return gap
	}
	if !l.started {
		l.started, l.start = true, max(0, page.stamp-frames)
		l.latest = l.start
	}
	gap = gap || page.stamp-l.latest > frames+int64(l.SampleRate/50)
	l.latest = max(l.latest, page.stamp)
	return gap
}

func (l *oggLink) seconds() float64 { return float64(l.latest-l.start) / float64(l.SampleRate) }

func (f *file) ogg() (h Header) {
	var link *oggLink
	inHeaders := false // the first pages of streams that play together come before all others
	for page := range f.oggPages {
		switch {
		case page.first:
			next := newOggLink(page)
			switch {
			case next == nil:
				h.HasPicture = h.HasPicture || has(page.body, 0, "\x80theora", "OVP80")
			case link == nil:
				link, h.Format, h.AudioTracks, inHeaders = next, next.Format, 1, true
			case inHeaders:
				h.AudioTracks++
			default:
				h.Seconds += link.seconds()
				link, h.Joined, inHeaders = next, true, true
			}
		case link != nil && page.serial == link.page.serial:
			h.Gaps, inHeaders = link.add(page) || h.Gaps, false
		}
	}
	if link != nil {
		h.Seconds += link.seconds()
		h.CutShort = !link.page.last // an Ogg file states no length, so no decoder notices a cut
	}
	return h
}

// OggComments yields the NAME=value comments of an Opus or Vorbis stream, which are its second packet.
func OggComments(r io.ReaderAt, start, size int64) iter.Seq[[]byte] {
	var packet []byte
	for page := range newFile(r, start, size).oggPages {
		if !page.first {
			packet = append(packet, page.body...)
			if len(packet) > MaxMetadataBytes || bytes.Count(page.segments, []byte{255}) < len(page.segments) {
				break
			}
		}
	}
	next := func(size int64) (b []byte) {
		size = min(size, int64(len(packet)))
		b, packet = packet[:size], packet[size:]
		return b
	}
	number := func() int64 { return int64(le.Uint32(append(bytes.Clone(next(4)), 0, 0, 0, 0))) }
	return func(yield func([]byte) bool) {
		for _, magic := range []string{"OpusTags", "\x03vorbis"} {
			if has(packet, 0, magic) {
				next(int64(len(magic)))
				next(number()) // the encoder's name
				for count := number(); count > 0 && len(packet) > 0; count-- {
					if !yield(next(number())) {
						break
					}
				}
				return
			}
		}
	}
}
