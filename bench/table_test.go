package main

import (
	"errors"
	"strings"
	"testing"
)

func TestTableKeepsBestRoundsAndGoesOnPastAFailure(t *testing.T) {
	// Each entrant has only so many figures, so a peer that is measured twice panics.
	scripted := func(name string, values ...float64) entrant {
		return entrant{name, "job", func() (f figure, err error) {
			f.value, values = values[0], values[1:]
			return f, nil
		}}
	}
	peers := []entrant{scripted(rnnoise, 8, 9), scripted(speex, 5, 4)}
	broken := entrant{name: "Stillroom", measure: func() (figure, error) { return figure{}, errors.New("no sound") }}
	var out strings.Builder
	err := printTable(&out, []row{
		{"first", "ms", 2, scripted("Stillroom", 3, 2), peers},
		{"second", "ms", 1, broken, peers},
		{"third", "ms", 1, scripted("Stillroom", 120), nil},
	})
	if err == nil || err.Error() != "second: Stillroom: no sound" {
		t.Errorf("the error is %v", err)
	}
	const want = "| first | ms | 2.00 | Speex 4.00 | 0.50 | 8.00 | 0.25 | | | third | ms | 120 | | | | | |"
	if got := strings.Join(strings.Fields(out.String()), " "); !strings.HasSuffix(got, want) {
		t.Errorf("got %s, want it to end with %s", got, want)
	}
}
