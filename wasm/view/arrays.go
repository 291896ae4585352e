//go:build js && wasm

package main

import (
	"syscall/js"
	"unsafe"
)

var uint8Array = js.Global().Get("Uint8Array")

// floats is one run of samples on both sides of the boundary.
type floats struct {
	values       []float32
	array, bytes js.Value // a Float32Array, and a Uint8Array over the same memory
}

func newFloats(length int) floats {
	return wrapFloats(js.Global().Get("Float32Array").New(length))
}

func wrapFloats(array js.Value) floats {
	bytes := uint8Array.New(array.Get("buffer"), array.Get("byteOffset"), array.Get("byteLength"))
	return floats{make([]float32, array.Length()), array, bytes}
}

func (f floats) memory() []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(f.values))), 4*len(f.values))
}

// pull copies JavaScript's samples to Go's, and returns them.
func (f floats) pull() []float32 {
	js.CopyBytesToGo(f.memory(), f.bytes)
	return f.values
}

// push copies Go's samples to JavaScript's, and returns them.
func (f floats) push() js.Value {
	js.CopyBytesToJS(f.bytes, f.memory())
	return f.array
}

// pullChannel returns an AudioBuffer's samples from start.
func (f floats) pullChannel(buffer js.Value, channel, start int) []float32 {
	buffer.Call("copyFromChannel", f.array, channel, start)
	return f.pull()
}

func toUint8Array(data []byte) js.Value {
	array := uint8Array.New(len(data))
	js.CopyBytesToJS(array, data)
	return array
}

// byteReader reads a Uint8Array in place, so that a long file is never copied whole.
type byteReader struct{ js.Value }

func (r byteReader) ReadAt(dst []byte, offset int64) (int, error) {
	return js.CopyBytesToGo(dst, r.Call("subarray", offset, offset+int64(len(dst)))), nil
}
