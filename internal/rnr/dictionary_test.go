package rnr

import (
	"slices"
	"testing"
)

func TestMaskTakesAtomsThatNoiseUsesAndSpeechDoesNot(t *testing.T) {
	prior, use, mask := make([]byte, Atoms), make([]float32, Atoms), make([]float32, Atoms)
	for j := range prior {
		prior[j] = byte(j / 4)
	}
	for j, count := range map[int]float32{3: 9, 1000: 8, 195: 7, 196: 6, 10: 5} {
		use[j] = count
	}
	for _, c := range []struct {
		k, rare int
		want    []int
	}{
		{0, 200, nil}, {2, 200, []int{3}}, {4, 200, []int{3, 195}}, {4, Atoms, []int{3, 195, 196, 1000}},
		{50, 200, []int{3, 10, 195}}, {50, 0, nil},
	} {
		Dictionary{prior: string(prior)}.Mask(mask, use, c.k, c.rare)
		var masked []int
		for j, kept := range mask {
			if kept == 0 {
				masked = append(masked, j)
			}
		}
		if !slices.Equal(masked, c.want) {
			t.Errorf("k = %d and the %d rarest mask %v, want %v", c.k, c.rare, masked, c.want)
		}
	}
}
