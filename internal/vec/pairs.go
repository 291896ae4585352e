package vec

import (
	"math"
	"unsafe"
)

// A Pair is two fixed-point numbers. SIMD multiplies two Pairs and adds the
// products in one instruction, at twice the rate of float32.
type Pair [2]int16

// Pack sets dst[i] to a[i] and b[i], times scale and rounded. Results are held
// between lo, which must fit an int16, and the largest int16.
func Pack(dst []Pair, a, b []float32, scale, lo float32) {
	i := head(len(dst), min(len(a), len(b)))
	if i > 0 {
		packSIMD((*float32)(unsafe.Pointer(at(dst))), at(a), at(b), i, scale, lo)
	}
	for ; i < len(dst); i++ {
		for j, v := range [2]float32{a[i], b[i]} {
			dst[i][j] = int16(math.RoundToEven(float64(min(max(v*scale, lo), math.MaxInt16))))
		}
	}
}

// MatMulPairs sets dst = scale·a×b, where dst and b have n columns. The exact
// sums must fit an int32.
func MatMulPairs(dst []float32, a, b []Pair, n int, scale float32) {
	rows, inner := len(dst)/n, len(b)/n
	a = a[:rows*inner]
	if useSIMD && n%Block == 0 && len(a) > 0 {
		matMulPairsSIMD(at(dst), at(a), at(b), rows, inner, n, 4*inner, 4*n, scale)
		return
	}
	for r := range rows {
		for c := range n {
			var sum int32
			for i, x := range a[r*inner:][:inner] {
				y := b[i*n+c]
				sum += int32(x[0])*int32(y[0]) + int32(x[1])*int32(y[1])
			}
			dst[r*n+c] = float32(sum) * scale
		}
	}
}
