package main

import (
	"fmt"
	"regexp"
	"strings"
	"time"
)

// timeRange is a stretch of a recording; from is before to.
type timeRange struct{ from, to time.Duration }

func (r timeRange) String() string { return r.from.String() + ":" + r.to.String() }

// UnmarshalText reads FROM:TO, or FROM-TO where the times may have colons. An empty FROM is 0.
func (r *timeRange) UnmarshalText(text []byte) error {
	separator := ":"
	if strings.Contains(string(text), "-") {
		separator = "-"
	}
	first, second, _ := strings.Cut(string(text), separator)
	if first == "" && separator == ":" {
		first = "0"
	}
	from, fromOK := parseTime(first)
	to, toOK := parseTime(second)
	switch {
	case !fromOK || !toOK || separator == ":" && strings.Contains(second, ":"):
		return fmt.Errorf("%q is not a range of time; write it like 0:5, 1.5:4, 1m10s:1m15s or 1:10-1:15", text)
	case to <= from:
		return fmt.Errorf("%q must end after it starts, but runs from %v to %v", text, from, to)
	}
	*r = timeRange{from, to}
	return nil
}

// parseTime reads 70, 1,5, 1m10s, 1m10, 500ms, 1:10 and 0:01:10.5.
func parseTime(text string) (time.Duration, bool) {
	clockTime := regexp.MustCompile(`^(?:(\d+):)?(\d+):([0-5]?\d(?:\.\d*)?)$`)
	bareSeconds := regexp.MustCompile(`^(.*m)?[\d.]+$`)
	text = strings.NewReplacer(",", ".", "min", "m", "sec", "s").Replace(strings.ToLower(strings.TrimSpace(text)))
	if clock := clockTime.FindStringSubmatch(text); clock != nil {
		text = "0" + clock[1] + "h" + clock[2] + "m" + clock[3]
	}
	if bareSeconds.MatchString(text) {
		text += "s"
	}
	t, err := time.ParseDuration(text)
	return t, err == nil && t >= 0
}
