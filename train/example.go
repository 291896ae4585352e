package main

import (
	"encoding/binary"
	"math"

	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/live"
	"github.com/stillroom-audio/stillroom/internal/noise"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/train/corpus"
	"github.com/stillroom-audio/stillroom/train/scene"
)

// train/scenes.py reads what this file writes.

func appendFloats(b []byte, rows ...[]float32) []byte {
	for _, row := range rows {
		for _, v := range row {
			b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v))
		}
	}
	return b
}

// framing tells the optimiser the sizes, the windows and each bin's band.
func framing() []byte {
	grid := live.Grid(corpus.Rate)
	analysis, synthesis := grid.Windows()
	numbers, bandOfBin := make([]float32, gainnet.Bands), make([]float32, grid.Bins())
	for i := range numbers {
		numbers[i] = float32(i)
	}
	stft.NewBands(grid, live.Edges()).Spread(bandOfBin, numbers)
	sizes := []float32{float32(grid.Window), float32(grid.Hop), scene.Length, live.Planes, scene.Level}
	return appendFloats(nil, sizes, analysis, synthesis, bandOfBin)
}

// example runs the engine over a scene. It returns the noisy and the clean samples,
// and then the features as bfloat16, by frame, band and plane.
func example(model *live.Model, s scene.Scene) []byte {
	grid := live.Grid(corpus.Rate)
	out := make([]byte, 0, 8*scene.Length+2*scene.Length/grid.Hop*gainnet.Bands*live.Planes)
	out = appendFloats(out, s.Noisy, s.Clean)
	model.Tap = func(features []float32) {
		for band := range gainnet.Bands {
			for i := band; i < len(features); i += gainnet.Bands {
				out = binary.LittleEndian.AppendUint16(out, uint16((math.Float32bits(features[i])+0x8000)>>16))
			}
		}
	}
	e := model.New(corpus.Rate)
	if capture := noise.NewCapture(s.Capture, corpus.Rate, 1); capture.Seconds() > 0 {
		room := make([]float32, e.ProfileSize())
		e.PrepareProfile(room, capture.Profile())
		e.SetProfile(room)
	}
	gains := make([]float32, grid.PaddedBins())
	stft.Frames(grid, s.Noisy, 1, func(frame *stft.Frame) { e.Gains(gains, frame) })
	return out
}
