package audiofile

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stillroom-audio/stillroom/internal/media"
)

// maxTagBytes bounds one tag's text, which may have to pass on ffmpeg's command line.
const maxTagBytes = 1 << 14

const coverArt = "cover art"

// Metadata is all that a file holds besides its samples. A Writer keeps what
// its container can hold, and names the rest in a warning.
type Metadata struct {
	tags []textTag
	// other names what is not text, such as cover art.
	other []string
	// chunks are a WAV input's own, which a WAV output takes as they are.
	chunks []media.Chunk
	// unread names the chunks that were too large to hold.
	unread []string
}

// textTag has a lower-case name, in ffmpeg's vocabulary where that has one.
type textTag struct{ name, value string }

// vorbisNames are the names that differ in FLAC and Ogg files.
var vorbisNames = map[string]string{"track": "tracknumber", "disc": "discnumber", "album_artist": "albumartist"}

// encodingTags describe how the input was stored, so they are not true of the output.
var encodingTags = strings.Fields(`encoder vendor vendor_id handler_name major_brand minor_version
	compatible_brands duration tlen itunsmpb`)

func (m *Metadata) add(name, value string) {
	name, value = strings.ToLower(name), strings.TrimRight(value, "\x00 ")
	for common, vorbis := range vorbisNames {
		if name == vorbis {
			name = common
		}
	}
	if name == "description" { // FLAC and Ogg files have either
		name = "comment"
	}
	if !utf8.ValidString(value) { // older files are in Latin-1
		runes := make([]rune, len(value))
		for i := range runes {
			runes[i] = rune(value[i])
		}
		value = string(runes)
	}
	same := slices.IndexFunc(m.tags, func(t textTag) bool { return t.name == name })
	switch {
	case value == "", slices.Contains(encodingTags, name), name == "language" && value == "und":
	case name == "metadata_block_picture":
		m.other = append(m.other, coverArt)
	case len(value) > maxTagBytes, len(m.tags) > 256, strings.Contains(value, "\x00"):
		m.other = append(m.other, name)
	case same < 0:
		m.tags = append(m.tags, textTag{name, value})
	case len(m.tags[same].value) < maxTagBytes && !strings.Contains(m.tags[same].value, value):
		m.tags[same].value += "; " + value
	}
}

// split returns the tags that a container keeps, and the names of all that it loses.
func (m Metadata) split(keeps func(name string) bool) (kept []textTag, lost []string) {
	for _, t := range m.tags {
		if keeps(t.name) {
			kept = append(kept, t)
		} else {
			lost = append(lost, t.name)
		}
	}
	return kept, slices.Concat(lost, m.other, m.unread)
}

// isPlainName reports whether a name can stand before the "=" of a comment.
func isPlainName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r > '}' || r == '=' })
}
