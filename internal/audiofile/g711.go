package audiofile

import (
	"cmp"
	"math"
	"slices"
	"sync"

	wavpcm "github.com/tphakala/go-wav/pcm"
)

// law is a G.711 companding law, as tables in both directions.
type law struct {
	levels [256]int16
	codes  [1 << 16]byte // the nearest code, indexed by a level's bits
}

var laws = map[Encoding]func() *law{
	ALaw:  sync.OnceValue(func() *law { return tabulate(ALaw) }),
	MuLaw: sync.OnceValue(func() *law { return tabulate(MuLaw) }),
}

// tabulate has go-wav expand every code, and inverts the result: it cannot compand.
func tabulate(e Encoding) *law {
	file := wavHeader{Format: Format{SampleRate: 8000, Channels: 1, Encoding: e}}.bytes(256)
	for code := range 256 {
		file = append(file, byte(code))
	}
	expanded, _, err := wavpcm.DecodeInterleavedBytes(file)
	if err != nil {
		panic(err)
	}
	l := new(law)
	for code := range l.levels {
		l.levels[code] = int16(le.Uint16(expanded[2*code:]))
	}
	distance := func(code byte, level int) int {
		d := int(l.levels[code]) - level
		return max(d, -d)
	}
	ascending := make([]byte, 256)
	for code := range ascending {
		ascending[code] = byte(code)
	}
	slices.SortStableFunc(ascending, func(a, b byte) int { return cmp.Compare(l.levels[a], l.levels[b]) })
	for level := math.MinInt16; level <= math.MaxInt16; level++ {
		for len(ascending) > 1 && distance(ascending[1], level) <= distance(ascending[0], level) {
			ascending = ascending[1:]
		}
		l.codes[uint16(level)] = ascending[0]
	}
	return l
}
