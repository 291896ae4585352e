package scene

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"regexp"

	"golang.org/x/image/riff"
)

// An Instrument is one recorded note, which may loop to last.
type Instrument struct {
	wave             []int16
	loopFrom, loopTo int
	rate             float64
}

// sung matches the names of samples that are human voices, which are not noise.
var sung = regexp.MustCompile(`(?i)voi|vox|choir|aah|ahh|ooh|doo|ohh|laugh|scream`)

// ParseSoundFont returns the notes in a SoundFont 2 file.
func ParseSoundFont(data []byte) ([]Instrument, error) {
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
	var instruments []Instrument
	for _, h := range headers {
		if int(h.Start)+500 < int(h.End) && int(h.End) <= len(waves) && !sung.Match(h.Name[:]) {
			instruments = append(instruments, Instrument{
				waves[h.Start:h.End], int(h.LoopFrom) - int(h.Start), int(h.LoopTo) - int(h.Start), float64(h.Rate),
			})
		}
	}
	return instruments, errors.Join(errWaves, errHeaders)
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
