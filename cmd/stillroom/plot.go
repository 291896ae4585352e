package main

import (
	"errors"
	"image"
	"math"
	"path/filepath"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/palette"
	"gonum.org/v1/plot/palette/moreland"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/stillroom-audio/stillroom/internal/staged"
)

// plotRangeDB is how far below the loudest point the colours reach.
const plotRangeDB = 80

type plotCommand struct {
	Before string `arg:"" help:"The original recording."`
	After  string `arg:"" help:"The cleaned recording."`
	PNG    string `arg:"" name:"png" help:"The picture to write, or - for standard output."`
	Force  bool   `short:"f" help:"Replace the picture if it exists."`
}

// Help is the text that kong shows under the summary.
func (*plotCommand) Help() string {
	return `Both spectrograms share their axes and their colour scale.

Example:

    stillroom plot memo.m4a clean.wav compare.png`
}

// Run writes the picture.
func (p *plotCommand) Run(c *console) error {
	if p.Before == staged.Standard && p.After == staged.Standard {
		return errors.New("only one input can be standard input")
	}
	file, err := newInputSet(p.Before, p.After).createOutput(p.PNG, p.Force)
	if err != nil {
		return err
	}
	defer file.Discard()
	before, err := measurePanel(c, "Before", p.Before)
	if err != nil {
		return err
	}
	after, err := measurePanel(c, "After", p.After)
	if err != nil {
		return err
	}
	if _, err = (vgimg.PngCanvas{Canvas: drawPanels(before, after)}).WriteTo(file); err == nil {
		err = file.Commit()
	}
	return writeError(p.PNG, err)
}

type panel struct {
	title string
	*spectrogram
}

func measurePanel(c *console, label, path string) (panel, error) {
	reader, err := openInput(path, 0)
	if err != nil {
		return panel{}, err
	}
	defer reader.Close()
	s, err := measureSpectrogram(reader)
	if err == nil && s.frames == 0 {
		err = errors.New("it is too short to draw")
	}
	c.warn(inputName(path), reader.Warnings()...)
	return panel{label + ": " + printable(filepath.Base(inputName(path))), s}, readError(path, err)
}

func (p panel) kilohertz() float64 { return float64(p.grid.Rate) / 2000 }

// picture colours each point by its level below the peak power.
func (p panel) picture(peak float64, colours palette.Palette) image.Image {
	bins := p.grid.Bins()
	picture := image.NewPaletted(image.Rect(0, 0, len(p.columns), bins), colours.Colors())
	for column := range p.columns {
		for bin := range bins {
			height := max(0, 1+10*math.Log10(p.power(column, bin)/peak)/plotRangeDB)
			picture.SetColorIndex(column, bins-1-bin, uint8(height*float64(len(picture.Palette)-1)))
		}
	}
	return picture
}

// drawPanels stacks the spectrograms, with the colour scale at their right.
func drawPanels(panels ...panel) *vgimg.Canvas {
	const width, height, scaleWidth, margin = 12 * vg.Inch, 7 * vg.Inch, 0.9 * vg.Inch, 0.15 * vg.Inch
	peak, seconds, kilohertz := math.SmallestNonzeroFloat32, 0.0, 0.0
	for _, p := range panels {
		seconds, kilohertz = max(seconds, p.seconds), max(kilohertz, p.kilohertz())
		for column := range p.columns {
			for bin := range p.grid.Bins() {
				peak = max(peak, p.power(column, bin))
			}
		}
	}
	colours := moreland.ExtendedBlackBody()
	colours.SetMin(-plotRangeDB)
	colours.SetMax(0)
	unit, timeLabel := 1.0, "Time (s)"
	if seconds > 600 {
		unit, timeLabel = 60, "Time (min)"
	}

	canvas := vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(120))
	page := draw.Crop(draw.New(canvas), margin, -margin, margin, -margin)
	rows := draw.Tiles{Rows: len(panels), Cols: 1, PadY: margin, PadRight: scaleWidth}
	for row, p := range panels {
		chart := plot.New()
		chart.Title.Text, chart.X.Label.Text, chart.Y.Label.Text = p.title, timeLabel, "Frequency (kHz)"
		chart.Add(plotter.NewImage(p.picture(peak, colours.Palette(256)), 0, 0, p.seconds/unit, p.kilohertz()))
		chart.X.Max, chart.Y.Max = seconds/unit, kilohertz
		chart.X.Tick.Marker, chart.Y.Tick.Marker = roundTicks(16), roundTicks(8)
		chart.Draw(rows.At(page, 0, row))
	}
	scale := plot.New()
	scale.HideX()
	scale.Y.Label.Text = "Level below the peak (dB)"
	scale.Add(&plotter.ColorBar{ColorMap: colours, Vertical: true, Colors: 256})
	scale.Draw(draw.Crop(page, width-scaleWidth-margin, 0, height/5, -height/5))
	return canvas
}

// roundTicks labels an axis from 0 in at most so many steps. gonum's default has about three.
func roundTicks(most float64) plot.TickerFunc {
	return func(_, end float64) (ticks []plot.Tick) {
		step := math.Pow(10, math.Floor(math.Log10(end/most)))
		for _, factor := range []float64{2, 2.5, 2} {
			if end/step > most {
				step *= factor
			}
		}
		for i := range int(end/step) + 1 {
			value := float64(i) * step
			ticks = append(ticks, plot.Tick{Value: value, Label: strconv.FormatFloat(value, 'g', 6, 64)})
		}
		return ticks
	}
}
