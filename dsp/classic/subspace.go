package classic

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// loading is the share of the noise's power added to both diagonals. It keeps the
// noise's covariance invertible where the capture has an empty band.
const loading = 1e-7

// A subspaceFilter is Hu and Loizou's estimator H = V⁻ᵀ·Λ(Λ + μI)⁻¹·Vᵀ, where V and
// Λ are the eigenvectors and eigenvalues of Rn⁻¹Ry − I.
//
// A symmetric Toeplitz matrix keeps even and odd vectors apart, so the problem
// falls into two of half the size, at a quarter of the cost.
type subspaceFilter struct {
	halves  [2]half
	in, out *mat.VecDense
}

type half struct {
	sign    float64 // 1 for even vectors, −1 for odd
	snr     []float64
	basis   mat.Dense // V⁻ᵀ
	inverse mat.Dense // Vᵀ
	h       mat.Dense
}

func newSubspaceFilter(order int) *subspaceFilter {
	return &subspaceFilter{[2]half{{sign: 1}, {sign: -1}}, mat.NewVecDense(order/2, nil), mat.NewVecDense(order/2, nil)}
}

// design takes the first rows of the noisy and the noise covariance.
func (f *subspaceFilter) design(noisy, noise []float64) {
	var snr float64
	for i := range f.halves {
		f.halves[i].diagonalise(noisy, noise)
		snr += floats.Sum(f.halves[i].snr) / float64(len(noisy))
	}
	mu := bySNR(snr, mostMu)
	for i := range f.halves {
		h := &f.halves[i]
		for k, lambda := range h.snr {
			floats.Scale(lambda/(lambda+mu), h.inverse.RawRowView(k))
		}
		h.h.Mul(&h.basis, &h.inverse)
	}
}

func (f *subspaceFilter) apply(dst, x []float64) {
	clear(dst)
	last := len(x) - 1
	for i := range f.halves {
		h := &f.halves[i]
		for k := range f.in.Len() {
			f.in.SetVec(k, (x[k]+h.sign*x[last-k])/2)
		}
		f.out.MulVec(&h.h, f.in)
		for k, v := range f.out.RawVector().Data {
			dst[k] += v
			dst[last-k] += h.sign * v
		}
	}
}

// diagonalise whitens the noise with its Cholesky factor L, which leaves a
// symmetric eigenproblem: L⁻¹·Ry·L⁻ᵀ = U(Λ + I)Uᵀ, and V = L⁻ᵀU.
func (h *half) diagonalise(noisy, noise []float64) {
	var (
		factor            mat.Cholesky
		lower, whitener   mat.TriDense
		product, whitened mat.Dense
		eigen             mat.EigenSym
		vectors           mat.Dense
		load              = loading*noise[0] + leastPower
	)
	for !factor.Factorize(symmetric(h.fold(noise, load))) {
		load *= 10 // rounding has outweighed it
	}
	factor.LTo(&lower)
	_ = whitener.InverseTri(&lower) // the loading bounds the condition number
	product.Mul(&whitener, h.fold(noisy, load))
	whitened.Mul(&product, whitener.T())
	eigen.Factorize(symmetric(&whitened), true)
	eigen.VectorsTo(&vectors)
	h.snr = eigen.Values(h.snr)
	for k, v := range h.snr {
		h.snr[k] = max(v-1, 0)
	}
	h.basis.Mul(&lower, &vectors)
	h.inverse.Mul(vectors.T(), &whitener)
}

// fold returns a Toeplitz matrix as it acts on this half's vectors.
func (h *half) fold(row []float64, load float64) *mat.Dense {
	n := len(row) / 2
	m := mat.NewDense(n, n, nil) // gonum multiplies a triangular by a SymDense slowly
	for i := range n {
		folded := m.RawRowView(i)
		for j := range folded {
			folded[j] = row[max(i-j, j-i)] + h.sign*row[len(row)-1-i-j]
		}
		folded[i] += load
	}
	return m
}

func symmetric(m *mat.Dense) *mat.SymDense {
	return mat.NewSymDense(m.RawMatrix().Rows, m.RawMatrix().Data)
}
