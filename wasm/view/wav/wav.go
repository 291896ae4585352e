// Package wav encodes the demo's downloads a piece at a time: the header, then runs of frames.
package wav

import (
	"encoding/binary"
	"math"
)

var le = binary.LittleEndian

// Header starts a file of 16-bit samples, or of 32-bit floats. The file must stay under 4 GB.
func Header(sampleRate, channels, frames int, float bool) []byte {
	tag, width := 1, 2
	if float {
		tag, width = 3, 4
	}
	format := le.AppendUint16(nil, uint16(tag))
	format = le.AppendUint16(format, uint16(channels))
	format = le.AppendUint32(format, uint32(sampleRate))
	format = le.AppendUint32(format, uint32(sampleRate*channels*width))
	format = le.AppendUint16(format, uint16(channels*width))
	format = le.AppendUint16(format, uint16(8*width))
	if float {
		format = le.AppendUint16(format, 0) // the length of the extension, which only PCM leaves out
	}
	size := frames * channels * width
	chunks := append(le.AppendUint32([]byte("WAVEfmt "), uint32(len(format))), format...)
	chunks = le.AppendUint32(append(chunks, "data"...), uint32(size))
	return append(le.AppendUint32([]byte("RIFF"), uint32(len(chunks)+size)), chunks...)
}

// Frames interleaves channels of one length. 16-bit samples saturate at full scale.
func Frames(channels [][]float32, float bool) []byte {
	stride := 2 * len(channels)
	if float {
		stride *= 2
	}
	data := make([]byte, stride*len(channels[0]))
	for c, samples := range channels {
		for i, v := range samples {
			if float {
				le.PutUint32(data[i*stride+4*c:], math.Float32bits(v))
			} else {
				le.PutUint16(data[i*stride+2*c:], uint16(max(min(int64(math.RoundToEven(float64(v)*32768)), 32767), -32768)))
			}
		}
	}
	return data
}
