package harness

import (
	"bytes"
	"encoding/binary"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/sound"
)

// Samples cross to and from a page as a Float32Array, bit for bit.
type Samples = sound.Sound

func pack(s Samples) []byte {
	packed, _ := binary.Append(nil, binary.LittleEndian, []float32(s)) // fails only on other types
	return packed
}

func unpack(packed []byte) Samples {
	s := make([]float32, len(packed)/4)
	_, _ = binary.Decode(packed, binary.LittleEndian, s) // s fits
	return s
}

func ffmpeg(t testing.TB, input Samples, args ...string) Samples {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command("ffmpeg", append([]string{"-v", "error"}, args...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(pack(input)), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("ffmpeg: %v: %s", err, &stderr)
	}
	return unpack(output)
}

// Decode reads a recording's interleaved samples, resampled to rate.
func Decode(t testing.TB, path string, rate int) Samples {
	t.Helper()
	return ffmpeg(t, nil, "-i", path, "-ar", strconv.Itoa(rate), "-f", "f32le", "-")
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

// NoiseDB is the level of [Noise].
const NoiseDB = -36

// Noise returns pink noise up to 8 kHz, which is the same sound at every rate.
func Noise(rate, seconds int) Samples { return sound.Pink(1, rate, seconds).At(NoiseDB) }

// Lead is the seconds of noise alone with which a [Scene] starts.
const Lead = 2

// Scene returns [Lead] seconds of [Noise] and then three of a voice over it, and the same without the noise.
func Scene(rate int) (noisy, clean Samples) {
	clean = append(make(Samples, Lead*rate), sound.Voice(rate)[:3*rate]...)
	return clean.Plus(Noise(rate, Lead+3)), clean
}

// FloorAndVoice returns the levels of the quiet and of the loud stretches of a looped [Scene].
// It needs no alignment, so it suits a recording of a live track.
func FloorAndVoice(s Samples, rate int) (floor, voice float64) {
	var levels []float64
	for block := range slices.Chunk(s, rate/20) {
		levels = append(levels, block.Level())
	}
	slices.Sort(levels)
	return levels[len(levels)/4], levels[len(levels)*9/10]
}
