package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// hostileName would run a script if the page took it for HTML.
const hostileName = "<img src=x onerror=alert(1)>"

// A visitor uses the demo site, with testdata/site/probe.js in the page.
type visitor struct {
	testing.TB
	page      *harness.Page
	downloads string
}

// heard is what went into the page's audio graph and what came out, at the same instants.
type heard struct{ Input, Output samples }

// fall is how far the output lies under the input, in dB.
func (h heard) fall() float64 { return h.Input.Level() - h.Output.Level() }

// visitSite opens dist/ as a host would serve it.
func visitSite(t testing.TB, options harness.Options) visitor {
	t.Helper()
	return visitURL(t, harness.Serve(t, harness.Site()), options)
}

func visitURL(t testing.TB, url string, options harness.Options) visitor {
	t.Helper()
	options.Timeout = max(options.Timeout, 10*time.Minute) // a visit is a whole story, on a machine that may be busy
	v := visitor{t, nil, t.TempDir()}
	v.page = harness.Visit(t, "about:blank", options)
	v.before(readFile(t, "e2e", "testdata", "site", "probe.js"))
	v.check(chromedp.CallBrowser(v.page.Ctx, browser.SetDownloadBehavior,
		browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: v.downloads}))
	v.do(chromedp.EmulateViewport(1280, 1000))
	v.open(url)
	return v
}

// in returns the same visitor for a subtest.
func (v visitor) in(t testing.TB) visitor {
	v.TB = t
	return v
}

func (v visitor) check(_ any, err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

func (v visitor) do(steps ...chromedp.Action[chromedp.Void]) {
	v.Helper()
	harness.Do(v, v.page, steps...)
}

func (v visitor) open(url string) {
	v.Helper()
	v.do(chromedp.Navigate(url))
	v.awaitCleaned()
}

// run awaits a JavaScript expression.
func (v visitor) run(expression string) {
	v.Helper()
	harness.Must[any](v, v.page, "async () => { await ("+expression+"); }")
}

// until waits for a JavaScript condition, and ends the test if it never holds.
func (v visitor) until(condition string) {
	v.Helper()
	v.run("until(async () => " + condition + ")")
}

func (v visitor) awaitCleaned() {
	v.Helper()
	v.until(`$('#download').checkVisibility() && !$('#download').disabled && !$('#studio').inert`)
}

// awaitNotice waits until the page says all of the phrases, then dismisses it.
func (v visitor) awaitNotice(phrases ...string) {
	v.Helper()
	harness.Must[any](v, v.page, `async (phrases) => {
		await until(() => phrases.every((phrase) => $('#notice-text').innerText.includes(phrase)));
		$('#notice-close').click();
	}`, phrases)
}

// click uses the real mouse. A bare word is the value of a tab, a mix, a tool or an example.
func (v visitor) click(selector string) {
	v.Helper()
	v.clickTimes(selector, 1)
}

// clickTimes makes a single or a double click.
func (v visitor) clickTimes(selector string, times int) {
	v.Helper()
	if !strings.HasPrefix(selector, "#") {
		selector = "[value=" + selector + "]"
	}
	at := harness.Must[struct{ X, Y float64 }](v, v.page, `reach`, selector)
	for n := range times {
		v.do(chromedp.MouseClickXY(at.X, at.Y, chromedp.ClickCount(n+1)))
	}
}

// before runs a script ahead of each page that is opened from now on.
func (v visitor) before(script string) {
	v.Helper()
	v.check(chromedp.Call(v.page.Ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script}))
}

// secondTab opens the same page beside the first, and returns what awaits an expression in it.
func (v visitor) secondTab() (run func(expression string)) {
	v.Helper()
	ctx, closeTab := chromedp.NewContext(v.page.Ctx)
	v.Cleanup(closeTab)
	v.check(nil, chromedp.Do(ctx, chromedp.Navigate(harness.Must[string](v, v.page, `() => location.href`))))
	run = func(expression string) {
		v.Helper()
		v.check(chromedp.Run(ctx, chromedp.Evaluate[bool]("(async () => { "+expression+"; return true; })()", chromedp.EvalAwaitPromise)))
	}
	run(readFile(v, "e2e", "testdata", "site", "probe.js") + "await until(() => !$('#studio').inert)")
	return run
}

// want checks a JavaScript condition now.
func (v visitor) want(condition string) {
	v.Helper()
	if !harness.Must[bool](v, v.page, "async () => Boolean("+condition+")") {
		v.Errorf("false: %s; the page says %q", condition, harness.Must[string](v, v.page, `() => $('#notice-text').textContent`))
	}
}

