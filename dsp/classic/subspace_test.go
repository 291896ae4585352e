package classic

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/stillroom-audio/stillroom/internal/sound"
)

func toeplitz(row []float64) *mat.Dense {
	m := mat.NewDense(len(row), len(row), nil)
	m.Apply(func(i, j int, _ float64) float64 { return row[max(i-j, j-i)] }, m)
	return m
}

// Where no eigenvalue is negative, Hu and Loizou's estimator is Rx(Rx + μRn)⁻¹.
func TestSubspaceFilterIsThePapersEstimator(t *testing.T) {
	const order = 16
	speech, noise, noisy, x := make([]float64, order), make([]float64, order), make([]float64, order), make([]float64, order)
	for k, v := range sound.White(1, order) {
		lag := float64(k)
		speech[k], noise[k], x[k] = 3*math.Pow(0.9, lag)*math.Cos(lag), math.Pow(0.6, lag), float64(v)
		noisy[k] = speech[k] + noise[k]
	}
	var snr, sum mat.Dense
	var want mat.VecDense
	if err := snr.Solve(toeplitz(noise), toeplitz(speech)); err != nil {
		t.Fatal(err)
	}
	sum.Scale(4.2-10*math.Log10(snr.Trace()/order)/6.25, toeplitz(noise))
	sum.Add(&sum, toeplitz(speech))
	if err := want.SolveVec(&sum, mat.NewVecDense(order, x)); err != nil {
		t.Fatal(err)
	}
	want.MulVec(toeplitz(speech), &want)

	filter, got := newSubspaceFilter(order), make([]float64, order)
	filter.design(noisy, noise)
	if filter.apply(got, x); !mat.EqualApprox(mat.NewVecDense(order, got), &want, 1e-5) {
		t.Errorf("got %.4f, want %.4f", got, want.RawVector().Data)
	}
}

func TestSlicesAddUpToTheSound(t *testing.T) {
	for _, rate := range []int{8000, 22050, 48000} {
		x := sound.White(1, 2*rate/4)
		y := sound.Sound(bySlices(x, rate, 2, func([][]float32, float64, float64) {}))
		if snr := y.SNR(x); !(snr > 30) {
			t.Errorf("at %d Hz they match it to %.0f dB", rate, snr)
		}
	}
}
