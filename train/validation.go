package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/stillroom-audio/stillroom/internal/vec"
)

type validation struct {
	Audio audio  `embed:""`
	Out   string `arg:"" help:"Gets noisy/, clean/ and cases.tsv."`
	Cases uint64 `default:"80"`
}

// Run writes cases at 0, 5, 10 and 15 dB, each with a lead of five seconds of noise.
func (v *validation) Run() error {
	_, heldOut, err := v.Audio.makers()
	if err != nil {
		return err
	}
	table := []byte("name\tsnr\tlead\tband\n")
	for number := range v.Cases {
		snr := 5 * (number % 4)
		s, name := heldOut.Call(number, float64(snr)), fmt.Sprintf("%03d", number)
		table = fmt.Appendf(table, "%s\t%d\t5\twb\n", name, snr)
		for folder, x := range map[string][]float32{"noisy": s.Noisy, "clean": s.Clean} {
			vec.Scale(x, x, 0.25)
			path := filepath.Join(v.Out, folder, name+".wav")
			ffmpeg := exec.CommandContext(context.Background(), "ffmpeg", "-v", "error", "-y", "-f", "f32le", "-ar", "16000", "-i", "-", "file:"+path)
			ffmpeg.Stdin = bytes.NewReader(appendFloats(nil, x))
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), ffmpeg.Run()); err != nil {
				return err
			}
		}
	}
	return os.WriteFile(filepath.Join(v.Out, "cases.tsv"), table, 0o644)
}
