package dsp_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp"
)

func BenchmarkLive(b *testing.B) {
	for _, rate := range []int{16000, 48000} {
		b.Run(strconv.Itoa(rate), func(b *testing.B) {
			d, _ := dsp.New(dsp.Config{SampleRate: rate})
			x, y := make([]float32, rate), make([]float32, rate)
			for i := range x {
				x[i] = rand.Float32() - 0.5
			}
			for b.Loop() {
				d.Process(y, x)
			}
		})
	}
}
