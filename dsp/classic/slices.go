package classic

import (
	"github.com/stillroom-audio/stillroom/internal/vec"
)

// sliceRate is the highest rate at which bySlices passes sound on.
const sliceRate = 16000

// bySlices cuts interleaved samples into equal slices of the spectrum. It calls
// change with each, moved down from lowHz to 0 and with a track for each channel,
// and returns the changed slices put back together.
func bySlices(samples []float32, sampleRate, channels int, change func(tracks [][]float32, lowHz, rate float64)) []float32 {
	count := vec.FFTSize(vec.Block*((sampleRate+sliceRate-1)/sliceRate)) / vec.Block
	size := vec.FFTSize(len(samples)/channels/count + sliceRate/10) // silence keeps the ends apart
	whole, part := vec.NewFFT(count*size), vec.NewFFT(size)

	wave, re, im := make([]float32, count*size), make([][]float32, channels), make([][]float32, channels)
	tracks := make([][]float32, channels)
	for c := range channels {
		clear(wave)
		for i := range len(samples) / channels {
			wave[i] = samples[i*channels+c]
		}
		vec.KeepBetween(wave, wave, 1e-9, 1e7)
		re[c], im[c], tracks[c] = make([]float32, len(wave)/2+1), make([]float32, len(wave)/2+1), make([]float32, size)
		vec.Scale(wave, wave, 2/float32(len(wave)))
		whole.Forward(re[c], im[c], wave)
	}

	rate := float64(sampleRate) / float64(count)
	for k := range count {
		bins := func(x []float32) []float32 { return x[k*size/2:][:size/2+1] }
		for c, track := range tracks {
			im[c][k*size/2], im[c][(k+1)*size/2] = 0, 0 // a real signal's end bins have no phase
			part.Inverse(track, bins(re[c]), bins(im[c]))
		}
		change(tracks, float64(k)*rate/2, rate)
		for c, track := range tracks {
			vec.Scale(track, track, 2/float32(size))
			part.Forward(bins(re[c]), bins(im[c]), track)
		}
	}

	out := make([]float32, len(samples))
	for c := range channels {
		whole.Inverse(wave, re[c], im[c])
		for i := range len(samples) / channels {
			out[i*channels+c] = wave[i]
		}
	}
	return out
}
