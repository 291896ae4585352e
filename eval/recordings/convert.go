package recordings

import (
	"bytes"
	"context"
	"encoding/binary"
	"os"
	"os/exec"
	"path"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

const rate = 16000

// raw is how samples pass to and from ffmpeg.
var raw = []string{"-f", "f32le", "-ac", "1", "-ar", "16000"}

// convert writes the parts as mono FLAC at 16 kHz, with a peak of 0.5. Speech that is
// cut starts with a quarter second of silence. A full-band recording stays as it is.
func (r recording) convert(parts []string, out string) error {
	var samples []float32
	switch path.Dir(r.name) {
	case "fullband":
		_, err := ffmpeg(nil, "-i", parts[0], out)
		return err
	case "speech":
		if r.seconds > 0 {
			samples = make([]float32, rate/4)
		}
	}
	for _, part := range parts {
		decoded, err := decode(part)
		if err != nil {
			return err
		}
		samples = append(samples, decoded...)
	}
	if n := r.seconds * rate; n > 0 {
		samples = samples[:min(n, len(samples))]
	} else if n < 0 {
		samples = samples[max(len(samples)+n, 0):]
	}
	vec.Scale(samples, samples, 0.5/max(slices.Max(samples), -slices.Min(samples)))
	data, err := binary.Append(nil, binary.LittleEndian, samples)
	if err == nil {
		_, err = ffmpeg(data, slices.Concat(raw, []string{"-i", "-", "-sample_fmt", "s16", out})...)
	}
	return err
}

func decode(file string) ([]float32, error) {
	data, err := ffmpeg(nil, slices.Concat([]string{"-i", file, "-af", "aresample=resampler=soxr"}, raw, []string{"-"})...)
	if err != nil {
		return nil, err
	}
	samples := make([]float32, len(data)/4)
	_, err = binary.Decode(data, binary.LittleEndian, samples)
	return samples, err
}

func ffmpeg(input []byte, args ...string) ([]byte, error) {
	cmd := exec.CommandContext(context.Background(), "ffmpeg", append([]string{"-v", "error"}, args...)...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), os.Stderr
	return cmd.Output()
}
