package vec

import "math"

// Sqrt sets dst = √a.
func Sqrt(dst, a []float32) {
	i := head(len(dst), len(a))
	if i > 0 {
		sqrtSIMD(at(dst), at(a), i)
	}
	for ; i < len(dst); i++ {
		dst[i] = float32(math.Sqrt(float64(a[i])))
	}
}

// Log sets dst = ln a, within 1e-5, for positive a that is not denormal.
func Log(dst, a []float32) {
	i := head(len(dst), len(a))
	if i > 0 {
		logSIMD(at(dst), at(a), i)
	}
	for ; i < len(dst); i++ {
		dst[i] = float32(math.Log(float64(a[i])))
	}
}

// Exp sets dst = eᵃ, within 1 part in 100,000, with a held to ±80.
func Exp(dst, a []float32) {
	i := head(len(dst), len(a))
	if i > 0 {
		expSIMD(at(dst), at(a), i)
	}
	for ; i < len(dst); i++ {
		dst[i] = float32(math.Exp(float64(min(max(a[i], -80), 80))))
	}
}

// Tanh sets dst = tanh a, within 1e-4.
func Tanh(dst, a []float32) { tanh(dst, a, 1, 0) }

// Sigmoid sets dst = 1/(1 + e⁻ᵃ), within 1e-4.
func Sigmoid(dst, a []float32) { tanh(dst, a, 0.5, 0.5) }

// tanh sets dst = scale·tanh(scale·a) + offset.
func tanh(dst, a []float32, scale, offset float32) {
	i := head(len(dst), len(a))
	if i > 0 {
		tanhSIMD(at(dst), at(a), i, scale, offset)
	}
	for ; i < len(dst); i++ {
		dst[i] = scale*float32(math.Tanh(float64(scale*a[i]))) + offset
	}
}
