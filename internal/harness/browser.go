// Package harness drives the built product in browsers, for the tests and the benchmarks.
// It does not build: run ./build.sh first.
package harness

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/chromedp"
)

// Options say how to start Chromium.
type Options struct {
	// Microphone is a 16-bit WAV file that the fake microphone plays in a loop.
	Microphone string
	// Flags are added to Chromium's command line. The value false removes a default flag.
	Flags map[string]any
	// Timeout bounds the browser's life. The default is five minutes.
	Timeout time.Duration
}

// A Page is a browser with one tab.
type Page struct {
	// Ctx runs chromedp actions in the tab, if it is Chromium's.
	Ctx context.Context
	// Close ends the browser.
	Close func()

	evaluate func(promise string) (string, error)

	mu      sync.Mutex
	console []chromedp.ConsoleMessage
}

// Open starts Chromium ($CHROMIUM, or the one on the path) and loads url. Pages get a fake
// microphone and camera without a prompt, and may play sound without a gesture.
func Open(url string, options Options) (*Page, error) {
	flags := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.DisableGPU,
		chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("use-fake-device-for-media-stream", true),
		chromedp.Flag("use-fake-ui-for-media-stream", true),
		chromedp.Flag("allow-loopback-in-peer-connection", true),
		chromedp.Flag("autoplay-policy", "no-user-gesture-required"),
	)
	if path := os.Getenv("CHROMIUM"); path != "" {
		flags = append(flags, chromedp.ExecPath(path))
	}
	if options.Microphone != "" {
		flags = append(flags, chromedp.Flag("use-file-for-fake-audio-capture", options.Microphone))
	}
	for name, value := range options.Flags {
		flags = append(flags, chromedp.Flag(name, value))
	}
	if options.Timeout == 0 {
		options.Timeout = 5 * time.Minute
	}

	ctx, stopClock := context.WithTimeout(context.Background(), options.Timeout)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, flags...)
	ctx, closeTab := chromedp.NewContext(ctx)
	page := &Page{Ctx: ctx, Close: func() { closeTab(); stopBrowser(); stopClock() }}
	page.evaluate = func(promise string) (string, error) {
		return chromedp.Run(ctx, chromedp.Evaluate[string](promise, chromedp.EvalAwaitPromise))
	}
	messages := chromedp.Console(ctx)
	go func() {
		for message, err := range messages {
			if err != nil {
				return
			}
			page.mu.Lock()
			page.console = append(page.console, message)
			page.mu.Unlock()
		}
	}()
	if err := chromedp.Do(ctx, chromedp.Navigate(url)); err != nil {
		page.Close()
		return nil, fmt.Errorf("opening %s: %w", url, err)
	}
	return page, nil
}

// Console returns what the page has logged or thrown so far.
func (p *Page) Console() []chromedp.ConsoleMessage {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.Clone(p.console)
}
