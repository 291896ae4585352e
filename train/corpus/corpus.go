// Package corpus prepares the training audio from public sources, and reads it back.
package corpus

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
)

// A Clip has one of these rates.
const (
	NarrowRate = 16000
	WideRate   = 32000
)

// A Clip is one mono recording, which stays on disk.
type Clip struct {
	Group         string
	Rate          int
	Start, Length int // in samples, within its source's file
	// File holds little-endian 16-bit samples.
	File io.ReaderAt `json:"-"`
}

// Read returns up to n samples from the given one on, at a full scale of ±1.
func (c *Clip) Read(from, n int) []float32 {
	x := make([]float32, min(n, c.Length-from))
	raw := make([]byte, 2*len(x))
	if _, err := c.File.ReadAt(raw, 2*int64(c.Start+from)); err != nil {
		panic(err) // the file was whole when its index was written
	}
	for i := range x {
		x[i] = float32(int16(binary.LittleEndian.Uint16(raw[2*i:]))) / 32768
	}
	return x
}

// A Group is one speaker, or one sort of noise. Its clips have one rate.
type Group struct {
	Clips   []Clip
	Rate    int
	Seconds float64
	// Share is how often to draw the group, beside others of its kind.
	Share float64
	// HeldOut marks about one group in sixteen, which is kept for validation.
	HeldOut bool
}

// A Corpus holds the groups of each kind.
type Corpus map[Kind][]*Group

// Open reads the indexes in a folder that Prepare has filled.
func Open(dir string) (Corpus, error) {
	c := Corpus{}
	for _, s := range sources() {
		groups, err := s.open(dir)
		if err != nil {
			return nil, fmt.Errorf("%s is not prepared: %w", s.name, err)
		}
		c[s.kind] = append(c[s.kind], groups...)
	}
	return c, nil
}

func (s *source) open(dir string) (groups []*Group, err error) {
	index, err := os.ReadFile(filepath.Join(dir, s.file+".json"))
	if err != nil {
		return nil, err
	}
	var clips []Clip
	if err := json.Unmarshal(index, &clips); err != nil {
		return nil, err
	}
	file, err := os.Open(filepath.Join(dir, s.file+".pcm"))
	named := map[string]*Group{}
	for _, clip := range clips {
		key := fmt.Sprint(clip.Group, clip.Rate)
		g := named[key]
		if g == nil {
			// An instrument is too large a part of the notes to hold out.
			g = &Group{Rate: clip.Rate, HeldOut: s.kind != Note && crc32.ChecksumIEEE([]byte(clip.Group))%16 == 0}
			named[key], groups = g, append(groups, g)
		}
		clip.File = file
		g.Clips, g.Seconds = append(g.Clips, clip), g.Seconds+float64(clip.Length)/float64(clip.Rate)
	}
	for _, g := range groups {
		g.Share = s.share / float64(len(groups))
	}
	return groups, err
}
