package media

import "slices"

// mp4Track gathers what the boxes of one track say (ISO/IEC 14496-12).
type mp4Track struct {
	id        uint32
	handler   string
	timescale int
	format    Format
	seconds   float64
	// lead and edited are the edit list's silence at the start and all that follows it, in the movie's ticks.
	lead, edited float64
}

// mp4 walks the boxes in file order, stepping into those that lead to a sample description.
func (f *file) mp4() (h Header) {
	var tracks []*mp4Track
	var chapters []uint32 // the tracks that hold chapters' titles and pictures
	track, movieTicks, movies := new(mp4Track), 1.0, 0
	for at, i := int64(0), 0; at+8 <= f.Size() && i < 1<<20; i++ {
		box := f.at(at, 56)
		name, size := string(box[4:8]), int64(be.Uint32(box))
		if size == 1 {
			size = int64(be.Uint64(box[8:]))
		}
		if size < 8 || size > f.Size()-at { // 0 runs to the end, and phones append data of their own
			h.CutShort = size >= 8 && has(box, 4, "mdat", "moov", "moof")
			break
		}
		wide := int(box[8] & 1) // version 1 has 64-bit times
		switch name {
		case "moov":
			size, movies = 8, movies+1
		case "trak":
			size, track = 8, new(mp4Track)
			if len(tracks) < maxParts {
				tracks = append(tracks, track)
			}
		case "mdia", "minf", "stbl", "edts", "tref":
			size = 8
		case "mvhd":
			movieTicks = max(1, float64(be.Uint32(box[20+8*wide:])))
		case "tkhd":
			track.id = be.Uint32(box[20+8*wide:])
		case "chap":
			for ids := box[8:min(size, 24)]; len(ids) >= 4 && len(chapters) < maxParts; ids = ids[4:] {
				chapters = append(chapters, be.Uint32(ids))
			}
		case "elst":
			track.edit(f.at(at+16, int(min(max(size-16, 0), 20*maxParts))), wide)
		case "mdhd":
			track.timescale = int(be.Uint32(box[20+8*wide:]))
			track.seconds = float64(max(0, mp4Time(box[24+8*wide:], wide))) / float64(track.timescale)
		case "hdlr":
			if track.handler == "" { // QuickTime has a second one, for where the data is
				track.handler = string(box[16:20])
			}
		case "stsd":
			// The entry's rate has 16 bits, and may be that of HE-AAC's core. The clock then tells.
			rate := int(be.Uint16(box[48:]))
			if rate <= 1 || track.timescale == 2*rate || track.timescale == 4*rate {
				rate = track.timescale
			}
			track.format = Format{SampleRate: rate, Channels: int(be.Uint16(box[40:])), Encoding: IntegerEncoding(int(be.Uint16(box[42:])))}
		}
		at += size
	}
	h.CutShort, h.Joined = h.CutShort || movies == 0, movies > 1
	var sound, picture float64
	for _, t := range tracks {
		switch {
		case t.handler == "soun":
			if h.AudioTracks++; h.AudioTracks == 1 {
				h.Format, h.Seconds, sound = t.format, t.seconds, t.lead/movieTicks
				if t.edited > 0 {
					h.Seconds = t.edited / movieTicks
				}
			}
		case slices.Contains(chapters, t.id), t.handler == "text", t.handler == "sbtl", t.handler == "subt":
			h.HasText = true
		case t.handler == "vide" && !h.HasPicture:
			h.HasPicture, picture = true, t.lead/movieTicks
		}
	}
	h.timeline(sound, picture)
	return h
}

// edit reads the entries of an edit list: each a length, a place in the media or -1 for silence, and a speed.
func (t *mp4Track) edit(entries []byte, wide int) {
	for size := 12 + 8*wide; len(entries) >= size; entries = entries[size:] {
		length := float64(max(0, mp4Time(entries, wide)))
		if mp4Time(entries[4+4*wide:], wide) == -1 && t.edited == 0 {
			t.lead += length
		} else {
			t.edited += length
		}
	}
}

// mp4Time reads a time of 32 or 64 bits. All ones, which stands for none, is -1.
func mp4Time(b []byte, wide int) int64 {
	if wide == 1 {
		return int64(be.Uint64(b))
	}
	return int64(be.Uint32(b)+1) - 1
}
