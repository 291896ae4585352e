package media

import (
	"math"
	"math/bits"
)

// Matroska's element IDs (RFC 9559).
const (
	SegmentID     = 0x18538067
	ClusterID     = 0x1f43b675
	TimestampID   = 0xe7
	BlockGroupID  = 0xa0
	BlockID       = 0xa1
	SimpleBlockID = 0xa3

	ebmlID              = 0x1a45dfa3
	infoID              = 0x1549a966
	timestampScaleID    = 0x2ad7b1
	tracksID            = 0x1654ae6b
	trackEntryID        = 0xae
	trackNumberID       = 0xd7
	trackTypeID         = 0x83
	codecID             = 0x86
	audioID             = 0xe1
	samplingFrequencyID = 0xb5
	outputFrequencyID   = 0x78b5
	channelsID          = 0x9f
	bitDepthID          = 0x6264
)

// ElementBytes is how much ParseElement looks at.
const ElementBytes = 32

// Element is the start of a Matroska element.
type Element struct {
	ID     uint64
	Length int   // of the ID and the size
	Size   int64 // of the body; -1 if its writer did not know it
	body   []byte
}

// ParseElement reads the element that b starts with. Past the end of b it reads zeros.
func ParseElement(b []byte) Element {
	if len(b) < ElementBytes {
		b = append(b[:len(b):len(b)], make([]byte, ElementBytes)...)
	}
	id, idLength := varint(b)
	size, sizeLength := varint(b[idLength:])
	e := Element{ID: id | 1<<(7*idLength), Length: idLength + sizeLength, Size: int64(size), body: b[idLength+sizeLength:]}
	if size == 1<<(7*sizeLength)-1 {
		e.Size = -1
	}
	return e
}

// Uint is the value of an element that holds a whole number.
func (e Element) Uint() int64 { return int64(be.Uint64(e.body) >> (64 - 8*min(max(e.Size, 0), 8))) }

func (e Element) float() float64 {
	if e.Size == 4 {
		return float64(math.Float32frombits(be.Uint32(e.body)))
	}
	return math.Float64frombits(be.Uint64(e.body))
}

// Block returns a block's track, its time after its cluster's, and the length of the fields that come before its data.
func (e Element) Block() (track, ticks int64, length int) {
	number, length := varint(e.body)
	return int64(number), int64(int16(be.Uint16(e.body[length:]))), length + 3
}

// varint reads an EBML integer.
func varint(b []byte) (value uint64, length int) {
	length = min(8, bits.LeadingZeros8(b[0])+1)
	return be.Uint64(b) << length >> (64 - 7*length), length
}

type matroskaTrack struct {
	kind           int64
	format         Format
	opus, lossless bool
	blocks         int
	first, last    float64 // the times of its blocks, in seconds
}

// matroska walks the elements in file order, stepping into those that lead to tracks and blocks.
func (f *file) matroska(tracksOnly bool) (h Header) {
	var tracks []*matroskaTrack
	numbered := map[int64]*matroskaTrack{}
	track, tick, cluster := new(matroskaTrack), 1e-3, int64(0)
	for at := int64(0); at < f.Size(); {
		head := f.at(at, ElementBytes)
		e := ParseElement(head)
		if head[0] < 0x10 || tracksOnly && e.ID == ClusterID { // no ID starts so: this is damage
			break
		}
		h.CutShort = h.CutShort || e.Size > f.Size()-at-int64(e.Length) && e.ID >= 1<<24
		skip := max(e.Size, 0)
		switch e.ID {
		case ebmlID:
			h.Joined = at > 0
		case SegmentID, infoID, tracksID, audioID, ClusterID, BlockGroupID:
			skip = 0
		case trackEntryID:
			skip, track = 0, &matroskaTrack{format: Format{Channels: 1}}
			if !h.Joined && len(tracks) < maxParts {
				tracks = append(tracks, track)
			}
		case timestampScaleID:
			tick = float64(e.Uint()) / 1e9
		case trackNumberID:
			if len(numbered) < maxParts && !h.Joined {
				numbered[e.Uint()] = track
			}
		case trackTypeID:
			track.kind = e.Uint()
		case codecID:
			track.opus, track.lossless = has(e.body, 0, "A_OPUS"), has(e.body, 0, "A_PCM", "A_FLAC", "A_ALAC")
		case channelsID:
			track.format.Channels = int(e.Uint())
		case bitDepthID:
			track.format.Encoding = IntegerEncoding(int(e.Uint()))
		case samplingFrequencyID, outputFrequencyID: // they differ in HE-AAC, whose output is the higher
			track.format.SampleRate = max(track.format.SampleRate, int(e.float()))
		case TimestampID:
			cluster = e.Uint()
		case BlockID, SimpleBlockID:
			h.CutShort = h.CutShort || e.Size > f.Size()-at-int64(e.Length)
			if number, ticks, _ := e.Block(); numbered[number] != nil {
				numbered[number].add(float64(cluster+ticks) * tick)
			}
		}
		at += int64(e.Length) + skip
	}
	const video, audio, subtitles = 1, 2, 17
	var sound, picture float64
	for _, t := range tracks {
		switch {
		case t.kind == audio:
			if h.AudioTracks++; h.AudioTracks == 1 {
				h.Format, h.Seconds, sound = t.decoded(), t.last-t.first, t.first
			}
		case t.kind == video && !h.HasPicture:
			h.HasPicture, picture = true, t.first
		case t.kind == subtitles:
			h.HasText = true
		}
	}
	h.timeline(sound, picture)
	return h
}

func (t *matroskaTrack) add(seconds float64) {
	if t.blocks++; t.blocks == 1 {
		t.first = seconds
	}
	t.last = max(t.last, seconds)
}

// decoded is the format of the track's samples. Lossy tracks state the depth of their encoder's input.
func (t *matroskaTrack) decoded() Format {
	format := t.format
	if t.opus {
		format.SampleRate = opusRate
	}
	if !t.lossless {
		format.Encoding = Int16
	}
	return format
}
