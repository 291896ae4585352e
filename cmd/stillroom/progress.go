package main

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// progressBar is one line of a terminal. The usual library for it links net/http, which slows every start.
type progressBar struct {
	work, done     int64 // work is 0 if it is not known
	started, drawn time.Time
	width          int // of what is on the line
}

func (b *progressBar) add(work int64) {
	const cells = 24
	b.done += work
	now := time.Now()
	if now.Sub(b.drawn) < 100*time.Millisecond {
		return
	}
	spent := now.Sub(b.started)
	line := fmt.Sprintf("Cleaning for %v", spent.Round(time.Second))
	if share := min(float64(b.done)/float64(b.work), 1); b.work > 0 && b.done > 0 {
		left := time.Duration(float64(spent) * (1/share - 1)).Round(time.Second)
		line = fmt.Sprintf("Cleaning %3.0f%% [%-*s] %v left", 100*share, cells, strings.Repeat("#", int(share*cells)), left)
	}
	fmt.Fprintf(os.Stderr, "\r%-*s", b.width, line)
	b.drawn, b.width = now, max(b.width, len(line))
}

// clear empties the line, if there is a bar.
func (b *progressBar) clear() {
	if b != nil {
		fmt.Fprintf(os.Stderr, "\r%*s\r", b.width, "")
	}
}

// showProgress shows a bar that is full after so much work, or the time spent if
// that is 0, until the returned function is called.
func (c *console) showProgress(work int64) (hide func()) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if isTerminal(os.Stderr) {
		c.bar = &progressBar{work: work, started: time.Now()}
	}
	return c.bar.clear
}

// share is one job's part of the progress bar.
type share struct {
	console     *console
	size, shown int64
}

// reach shows that the job has come so far, from 0 to 1.
func (s *share) reach(fraction float64) {
	c, done := s.console, int64(fraction*float64(s.size))
	if c.bar != nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		c.bar.add(done - s.shown)
	}
	s.shown = done
}
