package harness

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
)

func ffmpeg(t testing.TB, input Samples, args ...string) Samples {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command("ffmpeg", append([]string{"-v", "error"}, args...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input.bytes()), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("ffmpeg: %v: %s", err, &stderr)
	}
	return samplesOf(output)
}

func (s Samples) bytes() []byte {
	packed := make([]byte, 0, 4*len(s))
	for _, v := range s {
		packed = binary.LittleEndian.AppendUint32(packed, math.Float32bits(v))
	}
	return packed
}

func samplesOf(packed []byte) Samples {
	s := make(Samples, len(packed)/4)
	for i := range s {
		s[i] = math.Float32frombits(binary.LittleEndian.Uint32(packed[4*i:]))
	}
	return s
}

// Decode reads a recording's interleaved samples, resampled to rate.
func Decode(t testing.TB, path string, rate int) Samples {
	t.Helper()
	return ffmpeg(t, nil, "-i", path, "-ar", strconv.Itoa(rate), "-f", "f32le", "-")
}

// Voice returns three seconds of clean speech at −24 dB. It is the start of a prompt from
// Asterisk's Italian sounds, by Carlo Flora (CC BY 3.0).
func Voice(t testing.TB, rate int) Samples {
	t.Helper()
	return Decode(t, Path("e2e", "harness", "voice.g722"), rate).At(-24)
}

// NoiseDB is the level of [Noise].
const NoiseDB = -36

// Noise returns pink noise up to 8 kHz, which is the same sound at every rate.
func Noise(t testing.TB, rate int, seconds float64) Samples {
	t.Helper()
	source := fmt.Sprintf("anoisesrc=color=pink:seed=1:r=16000:d=%g,highpass=100", seconds)
	return ffmpeg(t, nil, "-f", "lavfi", "-i", source, "-ar", strconv.Itoa(rate), "-f", "f32le", "-").At(NoiseDB)
}

// Lead is the seconds of noise alone with which a [Scene] starts.
const Lead = 2

// Scene returns [Lead] seconds of [Noise] and then the [Voice] over it, and the same without the noise.
func Scene(t testing.TB, rate int) (noisy, clean Samples) {
	t.Helper()
	clean = append(make(Samples, Lead*rate), Voice(t, rate)...)
	noisy = Noise(t, rate, Lead+4)[:len(clean)]
	for i, v := range clean {
		noisy[i] += v
	}
	return noisy, clean
}

// WAV saves interleaved samples in ffmpeg's codec, such as pcm_f32le, and returns the file's path.
func WAV(t testing.TB, samples Samples, rate, channels int, codec string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "sound.wav")
	ffmpeg(t, samples, "-f", "f32le", "-ar", strconv.Itoa(rate), "-ac", strconv.Itoa(channels), "-i", "-", "-c:a", codec, path)
	return path
}

// Microphone saves mono samples as a file for [Options].
func Microphone(t testing.TB, samples Samples, rate int) string {
	t.Helper()
	return WAV(t, samples, rate, 1, "pcm_s16le")
}

// Level returns the mean power in dB of full scale; silence is −200.
func (s Samples) Level() float64 {
	var sum float64
	for _, v := range s {
		sum += float64(v) * float64(v)
	}
	return 10 * math.Log10(sum/float64(len(s))+1e-20)
}

// At returns a copy at the given level.
func (s Samples) At(dB float64) Samples {
	gain := float32(math.Pow(10, (dB-s.Level())/20))
	scaled := slices.Clone(s)
	for i := range scaled {
		scaled[i] *= gain
	}
	return scaled
}

// Minus returns the difference of two sounds, as far as both go.
func (s Samples) Minus(other Samples) Samples {
	difference := slices.Clone(s[:min(len(s), len(other))])
	for i := range difference {
		difference[i] -= other[i]
	}
	return difference
}

// FloorAndVoice returns the levels of the quiet and of the loud stretches of a looped [Scene].
// It needs no alignment, so it suits a recording of a live track.
func (s Samples) FloorAndVoice(rate int) (floor, voice float64) {
	var levels []float64
	for block := range slices.Chunk(s, rate/20) {
		levels = append(levels, block.Level())
	}
	slices.Sort(levels)
	return levels[len(levels)/4], levels[len(levels)*9/10]
}
