//go:build js && wasm

package main

import (
	"bytes"
	"encoding/binary"
	"io"
	"syscall/js"

	"github.com/hajimehoshi/go-mp3"

	"github.com/stillroom-audio/stillroom/internal/media"
)

// decodeClip returns a mono AudioBuffer, or null. The decoder is right only on MPEG-1, as the
// bundled clips are, so users' files go to the browser's.
func decodeClip(args []js.Value) any {
	const (
		frameBytes = 4    // the decoder always writes 16-bit stereo
		leadIn     = 1105 // frames of delay, from the encoder and the decoder
	)
	file := make([]byte, args[0].Length())
	js.CopyBytesToGo(file, args[0])
	decoder, err := mp3.NewDecoder(bytes.NewReader(file))
	if err != nil {
		return nil
	}
	pcm, err := io.ReadAll(decoder)
	if err != nil || len(pcm) <= leadIn*frameBytes {
		return nil
	}
	samples := newFloats(len(pcm)/frameBytes - leadIn)
	for i := range samples.values {
		samples.values[i] = float32(int16(binary.LittleEndian.Uint16(pcm[(leadIn+i)*frameBytes:]))) / 32768
	}
	buffer := js.Global().Get("AudioBuffer").New(map[string]any{"length": len(samples.values), "sampleRate": decoder.SampleRate()})
	buffer.Call("copyToChannel", samples.push(), 0)
	return buffer
}

// readHeader describes a file. Its rate is 0 if the header states none that is plausible.
func readHeader(args []js.Value) any {
	h, ok := media.Read(byteReader{args[0]}, int64(args[0].Length()))
	if !ok {
		h.SampleRate = 0
	}
	deep, steps := h.Encoding.Width() > 2, 0
	if !deep && (h.Kind == media.WAV || h.Kind == media.FLAC) {
		steps = 1 << 15
		if h.Encoding == media.Uint8 {
			steps = 1 << 7
		}
	}
	return map[string]any{
		"kind": string(h.Kind), "sampleRate": h.SampleRate, "channels": h.Channels, "deep": deep, "steps": steps,
		"seconds": h.Seconds, "offset": h.Offset, "audioTracks": h.AudioTracks, "hasPicture": h.HasPicture, "cutShort": h.CutShort,
	}
}

func wavFormat(buffer js.Value, float bool) media.Format {
	format := media.Format{SampleRate: buffer.Get("sampleRate").Int(), Channels: buffer.Get("numberOfChannels").Int()}
	if float {
		format.Encoding = media.Float32
	}
	return format
}

func wavHeader(args []js.Value) any {
	format := wavFormat(args[0], args[1].Bool())
	return toUint8Array(media.WAVHeader{Format: format}.Bytes(int64(args[0].Length()) * format.FrameBytes()))
}

func wavFrames(args []js.Value) any {
	sound, start, frames := soundOf(args[0]), args[2].Int(), args[3].Int()
	format := wavFormat(sound.original, args[1].Bool())
	samples := make([]float32, frames*format.Channels)
	for c, channel := range sound.reader(frames)(start) {
		for i, x := range channel {
			samples[i*format.Channels+c] = x
		}
	}
	data := make([]byte, int64(frames)*format.FrameBytes())
	format.Encoding.Encode(data, samples)
	return toUint8Array(data)
}

// restoreSteps puts a piece of an AudioBuffer back on the steps of the whole numbers that it was decoded
// from. Chromium divides positive samples by 32767 where all others divide by 32768, and the engine can
// turn so small a change into a different result.
func restoreSteps(args []js.Value) any {
	buffer, scale, start := args[0], float32(args[1].Int()), args[2].Int()
	piece := newFloats(args[3].Int())
	for c := range buffer.Get("numberOfChannels").Int() {
		for i, v := range piece.pullChannel(buffer, c, start) {
			piece.values[i] = float32(min(int32(v*scale), int32(scale)-1)) / scale
		}
		buffer.Call("copyToChannel", piece.push(), c, start)
	}
	return nil
}