// awaitPicked waits until the picker of rooms or of voices shows a name.
func (v visitor) awaitPicked(picker, name string) {
	v.Helper()
	harness.Must[any](v, v.page, `(picker, name) => until(() => picked(picker) === name && !$('img[src=x]'))`, picker, name)
}

// typeStretch fills in a stretch's times, and submits them.
func (v visitor) typeStretch(from, to string) {
	v.Helper()
	harness.Must[any](v, v.page, `(from, to) => (set('#from', from), set('#to', to), $('#stretch-submit').click())`, from, to)
}

// wantLikeCommand checks a download against the command line's output for a recording. The two run the
// same arithmetic on the same samples, so only the rounding of the output may differ.
func (v visitor) wantLikeCommand(t *testing.T, download, recording string, flags ...string) {
	t.Helper()
	want := filepath.Join(t.TempDir(), "want.wav")
	stillroom(t, append(append([]string{"denoise"}, flags...), recording, want)...)
	wantSame(t, filepath.Base(recording)+" "+strings.Join(flags, " "), harness.Decode(t, download, rate), harness.Decode(t, want, rate), -90)
}

func (v visitor) choose(input, path string) {
	v.Helper()
	v.do(chromedp.SetUploadFiles(chromedp.CSS(input), []string{path}))
}

// openFile chooses a recording, and waits until it is cleaned.
func (v visitor) openFile(path string) {
	v.Helper()
	v.choose("#file", path)
	harness.Must[any](v, v.page, `(name) => until(() => $('#recording-name').innerText === name)`, filepath.Base(path))
	v.awaitCleaned()
}

// listen records, after a change to the controls has settled.
func (v visitor) listen(seconds float64) heard {
	v.Helper()
	return harness.Must[heard](v, v.page, `listen`, seconds)
}

// listenFrom records the recording, from just after one of its seconds.
func (v visitor) listenFrom(second, seconds float64) heard {
	v.Helper()
	return harness.Must[heard](v, v.page, `(second, seconds) => listen(seconds, () => playFrom(second))`, second, seconds)
}

// download clicks a button, and returns the path of the file that the browser saves.
func (v visitor) download(button string) string {
	v.Helper()
	v.click(button)
	return v.downloaded()
}

// downloaded waits for the file that the browser saves, and returns its path.
func (v visitor) downloaded() string {
	v.Helper()
	for start := time.Now(); time.Since(start) < 90*time.Second; time.Sleep(50 * time.Millisecond) {
		files, err := os.ReadDir(v.downloads)
		v.check(nil, err)
		if len(files) == 1 && !strings.HasSuffix(files[0].Name(), ".crdownload") && !strings.HasPrefix(files[0].Name(), ".") {
			return v.move(filepath.Join(v.downloads, files[0].Name()), files[0].Name())
		}
	}
	v.Fatal("nothing was downloaded")
	return ""
}

// move gives a file a name, in a folder of its own.
func (v visitor) move(path, name string) string {
	v.Helper()
	moved := filepath.Join(v.TempDir(), name)
	v.check(nil, os.Rename(path, moved))
	return moved
}

// write makes a file.
func (v visitor) write(name string, content []byte) string {
	v.Helper()
	path := filepath.Join(v.TempDir(), name)
	v.check(nil, os.WriteFile(path, content, 0o600))
	return path
}

// sceneFile saves harness.Scene as a recording.
func sceneFile(t testing.TB) string {
	return harness.WAV(t, first(harness.Scene(rate)), rate, 1, "pcm_f32le")
}

// wantDelayed checks that the output is the input, unchanged but for the denoiser's delay.
func (v visitor) wantDelayed(t *testing.T, what string, got heard) {
	t.Helper()
	delay := harness.Must[int](t, v.page, `() => Math.round(denoiser.latency * 48000)`)
	if got.Input.Level() < -90 {
		t.Errorf("%s: nothing was playing", what)
	}
	wantSame(t, what, got.Output[delay:], got.Input[:len(got.Input)-delay], -40)
}

// wantExampleCleaned plays an example's lead, which is noise alone, and then its voice.
func (v visitor) wantExampleCleaned(example string) {
	v.Helper()
	v.click(example)
	v.until(`$('[value=` + example + `]').classList.contains('playing')`)
	noise, voice := v.listenFrom(0.5, 0.7).fall(), v.listenFrom(3.2, 0.7).fall()
	v.Logf("%s: noise alone falls by %.1f dB, and the noisy voice by %.1f dB", example, noise, voice)
	if !(noise > 8 && voice < 5) {
		v.Errorf("%s: want the noise 8 dB down and the voice within 5 dB", example)
	}
}
