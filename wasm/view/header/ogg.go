package header

import (
	"bytes"
	"cmp"
)

// ogg looks for an audio codec's first packet, which comes before any stream's data.
func (f file) ogg() (format Format) {
	const searched, packet = 1024, 22
	start := f.at(0, searched+packet)
	find := func(magic string) int { return bytes.Index(start[:searched], []byte(magic)) }
	if i := find("OpusHead"); i >= 0 {
		format = Format{SampleRate: opusRate, Channels: int(start[i+9])}
	} else if i := find("\x01vorbis"); i >= 0 {
		format = Format{SampleRate: int(little.Uint32(start[i+12:])), Channels: int(start[i+11])}
	} else if i := find("fLaC"); i >= 0 {
		format = flac(start[i:])
	}
	format.ChainedFrames = f.oggChain()
	return format
}

// oggChain adds up the frames of the streams that another follows. Each page is stamped with its
// stream's count so far, which need not start from 0.
func (f file) oggChain() (frames float64) {
	const maxPages, headerBytes, startsStream = 1 << 18, 27, 2
	var offset, first, last int64
	var serial uint32
	for range maxPages {
		page := f.at(offset, headerBytes+255)
		if string(page[:4]) != "OggS" {
			break
		}
		if page[5]&startsStream != 0 {
			frames += float64(last - first)
			first, last, serial = 0, 0, little.Uint32(page[14:])
		}
		if stamp := int64(little.Uint64(page[6:])); stamp > last && little.Uint32(page[14:]) == serial {
			first, last = cmp.Or(first, stamp), stamp
		}
		offset += headerBytes
		for _, size := range page[headerBytes:][:page[26]] {
			offset += 1 + int64(size)
		}
	}
	return frames
}
