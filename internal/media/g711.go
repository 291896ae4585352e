package media

import "math/bits"

// ITU-T G.711 stores a 16-bit level as a sign, a 3-bit exponent and a 4-bit mantissa.
const (
	muLawBias = 132
	aLawMask  = 0x55
)

func expandMuLaw(code byte) int32 {
	level := (int32(^code&15)<<3+muLawBias)<<(^code>>4&7) - muLawBias
	return withSign(level, code)
}

func compressMuLaw(level int32) byte {
	size := uint32(min(max(level, -level)+muLawBias, 1<<15-1))
	exponent := bits.Len32(size >> 8)
	return signBit(level) | ^byte(exponent<<4|int(size>>(exponent+3)&15))&0x7f
}

func expandALaw(code byte) int32 {
	level := int32((code^aLawMask)&15)<<4 + 8
	if exponent := (code ^ aLawMask) >> 4 & 7; exponent > 0 {
		level = (level + 256) << (exponent - 1)
	}
	return withSign(level, code)
}

func compressALaw(level int32) byte {
	size := uint32(min(max(level, -level), 1<<15-1))
	exponent := bits.Len32(size >> 8)
	return signBit(level) | byte(exponent<<4|int(size>>(max(exponent, 1)+3)&15)) ^ aLawMask
}

// signBit is set for a positive level, in both laws.
func signBit(level int32) byte { return ^byte(level>>24) & 0x80 }

func withSign(level int32, code byte) int32 {
	if code&0x80 == 0 {
		return -level
	}
	return level
}
