package e2e

import (
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

func TestSiteExamples(t *testing.T) {
	t.Parallel()
	site := visitSite(t, harness.Options{Flags: map[string]any{"autoplay-policy": "document-user-activation-required"}})

	t.Run("the first click plays the original, then the cleaned sound", func(t *testing.T) {
		v := site.in(t)
		v.run(`globalThis.tour = { heard: listen(0.3, () => until(() => $('#play').innerText === 'Pause')) }`)
		v.click("#tour")
		v.wantDelayed(t, "the tour's start", harness.Must[heard](t, v.page, `() => tour.heard`))
		v.until(`$('[value=cleaned]').checked`)
		v.click("#play")
		v.until(`context.state === 'suspended'`)
	})

	t.Run("one click plays each example, cleaned and drawn", func(t *testing.T) {
		v := site.in(t)
		for _, example := range []string{"typing", "babble", "music", "fan"} {
			v.wantExampleCleaned(example)
			v.awaitCleaned()
			v.until(`lightness('#after', 0.05, 0.2) < lightness('#before', 0.05, 0.2) - 20`)
		}
	})

	t.Run("the meters and the bases follow the voice", func(t *testing.T) {
		v := site.in(t)
		v.until(`$('#speech').innerText === 'Speech' && $('#output-level').value > -40`)
		v.run(`globalThis.earlier = lightness('#speech-bases')`)
		v.until(`lightness('#noise-bases') > 20 && earlier > 20 && lightness('#speech-bases') !== earlier`)
		v.until(`/^Takes \d+\.\d% of one core/.test($('#load').innerText)`)
		v.run(`set('#seek', 0)`)
		v.until(`$('#speech').innerText === 'No speech' && $('#output-level').value < $('#input-level').value - 8`)
	})

	t.Run("the original is heard while its button is held", func(t *testing.T) {
		v := site.in(t)
		v.do(chromedp.Focus(chromedp.CSS("#hold")))
		space := func(kind input.DispatchKeyEventType) {
			v.check(chromedp.Call(v.page.Ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: " "}))
		}
		space("keyDown")
		v.wantDelayed(t, "held", v.listen(0.3))
		space("keyUp")
		if fall := v.listenFrom(0.5, 0.3).fall(); fall < 8 {
			t.Errorf("released: the noise falls by only %.1f dB", fall)
		}
	})

	// With nothing turned down, any misalignment would show in Removed.
	t.Run("the three mixes are aligned with every engine", func(t *testing.T) {
		v := site.in(t)
		v.run(`set('#limit', 0)`)
		for _, engine := range []string{"plca", "rnr", "live"} {
			v.run(`useEngine('` + engine + `')`)
			for _, mix := range []string{"original", "cleaned"} {
				v.click(mix)
				v.wantDelayed(t, engine+" "+mix, v.listen(0.2))
			}
			v.click("removed")
			if fall := v.listen(0.2).fall(); fall < 40 {
				t.Errorf("%s: Removed is only %.1f dB down with a limit of 0", engine, fall)
			}
		}
	})

	t.Run("every engine moves the noise to Removed", func(t *testing.T) {
		v := site.in(t)
		v.run(`set('#limit', 100)`)
		pictures := map[float64]bool{}
		for _, engine := range []string{"plca", "rnr", "live"} {
			v.run(`useEngine('` + engine + `')`)
			v.click("removed")
			removed := v.listenFrom(0.5, 0.3).fall()
			v.click("cleaned")
			if cleaned := v.listenFrom(0.5, 0.3).fall(); !(cleaned > 6 && removed < 4) {
				t.Errorf("%s: the noise is %.1f dB down in Cleaned, and %.1f dB in Removed", engine, cleaned, removed)
			}
			v.awaitCleaned()
			pictures[harness.Must[float64](t, v.page, `() => lightness('#after')`)] = true
		}
		if len(pictures) != 3 {
			t.Errorf("three engines gave %d different results", len(pictures))
		}
	})
}
