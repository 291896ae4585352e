package downmix

import "math"

// opposed is the correlation below which a channel is taken to be wired in reverse. It is taken
// to be right again above 0.
const opposed = -0.8

// A polarity follows the sign with which one channel adds to a mix.
type polarity struct {
	product, mixPower, power float64 // running sums
	reversed, heard          bool
	sign                     float32
}

// follow takes a block's dot products, and returns its sign, which glides between 1 and −1.
func (p *polarity) follow(product, mixPower, power, glide float32) float32 {
	if mixPower == 0 || power == 0 { // nothing to compare, and the sums must not fade to denormals
		if !p.heard {
			return 1
		}
		return p.sign
	}
	keep := float64(1 - glide)
	p.product = keep*p.product + float64(product)
	p.mixPower = keep*p.mixPower + float64(mixPower)
	p.power = keep*p.power + float64(power)
	correlation := p.product / math.Sqrt(p.mixPower*p.power)
	p.reversed = correlation < opposed || p.reversed && correlation < 0

	target := float32(1)
	if p.reversed {
		target = -1
	}
	if !p.heard {
		p.heard, p.sign = true, target
	}
	p.sign += glide * (target - p.sign)
	return p.sign
}
