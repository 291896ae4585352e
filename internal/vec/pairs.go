package vec

import (
	"math"
	"slices"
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

// MatMulPairs sets dst = scale·a×b + bias, or lo where that is more. The rows of dst,
// b and bias are Block long, and b has an even number. The exact sums must fit an int32.
func MatMulPairs(dst []float32, a, b []Pair, bias []float32, scale, lo float32) {
	rows, inner := len(dst)/Block, len(b)/(2*Block)*2
	if head(rows*Block, len(bias)) > 0 && len(a[:rows*inner]) > 0 {
		matMulPairsSIMD(at(dst), at(a), at(b), at(bias), rows, inner, scale, lo)
		return
	}
	for r := range rows {
		for c := range Block {
			var sum int32
			for i, x := range a[r*inner:][:inner] {
				y := b[i*Block+c]
				sum += int32(x[0])*int32(y[0]) + int32(x[1])*int32(y[1])
			}
			dst[r*Block+c] = max(float32(float32(sum)*scale)+bias[r*Block+c], lo)
		}
	}
}

// Columns is a matrix laid out for multiplying one vector: transposed, so that SIMD runs
// along the outputs, and in blocks of them, so that it is read in order.
type Columns []Pair

// NewColumns takes a row of n Pairs for each output. n is even, and the rows are a multiple of Block.
func NewColumns(rows []Pair, n int) Columns {
	c := make(Columns, 0, len(rows))
	for block := range slices.Chunk(rows, Block*n) {
		for input := range n {
			for at := input; at < len(block); at += n {
				c = append(c, block[at])
			}
		}
	}
	return c
}

// Apply sets dst = scale·matrix×x + bias, or lo where that is more.
func (c Columns) Apply(dst []float32, x []Pair, bias []float32, scale, lo float32) {
	for at := 0; at < len(dst); at += Block {
		MatMulPairs(dst[at:][:Block], x, c[at*len(x):][:Block*len(x)], bias[at:], scale, lo)
	}
}
