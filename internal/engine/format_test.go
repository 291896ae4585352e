package engine_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"os"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/engine"
)

// stored returns a profile of format version 1, as a user would have it. Never make the file anew.
func stored(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/version1.stillroom")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// storedVoice is the same for a voice.
func storedVoice(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/version1.voice")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// sealed returns data with a right checksum, so that a change reaches the checks behind it.
func sealed(data []byte) []byte {
	body := slices.Clone(data[:max(len(data)-4, 0)])
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

func TestVersion1OpensWhole(t *testing.T) {
	p, err := engine.ParseProfile(stored(t))
	if err != nil {
		t.Fatal(err)
	}
	// The capture was 0.6 s of white noise at 16 kHz and −20 dB.
	var level [1]float32
	p.Resampler([]float64{500, 7000}, 0).Resample(level[:], &p.Mean)
	if p.BandwidthHz != 8000 || p.Seconds < 0.5 || p.Seconds > 0.6 || math.Abs(float64(level[0])-0.1) > 0.005 {
		t.Errorf("got %g Hz, %g s and a magnitude of %g", p.BandwidthHz, p.Seconds, level[0])
	}
	if !bytes.Equal(p.Bytes(), stored(t)) {
		t.Error("storing it again changed it")
	}
}

func TestVoiceVersion1OpensWhole(t *testing.T) {
	v, err := engine.ParseVoice(storedVoice(t))
	if err != nil {
		t.Fatal(err)
	}
	// It was made from the stored profile's spectra, so it describes nobody.
	if !bytes.Equal((*engine.Profile)(v).Bytes(), stored(t)) || !bytes.Equal(v.Bytes(), storedVoice(t)) {
		t.Error("it changed")
	}
}

func TestEachKindNamesItsOwnFaults(t *testing.T) {
	newer := storedVoice(t)
	newer[8] = 2
	for want, data := range map[error][]byte{
		engine.ErrVoiceIsProfile: stored(t), engine.ErrVoiceNewer: newer, engine.ErrVoiceDamaged: storedVoice(t)[:99],
	} {
		if _, err := engine.ParseVoice(data); !errors.Is(err, want) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
	if _, err := engine.ParseProfile(storedVoice(t)); !errors.Is(err, engine.ErrProfileIsVoice) {
		t.Errorf("a voice as a profile gave %v", err)
	}
}

func TestLargestProfileFits(t *testing.T) {
	p := engine.Profile{Exemplars: make([]engine.Exemplar, engine.MaxExemplars)}
	if size := len(p.Bytes()); size > engine.MaxStoredBytes {
		t.Errorf("%d bytes", size)
	}
}

func TestDamageIsRefused(t *testing.T) {
	good := stored(t)
	for at := range good {
		flipped := slices.Clone(good)
		flipped[at] ^= 0x10
		for _, data := range [][]byte{flipped, good[:at]} {
			if _, err := engine.ParseProfile(data); err == nil {
				t.Fatalf("damage at byte %d was accepted", at)
			}
		}
	}
}

func TestFieldsAreChecked(t *testing.T) {
	for _, c := range []struct {
		name  string
		at    int
		value uint32
		want  error
	}{
		{"version 2", 8, 2, engine.ErrProfileNewer},
		{"version 0", 8, 0, engine.ErrProfileDamaged},
		{"a bandwidth of NaN", 12, math.Float32bits(float32(math.NaN())), engine.ErrProfileDamaged},
		{"four billion exemplars", 20, math.MaxUint32, engine.ErrProfileDamaged},
		{"a negative peak", 24, math.Float32bits(-1), engine.ErrProfileDamaged},
	} {
		data := stored(t)
		binary.LittleEndian.PutUint32(data[c.at:], c.value)
		if _, err := engine.ParseProfile(sealed(data)); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", c.name, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(stored(f))
	f.Add(storedVoice(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := engine.ParseProfile(sealed(data))
		if v, voiceErr := engine.ParseVoice(sealed(data)); voiceErr == nil {
			p, err = (*engine.Profile)(v), nil
		}
		if err != nil {
			return
		}
		if _, err := engine.ParseProfile(p.Bytes()); err != nil {
			t.Fatalf("it cannot be stored again: %v", err)
		}
		var bands [3]float32
		p.Resampler([]float64{0, 100, 9000, 96000}, 40).Resample(bands[:], &p.Exemplars[0].Spectrum)
		for _, v := range bands {
			if !(v >= 0 && v <= math.MaxFloat32) {
				t.Fatalf("a magnitude of %g", v)
			}
		}
	})
}
