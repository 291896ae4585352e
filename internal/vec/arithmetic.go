package vec

// Add sets dst = a + b.
func Add(dst, a, b []float32) {
	i := head(len(dst), min(len(a), len(b)))
	if i > 0 {
		addSIMD(at(dst), at(a), at(b), i)
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i] + b[i]
	}
}

// Sub sets dst = a − b.
func Sub(dst, a, b []float32) {
	i := head(len(dst), min(len(a), len(b)))
	if i > 0 {
		subSIMD(at(dst), at(a), at(b), i)
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i] - b[i]
	}
}

// Mul sets dst = a·b.
func Mul(dst, a, b []float32) {
	i := head(len(dst), min(len(a), len(b)))
	if i > 0 {
		mulSIMD(at(dst), at(a), at(b), i)
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i] * b[i]
	}
}

// Div sets dst = a/b.
func Div(dst, a, b []float32) {
	i := head(len(dst), min(len(a), len(b)))
	if i > 0 {
		divSIMD(at(dst), at(a), at(b), i)
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i] / b[i]
	}
}

// Min sets dst to the smaller of a and b.
func Min(dst, a, b []float32) {
	i := head(len(dst), min(len(a), len(b)))
	if i > 0 {
		minSIMD(at(dst), at(a), at(b), i)
	}
	for ; i < len(dst); i++ {
		dst[i] = min(a[i], b[i])
	}
}

// Max sets dst to the larger of a and b.
func Max(dst, a, b []float32) {
	i := head(len(dst), min(len(a), len(b)))
	if i > 0 {
		maxSIMD(at(dst), at(a), at(b), i)
	}
	for ; i < len(dst); i++ {
		dst[i] = max(a[i], b[i])
	}
}

// MulAdd sets dst = a·b + c.
func MulAdd(dst, a, b, c []float32) {
	i := head(len(dst), min(len(a), len(b), len(c)))
	if i > 0 {
		mulAddSIMD(at(dst), at(a), at(b), at(c), i)
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i]*b[i] + c[i]
	}
}

// Affine sets dst = scale·a + offset.
func Affine(dst, a []float32, scale, offset float32) {
	i := head(len(dst), len(a))
	if i > 0 {
		affineSIMD(at(dst), at(a), i, scale, offset)
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i]*scale + offset
	}
}

// Mix sets dst = wa·a + wb·b.
func Mix(dst, a, b []float32, wa, wb float32) {
	i := head(len(dst), min(len(a), len(b)))
	if i > 0 {
		mixSIMD(at(dst), at(a), at(b), i, wa, wb)
	}
	for ; i < len(dst); i++ {
		dst[i] = a[i]*wa + b[i]*wb
	}
}

// Clamp sets dst to a, held between lo and hi.
func Clamp(dst, a []float32, lo, hi float32) {
	i := head(len(dst), len(a))
	if i > 0 {
		clampSIMD(at(dst), at(a), i, lo, hi)
	}
	for ; i < len(dst); i++ {
		dst[i] = min(max(a[i], lo), hi)
	}
}

// KeepBetween sets dst to a where lo < |a| < hi, and to 0 elsewhere, NaN included.
func KeepBetween(dst, a []float32, lo, hi float32) {
	i := head(len(dst), len(a))
	if i > 0 {
		keepBetweenSIMD(at(dst), at(a), i, lo, hi)
	}
	for ; i < len(dst); i++ {
		if size := max(a[i], -a[i]); lo < size && size < hi {
			dst[i] = a[i]
		} else {
			dst[i] = 0
		}
	}
}

// Scale sets dst = scale·a.
func Scale(dst, a []float32, scale float32) { Affine(dst, a, scale, 0) }

// Fill sets every element of dst to v.
func Fill(dst []float32, v float32) {
	clear(dst)
	Affine(dst, dst, 0, v)
}
