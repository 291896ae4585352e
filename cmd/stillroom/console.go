package main

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/term"
)

// console is standard error: warnings, failures and, on a terminal, a progress bar.
// It is safe for concurrent use.
type console struct {
	mutex sync.Mutex
	bar   *progressBar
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
	c.bar.clear()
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
