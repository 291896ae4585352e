package engine

import (
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// A Banding says how an engine cuts sound into frames, and their bins into bands for speech.
type Banding struct {
	WindowSeconds, HopSeconds float64
	Shape                     stft.Shape
	// Of the Count bands, the first SingleBins are one bin each.
	SingleBins, Count int
	// TrebleTops are the upper edges, in hertz, of any more bands above those.
	TrebleTops []float64
}

// Edges returns the edges of all the bands, in hertz.
func (b Banding) Edges() []float64 {
	return append(stft.VoiceEdges(b.WindowSeconds, b.SingleBins, b.Count), b.TrebleTops...)
}

// At fits b to a sample rate.
func (b Banding) At(sampleRate int) Layout {
	grid, edges := stft.NewGrid(sampleRate, b.WindowSeconds, b.HopSeconds, b.Shape), b.Edges()
	bands := stft.NewBands(grid, edges)
	return Layout{grid, bands, edges[:bands.Heard+1], vec.Pad(bands.Heard)}
}

// A Layout is a Banding at one sample rate. An engine that embeds one has its Grid method.
type Layout struct {
	grid  stft.Grid
	Bands *stft.Bands
	// Edges are those of the bands that the rate holds.
	Edges []float64
	// Size is the number of those bands, padded for SIMD.
	Size int
}

// Grid returns the framing.
func (l *Layout) Grid() stft.Grid { return l.grid }

// Resampler returns the way from a profile's spectra onto the bands, blurred as the window blurs.
func (l *Layout) Resampler(p *Profile) *Resampler {
	return p.Resampler(l.Edges, float64(l.grid.Rate)/float64(l.grid.Window))
}

// Spectra calls visit with the bands of each frame of a whole interleaved clip. It fills
// dst each time, which must hold at least the bands heard.
func (l *Layout) Spectra(dst, samples []float32, channels int, visit func()) {
	stft.Frames(l.grid, samples, channels, func(frame *stft.Frame) {
		l.Bands.Gather(dst, frame.Magnitudes)
		visit()
	})
}
