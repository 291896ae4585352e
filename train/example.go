package main

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/live"
	"github.com/stillroom-audio/stillroom/internal/noise"
	"github.com/stillroom-audio/stillroom/internal/stft"
	"github.com/stillroom-audio/stillroom/internal/vec"
	"github.com/stillroom-audio/stillroom/train/corpus"
	"github.com/stillroom-audio/stillroom/train/scene"
)

// train/scenes.py reads what this file writes.

var layout = live.Banding.At(corpus.NarrowRate)

// leadIn is the silence that a scene's first frame reaches back into.
var leadIn = make([]float32, layout.Grid().Window-layout.Grid().Hop)

// framing tells the optimiser the sizes, the windows and each bin's band.
func framing() map[string]any {
	grid := layout.Grid()
	analysis, synthesis := grid.Windows()
	numbers, bandOfBin := make([]float32, bands), make([]float32, grid.Bins())
	for i := range numbers {
		numbers[i] = float32(i)
	}
	layout.Bands.Spread(bandOfBin, numbers)
	return map[string]any{
		"frames": scene.Steps, "planes": gainnet.Planes, "conditions": gainnet.Conditions, "sizes": gainnet.Sizes,
		"focused": live.Focused, "low_bands": live.LowBands, "analysis": analysis, "synthesis": synthesis, "band_of_bin": bandOfBin,
	}
}

// An exchange runs many calls at once, each through its own engine, so that one scene is seldom
// followed by another of the same call.
type exchange struct {
	maker        *scene.Maker
	model        *live.Model
	seed, number uint64
	lines        [32]line
	chooser      *rand.Rand
}

type line struct {
	*scene.Call
	engine *live.Engine
	stream *stft.Stream
}

func newExchange(maker *scene.Maker, model *live.Model, seed uint64) *exchange {
	return &exchange{maker: maker, model: model, seed: seed, chooser: rand.New(rand.NewPCG(seed, 0))}
}

func (x *exchange) dial() line {
	x.number++
	call := x.maker.NewCall(x.seed, x.number)
	e := x.model.New(call.DeviceRate).(*live.Engine)
	e.SetFocus(call.Focus)
	if r := call.Capture; r.Samples != nil {
		if capture := noise.NewCapture(r.Samples, r.Rate, 1); capture.Seconds() > 0 {
			engine.UseProfile(e, capture.Profile())
		}
	}
	if r := call.Voice; r.Samples != nil {
		capture := noise.NewCapture(r.Samples, r.Rate, 1)
		capture.DropFaint()
		engine.UseVoice(e, (*engine.Voice)(capture.Profile()))
	}
	return line{call, e, stft.NewStream(e.Grid(), 1)}
}

// example runs an engine over its call's next scene. It returns the network's state before it, the
// talker's level, the noisy and the clean samples at the narrow rate, the treble's magnitudes for
// the voice and for the noise, and each frame's inputs.
func (x *exchange) example() []byte {
	l := &x.lines[x.chooser.IntN(len(x.lines))]
	if l.Call == nil || l.Left == 0 {
		*l = x.dial()
	}
	s, state := l.Next(), l.engine.Network().State()
	rest := slices.Clone(s.Noisy)
	vec.Sub(rest, rest, s.Clean)
	out := appendFloats(make([]byte, 0, 4<<20), state[:]...)
	out = appendFloats(out, s.Level, leadIn, l.Resampled(s.Noisy, corpus.NarrowRate), leadIn, l.Resampled(s.Clean, corpus.NarrowRate))
	out = appendFloats(out, treble(s.Clean, l.Rate), treble(rest, l.Rate))
	gains := make([]float32, l.engine.Grid().PaddedBins())
	var heard, passed []float32
	for hop := range slices.Chunk(l.Resampled(s.Noisy, l.DeviceRate), l.engine.Grid().Hop) {
		l.stream.Exchange(nil, hop)
		frame := l.stream.Analyse()
		l.engine.Gains(gains, frame)
		vec.Mul(gains, gains, frame.Magnitudes)
		heard, passed = append(heard, vec.Dot(frame.Magnitudes, frame.Magnitudes)), append(passed, vec.Dot(gains, gains))
		l.stream.Advance()
		out = appendInputs(out, l.engine)
	}
	l.Judge(s, heard, passed)
	return out
}

// treble returns the magnitudes of the bands above 8 kHz, by frame.
func treble(x []float32, rate int) []float32 {
	rows := make([]float32, 0, scene.Steps*(bands-live.LowBands))
	if rate > corpus.NarrowRate {
		layout, row := live.Banding.At(rate), make([]float32, bands)
		layout.Spectra(row, x, 1, func() { rows = append(rows, row[live.LowBands:]...) })
	}
	return rows[:cap(rows)]
}

func appendFloats(b []byte, rows ...[]float32) []byte {
	for _, row := range rows {
		for _, v := range row {
			b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v))
		}
	}
	return b
}

// appendInputs adds the last frame's planes and then its conditions, as bfloat16.
func appendInputs(b []byte, e *live.Engine) []byte {
	planes, conditions := e.Inputs()
	for _, row := range [...][]float32{planes, conditions} {
		for _, v := range row {
			b = binary.LittleEndian.AppendUint16(b, uint16((math.Float32bits(v)+0x8000)>>16))
		}
	}
	return b
}
