//go:build js && wasm

package main

import (
	"image"
	"math"
	"strconv"
	"syscall/js"

	"honnef.co/go/js/dom/v2"

	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/wasm/view/picture"
)

// drawRecording fills a canvas with a span of a sound. It reads one frame for each column,
// so an hour takes no longer than a second does.
func drawRecording(args []js.Value) any {
	canvas, sound, from, to := canvasOf(args[0]), soundOf(args[1]), args[2].Float(), args[3].Float()
	img := image.NewRGBA(image.Rect(0, 0, canvas.Width(), canvas.Height()))
	spectrogram := picture.NewSpectrogram(sound.rate, canvas.Height())
	length := spectrogram.FrameLength()
	read := sound.reader(length)
	for x := range img.Rect.Dx() {
		seconds := from + (to-from)*(float64(x)+0.5)/float64(img.Rect.Dx())
		spectrogram.Paint(img, x, read(max(0, min(int(seconds*sound.rate)-length/2, sound.frames-length)))...)
	}
	put(canvas, img, 0)
	return nil
}

// live is what is kept between calls. The page has one audio context, and its analysers have one size.
var live struct {
	spectrogram *picture.Spectrogram
	history     floats
}

// latest returns an AnalyserNode's sound, until the next call.
func latest(analyser js.Value) []float32 {
	if live.history.values == nil {
		live.history = newFloats(analyser.Get("fftSize").Int())
	}
	analyser.Call("getFloatTimeDomainData", live.history.array)
	return live.history.pull()
}

// level returns the decibels of an AnalyserNode's last tenth of a second, and -100 for silence.
func level(args []js.Value) any {
	history := latest(args[0])
	recent := history[len(history)-args[0].Get("context").Get("sampleRate").Int()/10:]
	return 10 * math.Log10(float64(vec.Dot(recent, recent))/float64(len(recent))+1e-10)
}

// drawLive moves a canvas's picture left by some columns, and fills them with an AnalyserNode's
// latest sound.
func drawLive(args []js.Value) any {
	canvas, analyser, columns, columnSeconds := canvasOf(args[0]), args[1], args[2].Int(), args[3].Float()
	rate := analyser.Get("context").Get("sampleRate").Float()
	if live.spectrogram == nil {
		live.spectrogram = picture.NewSpectrogram(rate, canvas.Height())
	}
	history := latest(analyser)
	img := image.NewRGBA(image.Rect(0, 0, min(columns, canvas.Width()), canvas.Height()))
	for age := range img.Rect.Dx() {
		if start := len(history) - live.spectrogram.FrameLength() - int(float64(age)*columnSeconds*rate); start >= 0 {
			live.spectrogram.Paint(img, img.Rect.Dx()-1-age, history[start:])
		}
	}
	canvas.GetContext2d().DrawImage(canvas, -float64(columns), 0)
	put(canvas, img, canvas.Width()-img.Rect.Dx())
	return nil
}

func drawBases(args []js.Value) any {
	canvas, hertz := canvasOf(args[0]), wrapFloats(args[1]).pull()
	bases := make([][]float32, args[2].Length())
	for i := range bases {
		bases[i] = wrapFloats(args[2].Index(i)).pull()
	}
	img := image.NewRGBA(image.Rect(0, 0, canvas.Width(), canvas.Height()))
	picture.Bases(img, hertz, bases)
	put(canvas, img, 0)
	return nil
}

func labelFrequencies(args []js.Value) any {
	label(dom.WrapElement(args[0]), picture.FrequencyTicks())
	return nil
}

func labelTimes(args []js.Value) any {
	label(dom.WrapElement(args[0]), picture.TimeTicks(args[1].Float(), args[2].Float()))
	return nil
}

// label writes ticks as text beside a canvas, where they stay sharp at any size.
func label(axis dom.Element, ticks []picture.Tick) {
	axis.SetTextContent("")
	for _, tick := range ticks {
		span := dom.GetWindow().Document().CreateElement("span").(dom.HTMLElement)
		span.SetTextContent(tick.Label)
		span.Style().SetProperty("--at", strconv.FormatFloat(tick.At, 'f', 4, 64), "")
		axis.AppendChild(span)
	}
}

func canvasOf(element js.Value) *dom.HTMLCanvasElement {
	return dom.WrapElement(element).(*dom.HTMLCanvasElement)
}

// put copies img to the canvas, with its left edge at x.
func put(canvas *dom.HTMLCanvasElement, img *image.RGBA, x int) {
	context := canvas.GetContext2d()
	pixels := context.CreateImageData(img.Rect.Dx(), img.Rect.Dy())
	js.CopyBytesToJS(pixels.Data(), img.Pix)
	context.PutImageData(pixels, float64(x), 0)
}
