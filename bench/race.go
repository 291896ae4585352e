package main

import (
	"encoding/json"
	"io"

	"github.com/stillroom-audio/stillroom/dsp"
)

// printRace prints as JSON what eval/table.py needs: each worklet's milliseconds for
// each second of the basic clip, and our latency in samples.
func (l *lab) printRace(w io.Writer) error {
	r := webRow("race", "ms/s", basic.rounds(), engines[0], []string{speex, rnnoise, "GTCRN"}, "", func(denoiser string) (float64, error) {
		ms, err := l.play("worklet", denoiser, basic)
		return ms / float64(basic.seconds), err
	})
	ours, peers, err := r.race(map[string]figure{})
	if err != nil {
		return err
	}
	cpu := map[string]float64{"Stillroom": ours.value}
	for i, peer := range r.peers {
		cpu[peer.name] = peers[i]
	}
	d, err := dsp.New(dsp.Config{SampleRate: basic.rate})
	if err != nil {
		return err
	}
	return json.NewEncoder(w).Encode(map[string]any{"cpu": cpu, "latency": d.Latency()})
}
