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
	whole, local lstm
	// Each of these is the input of the layer with that name.
	encode, refine, decide []float32
	out                    []float32
	pairs                  []vec.Pair
}

// New returns a Network that has heard nothing.
func New(w *Weights) *Network {
	widest := max(w.encode.in, w.local.in, w.local.out, w.refine.in)
	return &Network{
		w: w, whole: newLSTM(&w.whole), local: newLSTM(&w.local),
		encode: make([]float32, w.encode.in),
		refine: make([]float32, w.refine.in), decide: make([]float32, w.decide.in),
		out: make([]float32, widest), pairs: make([]vec.Pair, 3*widest/2),
	}
}

// Reset forgets all input.
func (n *Network) Reset() {
	for _, m := range [...]*lstm{&n.whole, &n.local} {
		clear(m.hidden)
		clear(m.cell)
	}
}

// Step reads a frame's planes of features, sets a gain from 0 to 1 for each band,
// and returns how likely the frame is to hold speech.
func (n *Network) Step(gains, features []float32) (speech float32) {
	w := n.w
	deal(n.encode, features, n.out)
	encoded := w.encode.apply(n.local.joined, n.encode, n.pairs)

	squeezed := w.squeeze.apply(n.out, encoded, n.pairs)
	w.summarise.apply(n.whole.joined, squeezed, n.pairs)
	n.whole.step(w.whole.apply(n.out, n.whole.joined, n.pairs))
	expanded := w.expand.apply(n.out, n.whole.hidden, n.pairs)
	context, verdict := expanded[:len(expanded)-groups], expanded[len(expanded)-groups:]
	vec.Sigmoid(verdict, verdict)
	speech = verdict[0]

	copy(n.local.joined[len(encoded):], context)
	n.local.step(w.local.apply(n.out, n.local.joined, n.pairs))
	mixed := w.mix.apply(n.refine, n.local.joined[len(encoded):], n.pairs)
	copy(n.refine[len(mixed):], encoded)
	w.refine.apply(n.decide, n.refine, n.pairs)
	n.weigh(gains, w.decide.apply(n.out, n.decide, n.pairs), n.encode)
	return speech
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
