//go:build js && wasm

package main

import (
	"bytes"
	"encoding/binary"
	"io"
	"syscall/js"

	"github.com/hajimehoshi/go-mp3"

	"github.com/stillroom-audio/stillroom/wasm/view/header"
	"github.com/stillroom-audio/stillroom/wasm/view/wav"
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

func readFormat(args []js.Value) any {
	format, ok := header.Read(byteReader{args[0]}, int64(args[0].Length()))
	if !ok {
		return nil
	}
	return map[string]any{
		"sampleRate": format.SampleRate, "channels": format.Channels, "bits": format.Bits, "chainedFrames": format.ChainedFrames,
	}
}

func wavHeader(args []js.Value) any {
	buffer, float := args[0], args[1].Bool()
	return toUint8Array(wav.Header(buffer.Get("sampleRate").Int(), buffer.Get("numberOfChannels").Int(), buffer.Length(), float))
}

func wavFrames(args []js.Value) any {
	buffer, float, start := args[0], args[1].Bool(), args[2].Int()
	length := min(args[3].Int(), buffer.Length()-start)
	channels := make([][]float32, buffer.Get("numberOfChannels").Int())
	for c := range channels {
		channels[c] = newFloats(length).pullChannel(buffer, c, start)
	}
	return toUint8Array(wav.Frames(channels, float))
}
