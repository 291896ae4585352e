package audiofile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/media"
)

// infoIDs are the ids of the tags in a WAV file's INFO list.
var infoIDs = map[string]string{
	"title": "INAM", "artist": "IART", "album": "IPRD", "date": "ICRD", "genre": "IGNR", "comment": "ICMT",
	"track": "IPRT", "copyright": "ICOP", "language": "ILNG", "encoded_by": "ITCH", "encoder": "ISFT",
	"engineer": "IENG", "keywords": "IKEY", "subject": "ISBJ",
}

// sampleChunks are padding, or describe the input's samples and so would be false of the output.
var sampleChunks = []string{"fmt ", "fact", "ds64", "data", "JUNK", "junk", "PAD ", "FLLR", "PEAK", "levl", "MD5 "}

func wavMetadata(layout media.WAVLayout) (m Metadata) {
	names := map[string]string{"bext": "broadcast data (bext)", "cue": "markers", "LIST": "marker labels"}
	for _, c := range layout.Chunks {
		id := strings.TrimSpace(c.ID)
		list, isInfo := bytes.CutPrefix(c.Body, []byte("INFO"))
		switch {
		case slices.Contains(sampleChunks, c.ID):
			continue
		case c.ID == "LIST" && isInfo:
			m.addInfo(list)
		case strings.EqualFold(id, "id3") && bytes.HasPrefix(c.Body, []byte("ID3")):
			m.addTags(bytes.NewReader(c.Body))
		default:
			m.other = append(m.other, cmp.Or(names[id], "the "+id+" chunk"))
		}
		m.chunks = append(m.chunks, c)
	}
	for _, id := range layout.TooLarge {
		m.unread = append(m.unread, "the "+id+" chunk")
	}
	return m
}

func (m *Metadata) addInfo(list []byte) {
	for len(list) >= 8 {
		name, size := string(list[:4]), min(int64(binary.LittleEndian.Uint32(list[4:])), int64(len(list)-8))
		for common, id := range infoIDs {
			if name == id {
				name = common
			}
		}
		m.add(name, string(list[8:8+size]))
		list = bytes.TrimPrefix(list[8+size:], []byte{0})
	}
}

// asChunks returns the metadata for a WAV file, and the names of what it leaves out.
func (m Metadata) asChunks() (chunks []media.Chunk, lost []string) {
	if m.chunks != nil {
		return m.chunks, slices.Clone(m.unread)
	}
	kept, lost := m.split(func(name string) bool { return infoIDs[name] != "" })
	if len(kept) == 0 {
		return nil, lost
	}
	list := []byte("INFO")
	for _, t := range kept {
		list = media.Chunk{ID: infoIDs[t.name], Body: []byte(t.value + "\x00")}.AppendTo(list)
	}
	return []media.Chunk{{ID: "LIST", Body: list}}, lost
}
