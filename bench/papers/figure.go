package main

import (
	"bytes"
	"fmt"
	"image/color"
	"os"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/plotutil"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
)

// A panel is one set of axes, with lines through the same xs.
type panel struct {
	title, axis string
	xs          []float64
	lines       []line
}

type line struct {
	name   string
	points plotter.XYs
}

func (p *panel) add(name string, y func(x float64) float64) {
	l := line{name: name}
	for _, x := range p.xs {
		l.points = append(l.points, plotter.XY{X: x, Y: y(x)})
	}
	p.lines = append(p.lines, l)
}

// table returns the title, and then the numbers in Markdown.
func (p *panel) table() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s\n\n| %s |", p.title, p.axis)
	for _, x := range p.xs {
		fmt.Fprintf(&b, " %g |", x)
	}
	fmt.Fprintf(&b, " mean |\n|%s\n", strings.Repeat("---|", len(p.xs)+2))
	for _, l := range p.lines {
		var sum float64
		fmt.Fprintf(&b, "| %s |", l.name)
		for _, point := range l.points {
			fmt.Fprintf(&b, " %.2f |", point.Y)
			sum += point.Y
		}
		fmt.Fprintf(&b, " %.2f |\n", sum/float64(len(p.xs)))
	}
	return b.String()
}

// colours has one for each line of the fullest figure.
var colours = []color.RGBA{
	{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255}, {230, 159, 0, 255},
	{86, 180, 233, 255}, {110, 60, 20, 255}, {0, 0, 0, 255}, {150, 150, 150, 255},
}

// drawFigure writes the panels side by side as a PNG file. A name has one style throughout.
func drawFigure(path string, panels []panel) error {
	const width, height, legendWidth, margin = 3 * vg.Inch, 3.4 * vg.Inch, 1.9 * vg.Inch, 0.15 * vg.Inch
	legend, styles := plot.NewLegend(), map[string]int{}
	var plots []*plot.Plot
	for _, p := range panels {
		axes := plot.New()
		axes.Title.Text, axes.X.Label.Text = p.title, p.axis
		var ticks plot.ConstantTicks
		for _, x := range p.xs {
			ticks = append(ticks, plot.Tick{Value: x, Label: fmt.Sprint(x)})
		}
		axes.X.Tick.Marker = ticks
		axes.Add(&plotter.Grid{Horizontal: draw.LineStyle{Color: color.Gray{Y: 225}, Width: 0.5}})
		for _, l := range p.lines {
			path, marks, err := plotter.NewLinePoints(l.points)
			if err != nil {
				return err
			}
			if _, seen := styles[l.name]; !seen {
				styles[l.name] = len(styles)
				legend.Add(l.name, path, marks)
			}
			style := styles[l.name]
			path.Color, marks.Color, marks.Shape = colours[style], colours[style], plotutil.Shape(style)
			axes.Add(path, marks)
		}
		plots = append(plots, axes)
	}

	image := vgimg.New(vg.Length(len(plots))*width+legendWidth, height)
	page := draw.Crop(draw.New(image), margin, -margin, margin, -margin)
	legend.Top, legend.Padding = true, 4
	legend.Draw(page)
	tiles := draw.Tiles{Rows: 1, Cols: len(plots), PadX: margin, PadRight: legendWidth}
	for i, canvas := range plot.Align([][]*plot.Plot{plots}, tiles, page)[0] {
		plots[i].Draw(canvas)
	}
	var file bytes.Buffer
	if _, err := (vgimg.PngCanvas{Canvas: image}).WriteTo(&file); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
