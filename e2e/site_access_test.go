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
		v.want(`document.activeElement === $('#microphone')`)
	})

	t.Run("another microphone can be chosen when the first will not open", func(t *testing.T) {
		v := site.in(t)
		v.setMicrophonePermission("granted")
		v.run(`navigator.mediaDevices.getUserMedia = function (asked) {
			if (!asked.audio.deviceId) return Promise.reject(new DOMException('', 'NotReadableError'));
			return MediaDevices.prototype.getUserMedia.call(this, asked).then((stream) => (globalThis.opened = stream));
		}`)
		v.do(chromedp.KeyEvent(kb.Enter))
		v.until(`$('#notice').innerText.includes('would not start') && $('#device').checkVisibility()`)
		v.run(`set('#device', $('#device').options[1].value), holdUp(navigator.mediaDevices, 'getUserMedia')`)
		v.do(chromedp.KeyEvent(kb.Enter))
		v.want(`$('#waiting').innerText.includes('allow it') && $('#notice').hidden`)
		v.run(`release()`)
		v.until(`$('#capture').matches(':enabled') && !$('#waiting').innerText`)
		v.audit("microphone")
	})

	t.Run("a capture keeps the focus, and its advice is about the microphone", func(t *testing.T) {
		v := site.in(t)
		v.run(`opened.getTracks()[0].enabled = false`)
		v.clickTimes("#capture", 2)
		v.until(`$('#notice').innerText.includes('not muted')`)
		v.want(`!$('#notice').innerText.includes('stretch') && document.activeElement === $('#capture')`)
	})

	t.Run("a microphone that ends is explained", func(t *testing.T) {
		v := site.in(t)
		v.run(`opened.getTracks()[0].dispatchEvent(new Event('ended'))`)
		v.awaitNotice("disconnected")
		v.click("#microphone")
		v.until(`!$('#microphone-steps').disabled`)
		v.setMicrophonePermission("denied")
		v.run(`opened.getTracks()[0].dispatchEvent(new Event('ended'))`)
		v.awaitNotice("blocked")
	})

	t.Run("a file's outcome is announced", func(t *testing.T) {
		v := site.in(t)
		v.openFile(sceneFile(t))
		v.until(`$('#outcome[role=status]').textContent.startsWith('Cleaned')`)
		v.choose("#file", v.write("notes.txt", []byte("text")))
		v.until(`$('#spoken[aria-live]').innerText.includes('not audio')`)
		v.audit("a file, and a refused one")

		v.openFile(sceneFile(t))
		v.want(`$('#notice').hidden`)
		v.typeStretch("0", "2")
		v.until(`!$('#room-form').hidden`)
		v.saveAs("room", "Office")
		v.click("#room-delete")
		v.click("keep")
		v.typeStretch("3", "4")
		v.audit("a deleted room, and a stretch left untouched")
	})
}
