package media

import "bytes"

// Frame is one frame of a bare MP3, MP2 or AAC stream (ISO/IEC 11172-3, 13818-3 and 13818-7).
type Frame struct {
	SampleRate, Channels int
	Layer                int // 3 for MP3, 2 for MP2, and 0 for AAC
	Samples              int // in each channel
	// Data is the frame. A free-format frame states no size, so its Data has those that follow too.
	Data []byte
	// Stray counts the bytes between this frame and the next that are neither a frame nor a tag.
	Stray int64

	size    int // 0 in a free-format stream
	padding int
}

// longestFrame is the most that an AAC header can state.
const longestFrame = 1 << 13

var (
	mpegRates = [4][4]int{0: {11025, 12000, 8000}, 2: {22050, 24000, 16000}, 3: {44100, 48000, 32000}}
	aacRates  = [16]int{96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350}
	// kilobits has the bit rates of MPEG-2, and of MPEG-1's layers II and III.
	kilobits = [4][15]int{
		0: {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
		2: {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
		3: {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
	}
)

// parseFrame reads a frame's header. The sample rate is 0 if b does not start with one.
func parseFrame(b []byte) Frame {
	const mpeg1, mono = 3, 3
	if len(b) < 7 || b[0] != 0xff || b[1] < 0xe0 {
		return Frame{}
	}
	version, layer, bitrate := b[1]>>3&3, int(4-b[1]>>1&3)%4, b[2]>>4
	if layer == 0 {
		size := int(be.Uint32(b[2:]) >> 5 & (longestFrame - 1))
		if b[1] < 0xf0 || size < 7 {
			return Frame{}
		}
		return Frame{SampleRate: aacRates[b[2]>>2&15], Channels: int(be.Uint16(b[2:]) >> 6 & 7), Samples: 1024 * int(b[6]&3+1), size: size}
	}
	f := Frame{SampleRate: mpegRates[version][b[2]>>2&3], Channels: 2, Layer: layer, Samples: 1152, padding: int(b[2] >> 1 & 1)}
	if layer == 1 || bitrate == 15 || f.SampleRate == 0 { // runs of 0xff padding read as layer I, which nobody records in
		return Frame{}
	}
	kbps := kilobits[0][bitrate]
	if version == mpeg1 {
		kbps = kilobits[layer][bitrate]
	} else if layer == 3 {
		f.Samples = 576
	}
	if b[3]>>6 == mono {
		f.Channels = 1
	}
	if kbps > 0 {
		f.size = f.Samples/8*kbps*1000/f.SampleRate + f.padding
	}
	return f
}

// resembles reports whether two frames could follow one another in one recording.
func (f Frame) resembles(other Frame) bool {
	return f.SampleRate > 0 && f.SampleRate == other.SampleRate && f.Layer == other.Layer && (f.size == 0) == (other.size == 0)
}

// lengthTag returns the Xing, Info or VBRI tag that stands in the frame in place of sound, or nil.
func (f Frame) lengthTag() []byte {
	for _, offset := range [...]int{13, 21, 36} { // after the side information, whose size varies
		if f.Layer == 3 && has(f.Data, offset, "Xing", "Info", "VBRI") {
			return append(bytes.Clone(f.Data[offset:]), make([]byte, 160)...)
		}
	}
	return nil
}
