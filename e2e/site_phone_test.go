package e2e

import (
	"regexp"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// olderSafari takes away what Safari 16.4 lacks, and adds the iPhone's audio session.
const olderSafari = `
	delete CanvasRenderingContext2D.prototype.reset;
	delete AbortSignal.any;
	delete Promise.withResolvers;
	delete Object.groupBy;
	delete URL.canParse;
	navigator.audioSession = { type: 'auto' };
	const { getUserMedia } = MediaDevices.prototype;
	MediaDevices.prototype.getUserMedia = function (asked) {
		if (navigator.audioSession.type === 'playback') return Promise.reject(new DOMException('', 'InvalidStateError'));
		return getUserMedia.call(this, asked);
	};`

func TestSiteOnAPhone(t *testing.T) {
	t.Parallel()
	site := visitSite(t, harness.Options{Microphone: harness.Microphone(t, harness.Noise(rate, 7), rate)})
	site.before(olderSafari)
	site.do(chromedp.EmulateViewport(375, 667), chromedp.Reload())
	site.awaitCleaned()

	t.Run("the style is written for Safari 16.4", func(t *testing.T) {
		style := readFile(t, "dist", "site.css")
		if newer := regexp.MustCompile(`light-dark\(|&|[^-]user-select`).FindString(regexp.MustCompile(`-webkit-user-select.*\n.*`).ReplaceAllString(style, "")); newer != "" {
			t.Errorf("site.css has %q", newer)
		}
	})

	t.Run("an example is drawn, and sounds through the silent switch", func(t *testing.T) {
		v := site.in(t)
		v.click("#tour")
		v.until(`$('#play').innerText === 'Pause'`)
		v.want(`navigator.audioSession.type === 'playback' && lightness('#before') > 40 && $('#notice').hidden`)
	})

	t.Run("nothing covers the microphone's controls", func(t *testing.T) {
		v := site.in(t)
		v.click("microphone")
		v.click("#microphone")
		v.click("#capture")
		v.want(`$('#capture').innerText.startsWith('Stay quiet') && inSight('#capture')`)
		v.until(`$('#notice').innerText.includes('Learned')`)
		v.run(`$('#record').scrollIntoView(false), scrollBy(0, 2)`)
		v.want(`inSight('#monitor') && inSight('#record')`)
	})

	t.Run("a file's progress and its download are in sight", func(t *testing.T) {
		v := site.in(t)
		v.click("file")
		v.want(`navigator.audioSession.type === 'playback'`)
		v.run(`scrollTo(0, 0), holdUp(Blob.prototype, 'arrayBuffer')`)
		v.choose("#file", sceneFile(t))
		v.until(`$('#job').checkVisibility()`)
		v.want(`inSight('#job-progress') && inSight('#cancel')`)
		v.run(`release()`)
		v.awaitCleaned()
		v.want(`inSight('#download') && inSight('#play')`)
	})
}
