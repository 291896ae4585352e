package audiofile

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// infoIDs are the ids of the tags in a WAV file's INFO list.
var infoIDs = map[string]string{
	"title": "INAM", "artist": "IART", "album": "IPRD", "date": "ICRD", "genre": "IGNR", "comment": "ICMT",
	"track": "IPRT", "copyright": "ICOP", "language": "ILNG", "encoded_by": "ITCH", "encoder": "ISFT",
	"engineer": "IENG", "keywords": "IKEY", "subject": "ISBJ",
}

// sampleChunks are padding, or describe the input's samples and so would be false of the output.
var sampleChunks = []string{"fmt ", "fact", "ds64", "data", "JUNK", "junk", "PAD ", "FLLR", "PEAK", "levl", "MD5 "}

func wavMetadata(layout riffLayout) (m Metadata) {
	names := map[string]string{"bext": "broadcast data (bext)", "cue": "markers", "LIST": "marker labels"}
	for _, c := range layout.chunks {
		id := strings.TrimSpace(c.id)
		list, isInfo := bytes.CutPrefix(c.body, []byte("INFO"))
		switch {
		case slices.Contains(sampleChunks, c.id):
			continue
		case c.id == "LIST" && isInfo:
			m.addInfo(list)
		case strings.EqualFold(id, "id3") && bytes.HasPrefix(c.body, []byte("ID3")):
			m.addTags(bytes.NewReader(c.body))
		default:
			m.other = append(m.other, cmp.Or(names[id], "the "+id+" chunk"))
		}
		m.chunks = append(m.chunks, c)
	}
	for _, id := range layout.tooLarge {
		m.unread = append(m.unread, "the "+id+" chunk")
	}
	return m
}

func (m *Metadata) addInfo(list []byte) {
	for len(list) >= 8 {
		name, size := string(list[:4]), min(int64(le.Uint32(list[4:])), int64(len(list)-8))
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
func (m Metadata) asChunks() (chunks []chunk, lost []string) {
	if m.chunks != nil {
		return m.chunks, slices.Clone(m.unread)
	}
	kept, lost := m.split(func(name string) bool { return infoIDs[name] != "" })
	if len(kept) == 0 {
		return nil, lost
	}
	list := []byte("INFO")
	for _, t := range kept {
		list = chunk{infoIDs[t.name], []byte(t.value + "\x00")}.appendTo(list)
	}
	return []chunk{{"LIST", list}}, lost
}
