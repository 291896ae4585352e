//go:build js && wasm

// View is the demo's own module, run on the page's thread. It draws the pictures, decodes the
// bundled clips, and reads and writes what the browser cannot: a file's own rate, and WAV.
// www/app/globals.d.ts states each function's arguments.
package main

import "syscall/js"

func main() {
	view := map[string]any{}
	for name, function := range map[string]func(args []js.Value) any{
		"drawRecording":    drawRecording,
		"drawLive":         drawLive,
		"drawBases":        drawBases,
		"labelFrequencies": labelFrequencies,
		"labelTimes":       labelTimes,
		"level":            level,
		"restoreSteps":     restoreSteps,
		"decodeClip":       decodeClip,
		"readHeader":       readHeader,
		"wavHeader":        wavHeader,
		"wavFrames":        wavFrames,
	} {
		view[name] = js.FuncOf(func(_ js.Value, args []js.Value) any { return function(args) })
	}
	js.Global().Set("stillroomView", view)
	select {}
}
