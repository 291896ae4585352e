package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
	"unicode"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/stillroom-audio/stillroom/internal/staged"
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

func (c *console) advance(work int64) {
	if c.bar != nil {
		c.mutex.Lock()
		defer c.mutex.Unlock()
		_ = c.bar.Add64(work)
	}
}

func inputName(path string) string {
	if path == staged.Standard {
		return "standard input"
	}
	return path
}

func outputName(path string) string {
	if path == staged.Standard {
		return "standard output"
	}
	return path
}

// readError names the input that an error is about. It passes nil through.
func readError(path string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		err = errors.New("there is no such file or folder")
	}
	return fmt.Errorf("%s: %w", inputName(path), withoutPath(err))
}

// writeError names the output that an error is about, and says what to do. It passes nil through.
func writeError(path string, err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrExist):
		err = errors.New("it already exists; add --force to replace it")
	case errors.Is(err, fs.ErrNotExist):
		err = errors.New("its folder does not exist; create it first")
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		err = fmt.Errorf("%w; free some space, or write to another disk", withoutPath(err))
	}
	return fmt.Errorf("cannot write %s: %w", outputName(path), withoutPath(err))
}

// withoutPath drops a system error's path, which may be that of a temporary file.
func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
