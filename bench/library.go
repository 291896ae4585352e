package main

import (
	"fmt"
	"math"
	"runtime"
	"syscall"
	"time"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/dsp/live"
	"github.com/stillroom-audio/stillroom/dsp/plca"
	"github.com/stillroom-audio/stillroom/dsp/rnr"
	"github.com/stillroom-audio/stillroom/internal/audiofile"
)

var constructors = map[string]dsp.Engine{"live": live.New, "plca": plca.New, "rnr": rnr.New}

func cpuTime() time.Duration {
	var u syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &u) // fails only for bad arguments
	return time.Duration(u.Utime.Nano() + u.Stime.Nano())
}

// samples returns a clip's period.
func (l *lab) samples(c clip) ([]float32, error) {
	path, err := l.file(c.period())
	if err != nil {
		return nil, err
	}
	reader, err := audiofile.Open(path)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	return reader.ReadUpTo(reader.Frames)
}

// inProcess measures the CPU time of a function on a clip's period, in milliseconds divided by per.
func (l *lab) inProcess(c clip, per int, work func(samples []float32) error) entrant {
	return entrant{name: "Stillroom", measure: func() (f figure, err error) {
		samples, err := l.samples(c)
		if err != nil {
			return f, err
		}
		runtime.GC()
		start := cpuTime()
		err = work(samples)
		return figure{value: milliseconds(cpuTime()-start) / float64(per)}, err
	}}
}

// libraryRow times New and Process.
func (l *lab) libraryRow(name string, c clip) row {
	ours := l.inProcess(c, c.seconds, func(samples []float32) error {
		d, err := dsp.New(dsp.Config{SampleRate: c.rate, Engine: constructors[name]})
		if err != nil {
			return err
		}
		cleaned := make([]float32, c.rate)
		for second := range c.seconds {
			d.Process(cleaned, samples[second%basic.seconds*c.rate:][:c.rate])
		}
		return nil
	})
	return row{fmt.Sprintf("Go: %s, %v", name, c), "ms/s", c.rounds(), ours, l.nativePeers(c)}
}

// int16Row includes the making of its 16-bit samples, which is a small part.
func (l *lab) int16Row(c clip) row {
	ours := l.inProcess(c, c.seconds, func(samples []float32) error {
		d, err := dsp.New(dsp.Config{SampleRate: c.rate})
		if err != nil {
			return err
		}
		integers := make([]int16, len(samples))
		for i, v := range samples {
			integers[i] = int16(v * math.MaxInt16)
		}
		d.ProcessInt16(integers, integers)
		return nil
	})
	return row{fmt.Sprint("Go: int16, ", c), "ms/s", c.rounds(), ours, l.nativePeers(c)}
}

// channelsRow adds a second channel, which is the first at half its level and shift samples
// on. Its figure is to be set beside the mono one, so it has no peer.
func (l *lab) channelsRow(label string, c clip, shift int) row {
	ours := l.inProcess(c, c.seconds, func(samples []float32) error {
		d, err := dsp.New(dsp.Config{SampleRate: c.rate, Channels: 2})
		if err != nil {
			return err
		}
		both := make([]float32, 0, 2*len(samples))
		for i, v := range samples {
			both = append(both, v, samples[(i+shift)%len(samples)]/2)
		}
		d.Process(both, both)
		return nil
	})
	return row{fmt.Sprintf("Go: %s, %v", label, c), "ms/s", c.rounds(), ours, nil}
}

func (l *lab) libraryLearnRow() row {
	ours := l.inProcess(lead, 1, func(samples []float32) error {
		_, err := dsp.Learn(samples, lead.rate, 1)
		return err
	})
	return row{fmt.Sprint("Go: learn, ", lead), "ms", lead.rounds(), ours, []entrant{l.timed(noiseprof, lead, 1)}}
}
