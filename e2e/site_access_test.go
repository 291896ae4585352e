package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/stillroom-audio/stillroom/internal/harness"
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

func (v visitor) setMicrophonePermission(setting browser.PermissionSetting) {
	v.Helper()
	v.check(chromedp.CallBrowser(v.page.Ctx, browser.SetPermission,
		browser.SetPermissionParams{Permission: &browser.PermissionDescriptor{Name: "microphone"}, Setting: setting}))
}

func TestSiteByKeyboardAndScreenReader(t *testing.T) {
	t.Parallel()
	site := visitSite(t, harness.Options{Flags: map[string]any{"use-fake-ui-for-media-stream": false}})
	site.check(chromedp.Run(site.page.Ctx, chromedp.Evaluate[any](readFile(t, "node_modules", "axe-core", "axe.min.js"))))

	t.Run("the first key plays an example", func(t *testing.T) {
		v := site.in(t)
		v.audit("examples")
		v.do(chromedp.KeyEvent(kb.Tab + kb.Enter))
		v.until(`$('#play').innerText === 'Pause'`)
	})

	t.Run("a refused or missing microphone gets advice", func(t *testing.T) {
		v := site.in(t)
		v.setMicrophonePermission("denied")
		v.do(chromedp.KeyEvent(kb.Tab + kb.ArrowRight + kb.Tab + kb.Enter))
		v.awaitNotice("blocked", "Allow it")

		// Chromium's fake devices always include a microphone.
		v.run(`navigator.mediaDevices.getUserMedia = () => Promise.reject(new DOMException('', 'NotFoundError'))`)
		v.do(chromedp.KeyEvent(kb.Enter))
		v.awaitNotice("No microphone", "Plug one in")
		v.run(`delete navigator.mediaDevices.getUserMedia`)

		v.setMicrophonePermission("granted")
		v.do(chromedp.KeyEvent(kb.Enter))
		v.until(`!$('#microphone-steps').disabled`)
		v.audit("microphone")
	})

	t.Run("a file's outcome is announced", func(t *testing.T) {
		v := site.in(t)
		v.openFile(sceneFile(t))
		v.until(`$('[role=status]').textContent.startsWith('Cleaned')`)
		v.choose("#file", v.write("notes.txt", []byte("text")))
		v.until(`$('[aria-live]').innerText.includes('not audio')`)
		v.audit("a file, and a refused one")
	})
}
