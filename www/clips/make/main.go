// Command make mixes the demo's example clips into the current folder:
//
//	cd www/clips && go run ./make
//
// It needs ffmpeg and the Debian packages asterisk-core-sounds-en-g722,
// asterisk-core-sounds-it-g722 and sonic-pi-samples. Every random choice is seeded.
package main

import (
	"bytes"
	"encoding/binary"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
)

const (
	rate        = 32000 // the lowest MPEG-1 rate; the page's decoder garbles MPEG-2
	leadSeconds = 3     // noise alone, which the page learns from
	tailSeconds = 0.8
	voiceDB     = -23 // RMS, relative to full scale

	english = "/usr/share/asterisk/sounds/en_US_f_Allison/"
	italian = "/usr/share/asterisk/sounds/it_IT_m_Carlo/"
	samples = "/usr/share/sonic-pi/samples/"
)

var clips = []struct {
	name, voice, trim string
	noise             func(length int, random *rand.Rand) []float32
	snrDB             float64
}{
	{"fan", english + "demo-echotest", "atrim=0.2:9.7", fan, 4},
	{"typing", english + "queue-periodic-announce", "anull", typing, 6},
	{"babble", english + "tt-allbusy", "anull", babble, 7},
	{"music", italian + "queue-periodic-announce", "anull", music, 5},
	{"talker", english + "vm-newuser", "apad=pad_dur=2.5", talker, 14},
}

func main() {
	for i, clip := range clips {
		voice := decode(clip.voice+".g722", clip.trim)
		mix := clip.noise(len(voice)+(leadSeconds+tailSeconds)*rate, rand.New(rand.NewPCG(1, uint64(i))))
		setLevel(mix, voiceDB-clip.snrDB)
		add(mix[leadSeconds*rate:], setLevel(voice, voiceDB), 1)
		ffmpeg(mix, "-af", "alimiter=limit=0.9:level=false", "-b:a", "64k",
			"-write_xing", "0", "-id3v2_version", "0", "-bitexact", "-y", clip.name+".mp3")
	}
}

// setLevel scales x in place to an RMS level in dB, and returns it.
func setLevel(x []float32, dB float64) []float32 {
	var energy float64
	for _, v := range x {
		energy += float64(v * v)
	}
	gain := float32(math.Pow(10, dB/20) / math.Sqrt(energy/float64(len(x))))
	for i := range x {
		x[i] *= gain
	}
	return x
}

// add mixes as much of src into dst as fits.
func add(dst, src []float32, gain float64) {
	for i := range min(len(dst), len(src)) {
		dst[i] += float32(gain) * src[i]
	}
}

var rawFormat = []string{"-f", "f32le", "-ac", "1", "-ar", strconv.Itoa(rate), "-"}

// decode reads a file through an ffmpeg filter graph.
func decode(path, graph string) []float32 {
	return ffmpeg(nil, append([]string{"-i", path, "-af", graph}, rawFormat...)...)
}

// filter passes x through an ffmpeg filter graph.
func filter(x []float32, graph string) []float32 {
	return ffmpeg(x, append([]string{"-af", graph}, rawFormat...)...)
}

// ffmpeg runs ffmpeg with input, if there is one, as its first file, and returns what it writes.
func ffmpeg(input []float32, args ...string) []float32 {
	if input != nil {
		args = append([]string{"-f", "f32le", "-ar", strconv.Itoa(rate), "-i", "-"}, args...)
	}
	raw, err := binary.Append(nil, binary.LittleEndian, input)
	check(err)
	cmd := exec.Command("ffmpeg", append([]string{"-v", "error"}, args...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(raw), os.Stderr
	raw, err = cmd.Output()
	check(err)
	output := make([]float32, len(raw)/4)
	_, err = binary.Decode(raw, binary.LittleEndian, output)
	check(err)
	return output
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
