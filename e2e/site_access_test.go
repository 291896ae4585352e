package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/stillroom-audio/stillroom/e2e/harness"
)

// audit runs axe-core on a phone in the dark theme, and on a desktop in the light one.
func (v visitor) audit(state string) {
	v.Helper()
	for _, screen := range []struct {
		width int64
		theme string
	}{{320, "dark"}, {1280, "light"}} {
		v.do(chromedp.EmulateViewport(screen.width, 1000))
		v.check(chromedp.Call(v.page.Ctx, emulation.SetEmulatedMedia,
			emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: screen.theme}}}))
		for _, fault := range harness.Must[[]string](v, v.page, `async () => {
			const { violations } = await axe.run({ resultTypes: ['violations'], preload: false });
			const { scrollWidth, clientWidth } = document.documentElement;
			return violations
				.map(({ impact, id, nodes }) => [impact, id, nodes.map(({ target }) => target)].join(' '))
				.concat(scrollWidth > clientWidth ? ['the page scrolls sideways'] : []);
		}`) {
			v.Errorf("%s, %+v: %s", state, screen, fault)
		}
	}
}

func TestSiteIsAccessible(t *testing.T) {
	t.Parallel()
	v := visitSite(t, noisyMicrophone(t))
	v.check(chromedp.Run(v.page.Ctx, chromedp.Evaluate[any](readFile(t, "node_modules", "axe-core", "axe.min.js"))))
	v.audit("examples")

	// By keyboard alone: play, move to the microphone, and turn it on.
	v.do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	v.until(`$('#play').innerText === 'Pause'`)
	v.do(chromedp.KeyEvent(kb.Tab + kb.ArrowRight + kb.Tab + kb.Enter))
	v.until(`!$('#microphone-steps').disabled`)
	v.audit("microphone")

	v.choose("#file", v.write("notes.txt", []byte("text")))
	v.until(`$('#notice-text').innerText.includes('not audio')`)
	v.audit("a refused file")
}
