package main

import (
	"fmt"

	"github.com/chromedp/chromedp"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// siteRow times the demo page from the choice of a file until it is cleaned and drawn.
// The peer is given the file already decoded, and draws nothing.
func (l *lab) siteRow() row {
	c := basic.lasting(10 * 60)
	return webRow(fmt.Sprint("demo page: a file, ", c), "ms/s", 1, engines[0], []string{rnnoise}, "site", func(denoiser string) (ms float64, err error) {
		if denoiser == rnnoise {
			ms, err = l.play("denoiseBuffer", denoiser, c)
		} else {
			ms, err = l.cleanOnSite(c)
		}
		return ms / float64(c.seconds), err
	})
}

func (l *lab) cleanOnSite(c clip) (ms float64, err error) {
	path, err := l.file(c)
	if err != nil {
		return 0, err
	}
	if err := l.browser.open(); err != nil {
		return 0, err
	}
	defer l.browser.close()
	page, cleaned := l.browser.page, chromedp.WaitEnabled(chromedp.CSS("#download"))
	if err := chromedp.Do(page.Ctx, chromedp.Navigate(l.browser.server.URL), cleaned); err != nil {
		return 0, err
	}
	if _, err := harness.Eval[any](page, `() => addEventListener('change', ({ timeStamp }) => {
		globalThis.took = new Promise((done) => {
			const button = document.querySelector('#download');
			new MutationObserver(() => button.disabled || done(performance.now() - timeStamp)).observe(button, { attributes: true });
		});
	}, { capture: true })`); err != nil {
		return 0, err
	}
	if err := chromedp.Do(page.Ctx, chromedp.SetUploadFiles(chromedp.CSS("#file"), []string{path})); err != nil {
		return 0, err
	}
	return harness.Eval[float64](page, `() => took`)
}
