package corpus

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"regexp"

	"golang.org/x/image/riff"
)

// sung matches the names of samples that are human voices, which are not noise.
var sung = regexp.MustCompile(`(?i)voi|vox|choir|aah|ahh|ooh|doo|ohh|laugh|scream`)

// noteSeconds is how long a note that loops is made to last.
const noteSeconds = 3

// parseSoundFont returns the notes in a SoundFont 2 file.
func parseSoundFont(data []byte) ([]recording, error) {
	chunks := map[string][]byte{}
	_, top, err := riff.NewReader(bytes.NewReader(data))
	if err == nil {
		err = collect(chunks, top)
	}
	if err != nil {
		return nil, err
	}
	waves := make([]int16, len(chunks["smpl"])/2)
	headers := make([]struct {
		Name                               [20]byte
		Start, End, LoopFrom, LoopTo, Rate uint32
		_                                  [6]byte
	}, len(chunks["shdr"])/46)
	_, errWaves := binary.Decode(chunks["smpl"], binary.LittleEndian, waves)
	_, errHeaders := binary.Decode(chunks["shdr"], binary.LittleEndian, headers)
	var notes []recording
	for _, h := range headers {
		if int(h.Start)+500 > int(h.End) || int(h.End) > len(waves) || h.Rate < 8000 || h.Rate > 96000 || sung.Match(h.Name[:]) {
			continue
		}
		note := recording{name: "#" + string(bytes.TrimRight(h.Name[:], "\x00")), rate: int(h.Rate)}
		loops := h.Start+16 < h.LoopFrom && h.LoopFrom+32 < h.LoopTo && h.LoopTo < h.End
		for at := h.Start; at < h.End && len(note.samples) < noteSeconds*note.rate; {
			note.samples = append(note.samples, float32(waves[at])/32768)
			if at++; loops && at == h.LoopTo {
				at = h.LoopFrom
			}
		}
		notes = append(notes, note)
	}
	return notes, errors.Join(errWaves, errHeaders)
}

func collect(chunks map[string][]byte, r *riff.Reader) error {
	for {
		id, size, body, err := r.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil && id == riff.LIST:
			var list *riff.Reader
			if _, list, err = riff.NewListReader(size, body); err == nil {
				err = collect(chunks, list)
			}
		case err == nil:
			chunks[string(id[:])], err = io.ReadAll(body)
		}
		if err != nil {
			return err
		}
	}
}
