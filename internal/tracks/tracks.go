// Package tracks decides which channels belong together. Those that hold one voice,
// as a stereo pair does, must share one gain to keep its place between them. Those
// that hold different sounds, as an interview's microphones do, are better cleaned apart.
//
// Two channels hear one source at a frequency if its phase and its power change alike
// in both. That holds whatever their difference in level, delay or polarity.
package tracks

import (
	"slices"

	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// The channels are compared between these frequencies.
const lowHz, highHz = 100, 3800

// Until this look, any two channels rise together out of the silence before the stream.
const startLooks = 3

// A Sorter groups a Stream's channels. Only NewSorter allocates.
type Sorter struct {
	first, bins int
	// It looks at one frame in stride, since overlapping frames agree by themselves.
	stride, wait int
	seconds      float32 // between looks
	looks        int     // up to startLooks

	channels []channel
	pairs    []pair // of each channel with each one before it
	groups   []stft.Channels

	agreement, weights []float32 // of one pair, by bin
}

// NewSorter returns a Sorter that has heard nothing.
func NewSorter(g stft.Grid, channels int) *Sorter {
	s := &Sorter{
		first: int(lowHz / g.BinHz()), bins: int((highHz - lowHz) / g.BinHz()), stride: (g.Window + g.Hop - 1) / g.Hop,
		pairs: make([]pair, channels*(channels-1)/2), groups: make([]stft.Channels, channels),
	}
	s.seconds = float32(float64(s.stride) * g.HopSeconds())
	s.agreement, s.weights = make([]float32, s.bins), make([]float32, s.bins)
	for range channels {
		s.channels = append(s.channels, newChannel(s.bins))
	}
	s.Reset()
	return s
}

// Reset forgets all that was heard.
func (s *Sorter) Reset() {
	for _, c := range s.channels {
		c.reset()
	}
	clear(s.pairs)
	s.wait, s.looks = 0, 0
	s.regroup()
}

// Groups takes each analysed frame that is not silent, and returns the sets of
// channels that share a gain. The caller then tells Kept what it did to each.
func (s *Sorter) Groups(stream *stft.Stream) []stft.Channels {
	if len(s.pairs) == 0 {
		return s.groups
	}
	if s.wait--; s.wait > 0 {
		return s.groups
	}
	s.wait, s.looks = s.stride, min(s.looks+1, startLooks)
	s.eachPair(s.compareVoice) // that of the last look, now that its gains are known
	for i := range s.channels {
		re, im := stream.Spectrum(i)
		s.channels[i].look(re[s.first:], im[s.first:], s.weights)
	}
	s.eachPair(s.compareSound)
	s.regroup()
	return s.groups
}

// Kept takes a group's gains for the frame, and how likely it was to hold speech.
func (s *Sorter) Kept(group stft.Channels, gains []float32, speech float32) {
	if s.wait != s.stride || s.looks < startLooks || speech <= 0.5 {
		return
	}
	for i := range group.Each {
		c := &s.channels[i]
		vec.Sqrt(c.voice, c.power)
		vec.Mul(c.voice, c.voice, gains[s.first:])
	}
}

func (s *Sorter) eachPair(visit func(p *pair, a, b *channel)) {
	for i := range s.channels {
		for j := range i {
			visit(s.pair(i, j), &s.channels[i], &s.channels[j])
		}
	}
}

func (s *Sorter) pair(later, earlier int) *pair { return &s.pairs[later*(later-1)/2+earlier] }

func (s *Sorter) compareSound(p *pair, a, b *channel) {
	if !p.decided {
		turnsAlike(s.agreement, a, b)
		p.hearSound(vec.Sum(s.agreement) / float32(s.bins))
	}
}

func (s *Sorter) compareVoice(p *pair, a, b *channel) {
	vec.Add(s.weights, a.voice, b.voice)
	total := vec.Sum(s.weights)
	if total < tiny {
		p.noise.follow(vec.Sum(a.power), vec.Sum(b.power), s.seconds)
		return
	}
	vec.Scale(s.weights, s.weights, 1/total)
	turnsAlike(s.agreement, a, b)
	vec.MulAdd(s.agreement, a.rise, b.rise, s.agreement)
	agreement := vec.Dot(s.weights, s.agreement)

	// The voice's level is taken at its strongest harmonics, where noise adds least.
	vec.KeepBetween(s.weights, s.weights, 1e-4, 2)
	vec.Mul(s.weights, s.weights, s.weights)
	p.voice.follow(vec.Dot(s.weights, a.power), vec.Dot(s.weights, b.power), s.seconds)
	p.hearVoice(agreement, s.seconds)
}

// regroup puts each channel in the first group that has a channel that it belongs with.
func (s *Sorter) regroup() {
	s.groups = s.groups[:0]
	for i := range s.channels {
		var mates stft.Channels
		for j := range i {
			if s.pair(i, j).together {
				mates |= 1 << j
			}
		}
		if g := slices.IndexFunc(s.groups, func(g stft.Channels) bool { return g&mates != 0 }); g >= 0 {
			s.groups[g] |= 1 << i
		} else {
			s.groups = append(s.groups, 1<<i)
		}
	}
}
