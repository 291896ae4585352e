package main

import (
	"image"
	"image/color"
	"image/png"
	"os"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
)

func TestPlotSharesItsScale(t *testing.T) {
	d := newDesk(t)
	samples := scene(16000, 2)
	d.save("loud.wav", mono, samples)
	vec.Scale(samples, samples, 0.01)
	d.save("quiet.wav", mono, samples)
	d.save("empty.wav", mono, nil)
	d.save("silent.wav", mono, make([]float32, 1000))
	d.run("$S plot loud.wav quiet.wav out.png && $S plot silent.wav silent.wav black.png", 0)
	d.run("$S plot loud.wav empty.wav none.png", statusFailed, "empty.wav: it is too short to draw")

	file := must(os.Open(d.path("out.png")))
	defer file.Close()
	picture := must(png.Decode(file))
	if before, after := brightness(picture, 0.2), brightness(picture, 0.7); before < after+60 || after < 10 {
		t.Errorf("brightness %v before and %v after, for 40 dB less", before, after)
	}
}

// brightness is the mean grey of the middle of one row.
func brightness(picture image.Image, height float64) (mean float64) {
	size := picture.Bounds().Size()
	for x := size.X / 4; x < size.X*3/4; x++ {
		mean += float64(color.GrayModel.Convert(picture.At(x, int(height*float64(size.Y)))).(color.Gray).Y) / float64(size.X/2)
	}
	return mean
}

func TestLongSpectrogramMergesColumns(t *testing.T) {
	s := &spectrogram{grid: stft.NewGrid(8000, plotWindowSeconds, plotHopSeconds, stft.Hann), span: 1}
	magnitudes := make([]float32, s.grid.PaddedBins())
	const frames = 5*maxColumns + 3
	for i := range frames {
		magnitudes[7] = float32(1 + i/(4*maxColumns))
		s.add(magnitudes)
	}
	if last := len(s.columns) - 1; last != frames/8 || s.power(0, 7) != 1 || s.power(maxColumns/2, 7) != 4 || s.power(last, 7) != 4 {
		t.Errorf("%d columns, from %v to %v", last+1, s.power(0, 7), s.power(last, 7))
	}
}
