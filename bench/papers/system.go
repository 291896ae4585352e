package main

import (
	"errors"
	"runtime"
	"slices"
	"sync"

	"github.com/stillroom-audio/stillroom/dsp"
)

// A system is one line of a figure.
type system struct {
	name  string
	clean dsp.Clip
}

var unchanged = system{"noisy", func(x []float32, _, _ int, _ *dsp.Profile) ([]float32, error) { return x, nil }}

func streaming(name string, e dsp.Engine, tau float64) system {
	return system{name, func(x []float32, sampleRate, channels int, p *dsp.Profile) ([]float32, error) {
		d, err := dsp.New(dsp.Config{SampleRate: sampleRate, Channels: channels, Engine: e, Profile: p})
		if err != nil {
			return nil, err
		}
		d.SetTau(tau)
		late := d.Latency() * channels
		y := slices.Concat(x, make([]float32, late))
		d.Process(y, y)
		return y[late:], nil
	}}
}

// run returns what follows the lead, cleaned. As in the papers, the lead is for
// training, so the system hears only its last second.
func (s system) run(m *mixture) ([]float32, error) {
	y, err := s.clean(m.noisy[m.lead-rate:], rate, 1, m.profile)
	if err != nil {
		return nil, err
	}
	return y[rate:], nil
}

// parallel visits the mixtures on every core.
func parallel(mixtures []mixture, visit func(int, *mixture) error) error {
	var group sync.WaitGroup
	errs, workers := make([]error, len(mixtures)), runtime.GOMAXPROCS(0)
	for first := range workers {
		group.Go(func() {
			for i := first; i < len(mixtures); i += workers {
				errs[i] = visit(i, &mixtures[i])
			}
		})
	}
	group.Wait()
	return errors.Join(errs...)
}
