package live

import (
	"errors"
	"hash/crc32"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/gainnet"
	"github.com/stillroom-audio/stillroom/internal/live"
	"github.com/stillroom-audio/stillroom/internal/live/witness"
)

func stored(t testing.TB, name string) string {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// The witness holds what PyTorch made of the features that the engine had in training. So this
// fails if Go's network differs, and also if the features have changed since.
func TestEngineIsTheOneThatWasTrained(t *testing.T) {
	want, got := stored(t, "testdata/witness.bin"), make([]float32, gainnet.Bands+1)
	bands := live.Banding.At(witness.Rate).Bands
	var frame, sum, count float64
	witness.Play(engine.Must(live.ParseModel(stored(t, "model.bin"))), func(_ *live.Engine, gains []float32, speech float32) {
		if frame++; int(frame)%10 == 1 {
			bands.Average(got, gains)
			got[gainnet.Bands] = speech
			for i, v := range got {
				sum, count = sum+math.Abs(float64(v)-float64(want[i])/255), count+1
			}
			want = want[len(got):]
		}
	})
	t.Logf("mean difference %.4f", sum/count)
	if !(sum/count < 0.002) || want != "" {
		t.Error("the engine and its training disagree")
	}
}

func signed(body string) string {
	sum := crc32.ChecksumIEEE([]byte(body))
	return body + string([]byte{byte(sum), byte(sum >> 8), byte(sum >> 16), byte(sum >> 24)})
}

func TestOtherModelsAreRefused(t *testing.T) {
	good := stored(t, "model.bin")
	body := good[:len(good)-4]
	for name, c := range map[string]struct {
		data string
		want error
	}{
		"the shipped one":     {signed(body), nil},
		"empty":               {"", live.ErrModelDamaged},
		"a web page":          {"<!doctype html>", live.ErrModelDamaged},
		"cut short":           {good[:len(good)/2], live.ErrModelDamaged},
		"one changed byte":    {good[:9000] + string([]byte{^good[9000]}) + good[9001:], live.ErrModelDamaged},
		"another RNR setting": {signed(strings.Replace(body, " 256 12 1 ", " 256 12 3 ", 1)), live.ErrModelDiffers},
		"another plane":       {signed(strings.Replace(body, " floor ", " other ", 1)), live.ErrModelDiffers},
		"a larger network":    {signed(body + "x"), live.ErrModelDiffers},
	} {
		if _, err := live.ParseModel(c.data); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

// The patch goes under a right checksum, so that the reader behind that is tried too.
func FuzzParseModel(f *testing.F) {
	good := stored(f, "model.bin")
	f.Add(uint(0), "Still")
	f.Add(uint(36000), strings.Repeat("\xff", 400))
	f.Fuzz(func(t *testing.T, at uint, patch string) {
		body := []byte(good[:len(good)-4])
		copy(body[at%uint(len(body)):], patch)
		if m, err := live.ParseModel(signed(string(body))); (m == nil) == (err == nil) {
			t.Errorf("got %v and %v", m, err)
		}
	})
}
