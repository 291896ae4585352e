package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// console is standard error: warnings, failures and, on a terminal, a progress bar.
// It is safe for concurrent use.
type console struct {
	mutex sync.Mutex
	bar   *progressbar.ProgressBar
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func (c *console) warn(name string, warnings ...string) {
	for _, warning := range warnings {
		c.print("warning: " + name + ": " + warning)
	}
}

func (c *console) fail(err error) { c.print(err.Error()) }

func (c *console) print(line string) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.bar != nil {
		_ = c.bar.Clear()
	}
	fmt.Fprintln(os.Stderr, "stillroom:", printable(line))
}

// printable spells out control characters, so that a file's name or tags cannot drive the terminal.
func printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// showProgress shows a bar that is full after so much work, or a spinner if
// that is 0, until the returned function is called.
func (c *console) showProgress(work int64) (hide func()) {
	if !isTerminal(os.Stderr) {
		return func() {}
	}
	if work == 0 {
		work = -1
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.bar = progressbar.NewOptions64(work, progressbar.OptionSetWriter(os.Stderr),
		progressbar.OptionSetDescription("Cleaning"), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
	return func() { _ = c.bar.Finish() }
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
		_ = c.bar.Add64(done - s.shown)
	}
	s.shown = done
}
