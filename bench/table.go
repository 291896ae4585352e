package main

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
)

// A row is one job, done by Stillroom and by each peer that can do it. Less is better in every unit.
type row struct {
	name, unit string
	rounds     int
	ours       entrant
	peers      []entrant
}

// An entrant is one program at one job.
type entrant struct {
	name string
	// job identifies the work of a peer, which is measured once however many rows it stands in.
	job     string
	measure func() (figure, error)
}

type figure struct {
	value  float64
	peakMB float64 // of a process's memory; 0 if that was not watched
}

// rnnoise has a column of its own, since the speed targets are shares of its time.
const rnnoise = "RNNoise"

// printTable prints each row as Markdown once it is measured, and goes on past a failure.
func printTable(w io.Writer, rows []row) (failures error) {
	const layout = "| %-37s | %-4s | %9s | %-12s | %5s | %7s | %5s | %7s |\n"
	fmt.Fprintf(w, layout, "Job", "Unit", "Stillroom", "Fastest peer", "Ratio", rnnoise, "Ratio", "Peak MB")
	fmt.Fprintln(w, "|---|---|--:|---|--:|--:|--:|--:|")
	known := map[string]figure{}
	for _, r := range rows {
		ours, peers, err := r.race(known)
		if err != nil {
			failures = errors.Join(failures, fmt.Errorf("%s: %w", r.name, err))
			continue
		}
		var fastestName string
		var fastest, reference float64
		for i, peer := range r.peers {
			if i == 0 || peers[i] < fastest {
				fastestName, fastest = peer.name+" ", peers[i]
			}
			if peer.name == rnnoise {
				reference = peers[i]
			}
		}
		fmt.Fprintf(w, layout, r.name, r.unit, rounded(ours.value), fastestName+rounded(fastest), ratio(ours.value, fastest),
			rounded(reference), ratio(ours.value, reference), rounded(ours.peakMB))
	}
	return failures
}

// race takes the entrants in turn, and keeps the best round of each. It adds the peers to known.
func (r row) race(known map[string]figure) (ours figure, peers []float64, err error) {
	entrants := slices.DeleteFunc(slices.Clone(r.peers), func(e entrant) bool {
		_, done := known[e.name+e.job]
		return done
	})
	entrants = append(entrants, r.ours)
	best := make([]figure, len(entrants))
	for round := range r.rounds {
		for i, e := range entrants {
			f, err := e.measure()
			if err != nil {
				return ours, nil, fmt.Errorf("%s: %w", e.name, err)
			}
			if round == 0 || f.value < best[i].value {
				best[i] = f
			}
		}
	}
	for i, e := range entrants[:len(entrants)-1] {
		known[e.name+e.job] = best[i]
	}
	for _, e := range r.peers {
		peers = append(peers, known[e.name+e.job].value)
	}
	return best[len(best)-1], peers, nil
}

// rounded gives three significant digits, and nothing for 0.
func rounded(v float64) string {
	if v == 0 {
		return ""
	}
	return strconv.FormatFloat(v, 'f', max(0, 2-int(math.Floor(math.Log10(math.Abs(v))))), 64)
}

func ratio(ours, peer float64) string {
	if peer == 0 {
		return ""
	}
	return fmt.Sprintf("%.2f", ours/peer)
}
