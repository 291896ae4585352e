package audiofile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/dhowden/tag"
)

// frameNames translates ID3v2.2, ID3v2.3, ID3v2.4 and MP4 ids.
var frameNames = map[string]string{
	"TT2": "title", "TIT2": "title", "\xa9nam": "title",
	"TP1": "artist", "TPE1": "artist", "\xa9ART": "artist",
	"TP2": "album_artist", "TPE2": "album_artist", "aART": "album_artist",
	"TAL": "album", "TALB": "album", "\xa9alb": "album",
	"TCM": "composer", "TCOM": "composer", "\xa9wrt": "composer",
	"TYE": "date", "TYER": "date", "TDRC": "date", "\xa9day": "date", "year": "date",
	"TCO": "genre", "TCON": "genre", "\xa9gen": "genre",
	"TRK": "track", "TRCK": "track", "trkn": "track",
	"TPA": "disc", "TPOS": "disc", "disk": "disc",
	"COM": "comment", "COMM": "comment", "\xa9cmt": "comment",
	"ULT": "lyrics", "USLT": "lyrics", "\xa9lyr": "lyrics",
	"TCR": "copyright", "TCOP": "copyright", "cprt": "copyright",
	"TT1": "grouping", "TIT1": "grouping", "\xa9grp": "grouping",
	"TEN": "encoded_by", "TENC": "encoded_by",
	"TSS": "encoder", "TSSE": "encoder", "\xa9too": "encoder",
	"TLAN": "language", "TPUB": "publisher", "CHAP": "chapters", "CTOC": "chapters",
}

// addTags reads the tags of an ID3 block, or of an MP3 or MP4 file.
func (m *Metadata) addTags(r io.ReadSeeker) {
	found, err := readTags(r)
	if err != nil {
		if !errors.Is(err, tag.ErrNoTagsFound) {
			m.other = append(m.other, "tags that could not be read")
		}
		return
	}
	frames := found.Raw()
	for _, key := range slices.Sorted(maps.Keys(frames)) {
		id, _, _ := strings.Cut(key, "_") // a repeated ID3 frame has a number after its id
		name := cmp.Or(frameNames[id], key)
		switch value := frames[key].(type) {
		case string:
			if name == "genre" {
				value = cmp.Or(found.Genre(), value) // which spells out a numbered genre
			}
			m.add(name, value)
		case int:
			if value != 0 {
				m.add(cmp.Or(frameNames[key], key), fmt.Sprint(value))
			}
		case *tag.Comm:
			m.add(cmp.Or(value.Description, name), value.Text)
		case *tag.Picture:
			m.other = append(m.other, coverArt)
		default:
			m.other = append(m.other, name)
		}
	}
}

// readTags turns the library's panics on damaged tags into errors: the samples may be sound.
func readTags(r io.ReadSeeker) (found tag.Metadata, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("damaged tags: %v", cause)
		}
	}()
	return tag.ReadFrom(r)
}
