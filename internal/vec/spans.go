package vec

// Spans is a list of stretches of a vector, in rising order. The zero value is empty.
type Spans struct {
	spans []span
	// weights holds 1/length for each element of each span, and zeros up to a multiple of 4.
	weights []float32
	// SIMD takes four elements at a time, so it reaches up to three past a span.
	reach int
}

type span struct{ offsetBytes, length int64 }

func (s span) of(x []float32) []float32 { return x[s.offsetBytes/4:][:s.length] }

// Add appends the span from one index up to another. It must start at or before the last one's end,
// and end no earlier.
func (s *Spans) Add(from, to int) {
	s.spans = append(s.spans, span{4 * int64(from), int64(to - from)})
	for range to - from {
		s.weights = append(s.weights, 1/float32(to-from))
	}
	s.weights = append(s.weights, make([]float32, (from-to)&3)...)
	s.reach = to + 3
}

// Powers sets dst[i] to the mean square of x over span i. All of x must be finite.
func (s *Spans) Powers(dst, x []float32) {
	dst = dst[:len(s.spans)]
	if useSIMD && len(dst) > 0 && len(x) >= s.reach {
		spanPowersSIMD(at(dst), at(x), at(s.weights), at(s.spans), len(dst))
		return
	}
	for i, span := range s.spans {
		dst[i] = Dot(span.of(x), span.of(x)) / float32(span.length)
	}
}

// Means sets dst[i] to the mean of x over span i. All of x must be finite.
func (s *Spans) Means(dst, x []float32) {
	dst = dst[:len(s.spans)]
	if useSIMD && len(dst) > 0 && len(x) >= s.reach {
		spanMeansSIMD(at(dst), at(x), at(s.weights), at(s.spans), len(dst))
		return
	}
	for i, span := range s.spans {
		dst[i] = Sum(span.of(x)) / float32(span.length)
	}
}

// Fill sets dst to values[i] over each span i, in turn.
func (s *Spans) Fill(dst, values []float32) {
	values = values[:len(s.spans)]
	if useSIMD && len(values) > 0 && len(dst) >= s.reach {
		beyond := (*[3]float32)(dst[s.reach-3:])
		kept := *beyond
		fillSpansSIMD(at(dst), at(values), at(s.spans), len(values))
		*beyond = kept
		return
	}
	for i, span := range s.spans {
		Fill(span.of(dst), values[i])
	}
}
