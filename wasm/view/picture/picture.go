// Package picture turns sound and spectra into the demo's pixels and axes. It knows no browser.
package picture

import "image"

// palette runs from silence to loud, and grows steadily lighter.
var palette = gradient([][3]float32{{5, 13, 18}, {14, 40, 62}, {16, 86, 108}, {28, 148, 138}, {128, 214, 160}, {255, 246, 200}})

func gradient(stops [][3]float32) (colours [256][4]uint8) {
	for i := range colours {
		at := float32(i*(len(stops)-1)) / float32(len(colours))
		from, to, part := stops[int(at)], stops[int(at)+1], at-float32(int(at))
		for c := range from {
			colours[i][c] = uint8(from[c] + part*(to[c]-from[c]))
		}
		colours[i][3] = 255
	}
	return colours
}

// paint colours column x from the bottom up. Levels run from 0 to 1, and are held to that.
func paint(dst *image.RGBA, x int, levels []float32) {
	for row, level := range levels {
		at := dst.PixOffset(x, len(levels)-1-row)
		*(*[4]uint8)(dst.Pix[at:]) = palette[uint8(255*min(max(level, 0), 1))]
	}
}
