package media

import (
	"bytes"
	"io"
)

// HasLooseSamples reports 24-bit samples in the low bytes of 32-bit words, where
// the format puts them in the high bytes and zeroes the low one.
func (l *WAVLayout) HasLooseSamples(r io.ReaderAt) bool {
	b := append(bytes.Clone(l.Find("fmt ")), make([]byte, 40)...)
	channels, frameBytes, bits := le.Uint16(b[2:]), le.Uint16(b[12:]), le.Uint16(b[14:])
	if bits == 24 && frameBytes == 4*channels {
		return true
	}
	if bits != 32 || le.Uint16(b[18:]) != 24 || le.Uint16(b[24:]) != formatPCM {
		return false
	}
	size := int64(1 << 16)
	if l.DataSize >= 0 {
		size = min(size, l.DataSize)
	}
	usesLowByte, usesHighByte := false, false
	for words := BytesAt(r, l.DataStart, int(size)); len(words) >= 4; words = words[4:] {
		usesLowByte = usesLowByte || words[0] != 0
		usesHighByte = usesHighByte || words[3] != 0 && words[3] != 0xff
	}
	return usesLowByte && !usesHighByte
}

// FullScale recognises floats on the scale of 16, 24 or 32-bit integers, from pieces all through
// so many bytes of samples. It returns 0 for the usual scale, however loud or damaged.
func (l *WAVLayout) FullScale(r io.ReaderAt, size int64) float32 {
	const pieces, pieceBytes, loudest = 64, 1 << 12, 1 << 6 // float recorders go far past 1
	format, _ := l.Format()
	e := format.Encoding
	if l.End > 0 {
		size = l.DataSize
	}
	var samples [pieceBytes / 4]float32
	var sounding, over int
	var peak float32
	for at := int64(0); at < size && e.IsFloat(); at += max(pieceBytes, size/pieces&^7) {
		raw := BytesAt(r, l.DataStart+at, int(min(pieceBytes, size-at)))
		piece := samples[:len(raw)/e.Width()]
		e.Decode(piece, raw)
		for _, x := range piece {
			if x = max(x, -x); x > 0 {
				sounding++
			}
			if x > loudest && x < 1<<33 {
				over, peak = over+1, max(peak, x)
			}
		}
	}
	for _, scale := range []float32{1 << 15, 1 << 23, 1 << 31} {
		if over > sounding/20 && peak <= 4*scale {
			return scale
		}
	}
	return 0
}
