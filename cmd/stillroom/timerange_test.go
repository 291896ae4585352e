package main

import (
	"strings"
	"testing"
	"time"
)

var timeRanges = map[string][2]float64{
	"0:5": {0, 5}, "1.5:4": {1.5, 4}, "1m10s:1m15s": {70, 75}, "1m10:1m15": {70, 75}, ":5": {0, 5},
	"1,5:4": {1.5, 4}, "500ms:2S": {0.5, 2}, "1:10-1:15": {70, 75}, "0:59:58.5 - 1:00:02": {3598.5, 3602},
	"2-7": {2, 7}, "1h:1h5s": {3600, 3605}, "1min:90sec": {60, 90}, ".5:3.": {0.5, 3},
}

func TestTimeRangesAsPeopleTypeThem(t *testing.T) {
	for text, want := range timeRanges {
		var r timeRange
		if err := r.UnmarshalText([]byte(text)); err != nil || [2]float64{r.from.Seconds(), r.to.Seconds()} != want {
			t.Errorf("%q: %v, %v; want %v", text, r, err, want)
		}
	}
	for cause, texts := range map[string][]string{
		"write it like":       {"", "5", "5:", "a:b", "-1:5", "1:10:1:15", "0:1:10", "1:70-2:00", "NaN:Inf", "0:1e9", "0:99999999999999999999", "1h5:1h6"},
		"end after it starts": {"5:5", "5:2", "1m:10"},
	} {
		for _, text := range texts {
			if err := new(timeRange).UnmarshalText([]byte(text)); err == nil || !strings.Contains(err.Error(), cause) {
				t.Errorf("%q: %v, want %q", text, err, cause)
			}
		}
	}
}

func FuzzTimeRange(f *testing.F) {
	for text := range timeRanges {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var r, again timeRange
		if r.UnmarshalText([]byte(text)) != nil {
			return
		}
		if r.from < time.Duration(0) || r.to <= r.from {
			t.Fatalf("%q gave %v", text, r)
		}
		if err := again.UnmarshalText([]byte(r.String())); err != nil || again != r {
			t.Fatalf("%q gave %v, which reads back as %v, %v", text, r, again, err)
		}
	})
}
