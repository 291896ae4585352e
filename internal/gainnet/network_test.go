package gainnet_test

import (
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/live"
)

func read(t *testing.T, name string) []byte {
	data, err := os.ReadFile("../../dsp/live/model/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Training writes witness.bin beside the weights (train/export.py). PyTorch made it in
// float32, so the differences include the rounding of the weights to 8 bits.
func TestShippedNetworkMatchesPyTorch(t *testing.T) {
	const inputs = live.Planes * gainnet.Bands
	n := gainnet.New(gainnet.ParseWeights(string(read(t, "network.bin"))))
	features, got := make([]float32, inputs), make([]float32, gainnet.Bands+1)
	var sum, worst, count float64
	for frame := range slices.Chunk(read(t, "witness.bin"), inputs+len(got)) {
		for i := range features {
			features[i] = float32(int8(frame[i])) / 16
		}
		got[gainnet.Bands] = n.Step(got[:gainnet.Bands], features)
		for i, want := range frame[inputs:] {
			miss := math.Abs(float64(got[i]) - float64(want)/127)
			sum, worst, count = sum+miss, max(worst, miss), count+1
		}
	}
	t.Logf("mean difference %.4f, largest %.3f", sum/count, worst)
	if !(sum/count < 0.01 && worst < 0.1) {
		t.Error("Go and PyTorch disagree")
	}
}
