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

func readFormat(args []js.Value) any {
	h, ok := media.Read(byteReader{args[0]}, int64(args[0].Length()))
	if !ok {
		return nil
	}
	var chained float64
	if h.Joined {
		chained = h.Seconds * float64(h.SampleRate)
	}
	return map[string]any{"sampleRate": h.SampleRate, "channels": h.Channels, "bits": 8 * h.Encoding.Width(), "chainedFrames": chained}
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
	buffer, format, start := args[0], wavFormat(args[0], args[1].Bool()), args[2].Int()
	length := min(args[3].Int(), buffer.Length()-start)
	samples, channel := make([]float32, length*format.Channels), newFloats(length)
	for c := range format.Channels {
		for i, x := range channel.pullChannel(buffer, c, start) {
			samples[i*format.Channels+c] = x
		}
	}
	data := make([]byte, int64(length)*format.FrameBytes())
	format.Encoding.Encode(data, samples)
	return toUint8Array(data)
}
