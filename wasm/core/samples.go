//go:build js && wasm

package main

// These exports clean blocks of any size, away from the audio thread.

// Clean cleans the interleaved sound in the argument, in place, and reports whether the user is talking.
//
//go:wasmexport clean
func Clean(integers bool) (speaking bool) {
	if integers {
		samples := argumentAs[int16]()
		current.ProcessInt16(samples, samples)
	} else {
		current.Process(argument, argument)
	}
	return current.Speaking()
}

var transposed []float32

// Transpose turns the argument's rows into its columns, and returns where they are. With a row
// for each channel it interleaves them, and with a row for each frame it parts them again.
//
//go:wasmexport transpose
func Transpose(rows int32) *float32 {
	if columns := len(argument) / int(rows); rows > 1 && columns > 1 {
		transposed = resized(transposed, len(argument))
		for r := range int(rows) {
			for c, v := range argument[r*columns:][:columns] {
				transposed[c*int(rows)+r] = v
			}
		}
		argument, transposed = transposed, argument
	}
	return &argument[0]
}
