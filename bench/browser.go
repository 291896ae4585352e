package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"net/http"
	"net/http/httptest"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

//go:embed page.js
var pageScript string

// browser runs the functions of page.js. It starts when it is first needed.
type browser struct {
	peers, files string // the folders that it serves beside dist/
	talk         string // the recording to learn a voice from
	// other opens a browser other than Chromium, if it is set.
	other  func(url string) (*harness.Page, error)
	server *httptest.Server
	page   *harness.Page
}

func (b *browser) open() (err error) {
	if b.page != nil {
		return nil
	}
	site := harness.Site()
	site.Handle("/page.js", harness.Text("text/javascript", pageScript))
	site.Handle("/peers/", http.StripPrefix("/peers", http.FileServer(http.Dir(b.peers))))
	site.Handle("/files/", http.StripPrefix("/files", http.FileServer(http.Dir(b.files))))
	site.HandleFunc("/talk.wav", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, b.talk) })
	b.server = httptest.NewServer(site)
	if b.other != nil {
		b.page, err = b.other(b.server.URL + "/blank")
	} else {
		b.page, err = harness.Open(b.server.URL+"/blank", harness.Options{Timeout: time.Hour})
	}
	if err != nil {
		b.server.Close()
	}
	return err
}

func (b *browser) close() {
	if b.page != nil {
		b.page.Close()
		b.server.Close()
		b.page = nil
	}
}

// call returns the milliseconds that a function of page.js measures.
func (b *browser) call(function string, args ...any) (float64, error) {
	if err := b.open(); err != nil {
		return 0, err
	}
	return harness.Eval[float64](b.page, `async (name, args) => (await import('/page.js'))[name](...args)`, function, args)
}

// traceQuanta returns the CPU milliseconds of each call to a worklet's process() during an
// action in a new browser. They come from Chromium's trace, since a worklet has no clock.
func (b *browser) traceQuanta(action func() error) (quanta []float64, err error) {
	b.close()
	if err := b.open(); err != nil {
		return nil, err
	}
	defer b.close()
	ctx := b.page.Ctx
	config := &tracing.TraceConfig{IncludedCategories: []string{"disabled-by-default-audio-worklet"}, ExcludedCategories: []string{"*"}}
	if _, err := chromedp.Call(ctx, tracing.Start, tracing.StartParams{TraceConfig: config}); err != nil {
		return nil, err
	}
	complete := make(chan struct{})
	err = chromedp.Listen(ctx, func(event any) {
		switch event := event.(type) {
		case *tracing.EventDataCollected:
			for _, raw := range event.Value {
				var slice struct {
					Name         string
					Microseconds float64 `json:"tdur"`
				}
				if json.Unmarshal(raw, &slice) == nil && slice.Name == "AudioWorkletProcessor::Process" {
					quanta = append(quanta, slice.Microseconds/1000)
				}
			}
		case *tracing.EventTracingComplete:
			close(complete)
		}
	})
	if err = errors.Join(err, action()); err != nil {
		return nil, err
	}
	if _, err := chromedp.Call(ctx, tracing.End, cdp.Empty{}); err != nil {
		return nil, err
	}
	select {
	case <-complete:
		return quanta, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
