package main

var productKernels = []kernel{
	{"matVec", "dst *float32, m *float32, x *float32, rows int, n int", false, matVec},
	{"vecMat", "dst *float32, x *float32, m *float32, rows int, n int, stride int", false, vecMat},
	{"matMulPairs", "dst *float32, a *Pair, b *Pair, bias *float32, rows int, inner int, scale float32, lo float32", false, matMulPairs},
	{"spanPowers", "dst *float32, x *float32, weights *float32, spans *span, n int", true, spanSums(true)},
	{"spanMeans", "dst *float32, x *float32, weights *float32, spans *span, n int", true, spanSums(false)},
	{"fillSpans", "dst *float32, values *float32, spans *span, n int", true, fillSpans},
}

func matVec(k *builder) {
	dst, m, x, n := k.arg("dst"), k.arg("m"), k.arg("x"), k.arg("n")
	k.loop(k.arg("rows"), 1, func() {
		v := k.clone(x)
		k.reduce("add", dst, n, []*value{m, v}, func(at int) *value { return k.mul(k.load(m, at), k.load(v, at)) })
		k.advance(1, dst)
	})
}

// addRow adds weight times a block of a matrix's row to sums.
func (k *builder) addRow(mul, add string, sums []*value, weight, row *value, at int) {
	for i, sum := range sums {
		k.accumulate(add, sum, k.op(mul, weight, k.load(row, at+i*k.lanes)))
	}
}

func vecMat(k *builder) {
	dst, x, m, rows, stride := k.arg("dst"), k.arg("x"), k.arg("m"), k.arg("rows"), k.arg("stride")
	k.loop(k.arg("n"), block, func() {
		sums, weight, row := k.zeros(block), k.clone(x), k.clone(m)
		k.loop(rows, 1, func() {
			k.addRow("mul", "add", sums, k.splat(weight, 0), row, 0)
			k.advance(1, weight)
			k.jump(row, stride)
		})
		for i, sum := range sums {
			k.store(dst, i*k.lanes, sum)
		}
		k.advance(block, dst, m)
	})
}

func matMulPairs(k *builder) {
	dst, a, b, bias, inner := k.arg("dst"), k.arg("a"), k.arg("b"), k.arg("bias"), k.arg("inner")
	scale, lo := k.scalar("scale"), k.scalar("lo")
	k.loop(k.arg("rows"), 1, func() {
		sums, row := k.zeros(block), k.clone(b)
		k.loop(inner, 2, func() {
			for i := range 2 {
				k.addRow("dotPairs", "addInt", sums, k.splat(a, i), row, i*block)
			}
			k.advance(2, a)
			k.advance(2*block, row)
		})
		for i, sum := range sums {
			out := k.add(k.mul(k.op("toFloat", sum, nil), scale), k.load(bias, i*k.lanes))
			k.store(dst, i*k.lanes, k.op("max", out, lo))
		}
		k.advance(block, dst, bias)
	})
}

// eachSpan calls body for every vector of each span in base, and then finish.
// A span is two 64-bit words: its offset in bytes, and its length.
func (k *builder) eachSpan(base *value, start func(), body func(p *value), finish func()) {
	spans := k.arg("spans")
	k.loop(k.arg("n"), 1, func() {
		p := k.plus(base, k.emit("loadWord", k.word(), spans, nil, 0))
		start()
		k.loop(k.emit("loadWord", k.word(), spans, nil, 8), 4, func() {
			body(p)
			k.advance(4, p)
		})
		finish()
		k.advance(4, spans)
	})
}

func spanSums(squared bool) func(*builder) {
	return func(k *builder) {
		var sum *value
		dst, weights := k.arg("dst"), k.arg("weights")
		k.eachSpan(k.arg("x"), func() { sum = k.constant(0) }, func(p *value) {
			x := k.load(p, 0)
			term := k.mul(x, k.load(weights, 0))
			if squared {
				term = k.mul(term, x)
			}
			k.accumulate("add", sum, term)
			k.advance(4, weights)
		}, func() {
			k.storeFolded("add", dst, sum)
			k.advance(1, dst)
		})
	}
}

func fillSpans(k *builder) {
	var v *value
	values := k.arg("values")
	k.eachSpan(k.arg("dst"), func() { v = k.splat(values, 0) }, func(p *value) { k.store(p, 0, v) }, func() { k.advance(1, values) })
}
