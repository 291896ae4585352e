package stft

import "math/bits"

// A Frame is one window of sound, by frequency. Its slices are Grid.PaddedBins long.
type Frame struct {
	// Magnitudes holds the root of the channels' mean power.
	Magnitudes []float32
	// Spectra holds each of those channels.
	Spectra []*Spectra
}

// Spectra are one channel's bins, in this frame and in the last one that was analysed.
type Spectra struct{ Re, Im, LastRe, LastIm []float32 }

// Channels is a set of up to 64 channels, with a bit for each.
type Channels uint64

// Count returns the size of the set.
func (c Channels) Count() int { return bits.OnesCount64(uint64(c)) }

// First returns the lowest channel of a set that is not empty.
func (c Channels) First() int { return bits.TrailingZeros64(uint64(c)) }

// Each yields the channels in order.
func (c Channels) Each(yield func(channel int) bool) {
	for c != 0 && yield(c.First()) {
		c &= c - 1
	}
}
