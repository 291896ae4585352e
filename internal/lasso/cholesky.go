package lasso

import "math"

// ridge is added to the Gram matrix's diagonal. It is above the rounding error
// of a float32 Gram matrix, so the factor exists even if atoms repeat or
// outnumber the bands, and it moves a solution by about a hundred-thousandth.
const ridge = 1e-5

// cholesky is the factor L of the active atoms' Gram matrix, LLᵀ, kept up to
// date as atoms come and go at a cost of n² each.
type cholesky struct {
	n, stride int
	lower     []float64
	inverse   []float64 // of the diagonal
}

func newCholesky(capacity int) cholesky {
	return cholesky{stride: capacity, lower: make([]float64, capacity*capacity), inverse: make([]float64, capacity)}
}

// row returns the entries of row i up to and including the diagonal.
func (c *cholesky) row(i int) []float64 { return c.lower[i*c.stride:][:i+1] }

// push appends an atom, given its row of the whole Gram matrix and the atoms
// already in the factor.
func (c *cholesky) push(gram []float32, active []int) {
	row, pivot := c.row(c.n), 1+ridge
	for i, j := range active {
		row[i] = c.forward(i, float64(gram[j]), row)
		pivot -= row[i] * row[i]
	}
	row[c.n] = math.Sqrt(max(pivot, ridge))
	c.inverse[c.n] = 1 / row[c.n]
	c.n++
}

// remove deletes the k-th atom, and rotates the rows below it back into a triangle.
func (c *cholesky) remove(k int) {
	c.n--
	for i := k; i < c.n; i++ {
		copy(c.lower[i*c.stride:], c.row(i+1))
	}
	for j := k; j < c.n; j++ {
		a, b := c.lower[j*c.stride+j], c.lower[j*c.stride+j+1]
		c.inverse[j] = 1 / math.Sqrt(a*a+b*b)
		cos, sin := a*c.inverse[j], b*c.inverse[j]
		for at := j*c.stride + j; at < c.n*c.stride; at += c.stride {
			a, b = c.lower[at], c.lower[at+1]
			c.lower[at], c.lower[at+1] = cos*a+sin*b, cos*b-sin*a
		}
	}
}

// forward returns element i of the solution x of Lx = b, given b[i] and x[:i].
func (c *cholesky) forward(i int, b float64, x []float64) float64 {
	row := c.lower[i*c.stride:][:i]
	for k, v := range x[:len(row)] {
		b -= row[k] * v
	}
	return b * c.inverse[i]
}

// backward overwrites x with the solution of Lᵀz = x.
func (c *cholesky) backward(x []float64) {
	for i := c.n - 1; i >= 0; i-- {
		z, row := x[i]*c.inverse[i], c.lower[i*c.stride:][:i]
		x[i] = z
		head := x[:len(row)]
		for k, l := range row {
			head[k] -= l * z
		}
	}
}
