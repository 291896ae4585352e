package header

// mpeg finds the format of a bare MP2, MP3 or AAC stream. Such a stream may start mid-frame, and
// its data can look like a frame's header by chance, so the headers near its start take a vote.
func (f file) mpeg() Format {
	const searched, quorum = 1 << 16, 8
	start := f.at(0, searched+4)
	votes := map[Format]int{frame(start): quorum}
	var winner Format
	most := quorum
	for i := range searched {
		format := frame(start[i:])
		if format.SampleRate == 0 {
			continue
		}
		if votes[format]++; votes[format] > most {
			winner, most = format, votes[format]
		}
	}
	return winner
}

var (
	mp3Rates = [4][4]int{0: {11025, 12000, 8000}, 2: {22050, 24000, 16000}, 3: {44100, 48000, 32000}}
	aacRates = [16]int{96000, 88200, 64000, 48000, 44100, 32000, 24000, 22050, 16000, 12000, 11025, 8000, 7350}
)

// frame reads a frame's header. Its sample rate is 0 if b does not start with one.
func frame(b []byte) Format {
	const layer1, mono = 3, 3
	if b[0] != 0xff || b[1] < 0xe0 {
		return Format{}
	}
	version, layer := b[1]>>3&3, b[1]>>1&3
	switch {
	case layer == 0 && b[1] >= 0xf0:
		return Format{SampleRate: aacRates[b[2]>>2&15], Channels: int(big.Uint16(b[2:]) >> 6 & 7)}
	case layer == 0 || layer == layer1: // runs of 0xff padding read as layer I, which no browser plays
		return Format{}
	case b[3]>>6 == mono:
		return Format{SampleRate: mp3Rates[version][b[2]>>2&3], Channels: 1}
	}
	return Format{SampleRate: mp3Rates[version][b[2]>>2&3], Channels: 2}
}
