package tracks

import "github.com/stillroom-audio/stillroom/internal/vec"

// tiny stands in for a power of 0.
const tiny = 1e-24

// A channel holds what the last look saw, by bin.
type channel struct {
	re, im []float32 // the phase, as a number of size 1
	power  []float32
	voice  []float32 // the magnitude that was kept as speech

	// The change since the look before: the turn of the phase, as a number of size 1,
	// and the rise of the power, from −1 to 1.
	turnRe, turnIm, rise []float32
}

func newChannel(bins int) channel {
	row := func() []float32 { return make([]float32, bins) }
	return channel{row(), row(), row(), row(), row(), row(), row()}
}

func (c *channel) reset() {
	vec.Fill(c.re, 1)
	clear(c.im)
	clear(c.power)
	clear(c.voice)
}

func (c *channel) look(re, im, scratch []float32) {
	copy(scratch, c.power)
	vec.Mul(c.power, re, re)
	vec.MulAdd(c.power, im, im, c.power)
	vec.Affine(c.power, c.power, 1, tiny)
	vec.Sub(c.rise, c.power, scratch)
	vec.Add(scratch, c.power, scratch)
	vec.Div(c.rise, c.rise, scratch)

	// turn = now·conj(before)
	vec.Mul(c.turnRe, re, c.re)
	vec.MulAdd(c.turnRe, im, c.im, c.turnRe)
	vec.Mul(c.turnIm, im, c.re)
	vec.Mul(scratch, re, c.im)
	vec.Sub(c.turnIm, c.turnIm, scratch)

	vec.Sqrt(scratch, c.power)
	vec.Div(c.turnRe, c.turnRe, scratch)
	vec.Div(c.turnIm, c.turnIm, scratch)
	vec.Div(c.re, re, scratch)
	vec.Div(c.im, im, scratch)
	clear(c.voice)
}

// turnsAlike sets dst to the cosine of the angle between two channels' turns.
func turnsAlike(dst []float32, a, b *channel) {
	vec.Mul(dst, a.turnRe, b.turnRe)
	vec.MulAdd(dst, a.turnIm, b.turnIm, dst)
}
