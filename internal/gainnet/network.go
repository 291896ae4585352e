// Package gainnet runs the live engine's network, a frame at a time.
// train/model.py is the same network for PyTorch.
//
// The bands form groups of four. Most layers treat every group alike, which
// needs few weights and carries over to voices and noises that training never
// met. One recurrent layer sees the whole spectrum, and so the pitch.
// Activations have a row for each channel and a column for each group.
package gainnet

import "github.com/stillroom-audio/stillroom/internal/vec"

// Bands is the number of gains, and of values in each plane of features.
const Bands = 4 * groups

const groups = vec.Block

// A Network holds one stream's state. Only New allocates.
type Network struct {
	w            *Weights
	whole, local memory
	// Each of these is the input of the layer with that name.
	sense, refine, decide []float32
	out                   []float32
	judged                [groups]float32
	pairs                 []vec.Pair
}

// New returns a Network that has heard nothing.
func New(w *Weights) *Network {
	widest := max(w.sense.in, w.local.in, w.local.out, w.refine.in)
	return &Network{
		w: w, whole: newMemory(&w.whole), local: newMemory(&w.local),
		sense:  make([]float32, w.sense.in),
		refine: make([]float32, w.refine.in), decide: make([]float32, w.decide.in),
		out: make([]float32, widest), pairs: make([]vec.Pair, 3*widest/2),
	}
}

// State returns all that the network remembers. Each value lies between ±1.
func (n *Network) State() [4][]float32 {
	return [...][]float32{n.whole.hidden, n.whole.cell, n.local.hidden, n.local.cell}
}

// Reset forgets all input.
func (n *Network) Reset() {
	for _, part := range n.State() {
		clear(part)
	}
}

// Step reads a frame's planes and conditions, sets a gain from 0 to 1 for each band,
// and returns how likely the frame is to hold speech.
func (n *Network) Step(gains, planes, conditions []float32) (speech float32) {
	w := n.w
	deal(n.sense[:Planes*Bands], planes, n.out)
	for i, v := range conditions {
		vec.Fill(n.sense[Planes*Bands+i*groups:][:groups], v)
	}
	encoded := w.sense.apply(n.local.joined, n.sense, n.pairs)
	vec.Add(encoded, encoded, w.spread.apply(n.out, encoded, n.pairs))
	vec.Clamp(encoded, encoded, 0, inputLimit)

	copy(n.out[len(w.squeeze.apply(n.out, encoded, n.pairs)):], conditions)
	w.summarise.apply(n.whole.joined, n.out, n.pairs)
	n.whole.step(w.whole.apply(n.out, n.whole.joined, n.pairs))
	w.expand.apply(n.local.joined[len(encoded):], n.whole.hidden, n.pairs)
	vec.Sigmoid(n.judged[:], w.judge.apply(n.judged[:], n.whole.hidden, n.pairs))

	n.local.step(w.local.apply(n.out, n.local.joined, n.pairs))
	w.mix.apply(n.refine, n.local.joined[len(encoded):], n.pairs)
	for channel, gate := range n.judged[:mixed] {
		row := n.refine[channel*groups:][:groups]
		vec.Scale(row, row, gate)
	}
	copy(n.refine[mixed*groups:], encoded)
	w.refine.apply(n.decide, n.refine, n.pairs)
	n.weigh(gains, w.decide.apply(n.out, n.decide, n.pairs), n.sense)
	return n.judged[groups-1]
}

// weigh makes the gains. The last layer gives an offset for each band, and for each
// group a slope on each feature, so a gain can follow its own band's features sharply.
func (n *Network) weigh(gains, decided, grouped []float32) {
	logits, slopes, scratch := decided[:Bands], decided[Bands:], n.refine
	for place := range 4 {
		vec.Mul(scratch[:len(slopes)], slopes, grouped[place*len(slopes):])
		logit := logits[place*groups:][:groups]
		for plane := 0; plane < len(slopes); plane += groups {
			vec.Add(logit, logit, scratch[plane:])
		}
	}
	vec.Sigmoid(logits, logits)
	even, odd := scratch[:Bands/2], scratch[Bands/2:Bands]
	vec.Zip(even, logits, logits[2*groups:])
	vec.Zip(odd, logits[groups:], logits[3*groups:])
	vec.Zip(gains[:Bands], even, odd)
}

// deal puts every fourth value of src in each quarter of dst.
func deal(dst, src, scratch []float32) {
	q := len(dst) / 4
	even, odd := scratch[:2*q], scratch[2*q:4*q]
	vec.Unzip(even, odd, src)
	vec.Unzip(dst[:q], dst[2*q:], even)
	vec.Unzip(dst[q:2*q], dst[3*q:], odd)
}
