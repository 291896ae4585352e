package main

import (
	"bytes"
	"slices"
	"testing"
)

func TestMergeSegments(t *testing.T) {
	const header, other = "\x00asm\x01\x00\x00\x00", "\x05\x03\x01\x00\x01"
	module := func(segments ...string) []byte {
		data := []byte{byte(len(segments))}
		for _, s := range segments {
			data = append(data, s...)
		}
		return slices.Concat([]byte(header+other), appendVector([]byte{dataSection}, data))
	}
	// Addresses 64 and 68 are close, and 8192 is far. Both 64 and 8192 need a byte for the sign.
	far := "\x00\x41\x80\xc0\x00\x0b\x01z"
	got := mergeSegments(module("\x00\x41\xc0\x00\x0b\x02ab", far, "\x00\x41\xc4\x00\x0b\x01c"))
	if want := module("\x00\x41\xc0\x00\x0b\x05ab\x00\x00c", far); !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
