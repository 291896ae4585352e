package media

import "math"

// Encoding is how one sample is stored. All are little-endian.
type Encoding int

// The encodings of a WAV file.
const (
	Int16 Encoding = iota
	Uint8
	Int24
	Int32
	Float32
	Float64
	ALaw
	MuLaw
)

// Width is the size of a sample in bytes.
func (e Encoding) Width() int {
	return [...]int{Int16: 2, Uint8: 1, Int24: 3, Int32: 4, Float32: 4, Float64: 8, ALaw: 1, MuLaw: 1}[e]
}

// IsFloat reports whether the encoding holds samples past full scale.
func (e Encoding) IsFloat() bool { return e == Float32 || e == Float64 }

// IntegerEncoding is the narrowest signed encoding that holds so many bits.
func IntegerEncoding(bits int) Encoding {
	switch {
	case bits <= 16:
		return Int16
	case bits <= 24:
		return Int24
	}
	return Int32
}

// Decode fills dst from len(dst) stored samples.
func (e Encoding) Decode(dst []float32, src []byte) {
	switch e {
	case Uint8:
		for i := range dst {
			dst[i] = float32(int(src[i])-128) / (1 << 7)
		}
	case Int16:
		for i := range dst {
			dst[i] = float32(int16(le.Uint16(src[2*i:2*i+2]))) / (1 << 15)
		}
	case Int24:
		for i := range dst {
			b := src[3*i : 3*i+3]
			dst[i] = float32(int32(le.Uint16(b))|int32(int8(b[2]))<<16) / (1 << 23)
		}
	case Int32:
		for i := range dst {
			dst[i] = float32(int32(le.Uint32(src[4*i:4*i+4]))) / (1 << 31)
		}
	case Float32:
		for i := range dst {
			dst[i] = math.Float32frombits(le.Uint32(src[4*i : 4*i+4]))
		}
	case Float64:
		for i := range dst {
			dst[i] = float32(math.Float64frombits(le.Uint64(src[8*i : 8*i+8])))
		}
	case ALaw:
		for i := range dst {
			dst[i] = float32(expandALaw(src[i])) / (1 << 15)
		}
	case MuLaw:
		for i := range dst {
			dst[i] = float32(expandMuLaw(src[i])) / (1 << 15)
		}
	}
}

// Encode stores src in dst. Integers round to the nearest step and saturate.
func (e Encoding) Encode(dst []byte, src []float32) {
	switch e {
	case Uint8:
		for i, x := range src {
			dst[i] = byte(quantise(x, 1<<7) + 128)
		}
	case Int16:
		for i, x := range src {
			le.PutUint16(dst[2*i:2*i+2], uint16(quantise(x, 1<<15)))
		}
	case Int24:
		for i, x := range src {
			v, b := quantise(x, 1<<23), dst[3*i:3*i+3]
			b[0], b[1], b[2] = byte(v), byte(v>>8), byte(v>>16)
		}
	case Int32:
		for i, x := range src {
			le.PutUint32(dst[4*i:4*i+4], uint32(quantise(x, 1<<31)))
		}
	case Float32:
		for i, x := range src {
			le.PutUint32(dst[4*i:4*i+4], math.Float32bits(x))
		}
	case Float64:
		for i, x := range src {
			le.PutUint64(dst[8*i:8*i+8], math.Float64bits(float64(x)))
		}
	case ALaw:
		for i, x := range src {
			dst[i] = compressALaw(quantise(x, 1<<15))
		}
	case MuLaw:
		for i, x := range src {
			dst[i] = compressMuLaw(quantise(x, 1<<15))
		}
	}
}

// quantise maps full scale to the integers from -scale to scale-1, and NaN to 0.
func quantise(x float32, scale float64) int32 {
	// Adding this leaves no fraction bits, so the low bits hold the rounded integer.
	const rounder = 3 << 51
	switch v := float64(x) * scale; {
	case v > -scale && v < scale-1:
		return int32(math.Float64bits(v + rounder))
	case v < 0:
		return int32(-scale)
	case v > 0:
		return int32(scale - 1)
	}
	return 0
}
