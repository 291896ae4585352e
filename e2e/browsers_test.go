package e2e

import (
	"net/http"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

func TestFirefox(t *testing.T) {
	t.Parallel()
	testMainPath(t, harness.OpenFirefox)
}

func TestWebKit(t *testing.T) {
	t.Parallel()
	testMainPath(t, harness.OpenWebKit)
}

func testMainPath(t *testing.T, open func(url string) (*harness.Page, error)) {
	page := harness.VisitWith(t, open, harness.Serve(t, withHeader("Content-Security-Policy", strictCSP, kitSite()))+"/kit/")
	got := harness.Must[struct{ Node, Buffer, Worker samples }](t, page, `async (noisy) => {
		await preload();
		const scene = toBuffer([noisy]), profile = await learnProfile(scene, { learn: [0, 2] });
		const node = await render([noisy], 48000, { profile });
		const buffer = (await denoiseBuffer(scene, { profile })).getChannelData(0);

		// The fake microphone only plays tones, so the noise and the voice are swapped in after it.
		window.call = await denoiseStream(await navigator.mediaDevices.getUserMedia({ audio: MICROPHONE }));
		call.setInput(loop(noisy.subarray(0, 96000)));
		await call.node.learnNoise({ seconds: 1.5 });
		call.setInput(loop(noisy));
		return { node, buffer, worker: await inWorker(noisy, { sampleRate: 48000, profile }) };
	}`, first(harness.Scene(rate)))
	wantCleaned(t, "the node", got.Node)
	wantSame(t, "the buffer", got.Buffer, got.Node, -90)
	wantSame(t, "pcm in a Worker", got.Worker, got.Node, -90)
	wantTrackCleaned(t, page, "call.stream.getAudioTracks()[0]")
	harness.Must[any](t, page, `() => call.stop()`)
}

// TestDemoInWebKit cleans the demo's first example, plays it, and opens a file of the visitor's.
func TestDemoInWebKit(t *testing.T) {
	t.Parallel()
	noisy, _ := harness.Scene(rate)
	scene := harness.WAV(t, noisy, rate, 1, "pcm_s16le")
	mux := kitSite()
	mux.HandleFunc("/scene.wav", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, scene) })
	page := harness.VisitWith(t, harness.OpenWebKit, harness.Serve(t, mux))
	wantCleaned(t, "the download", harness.Must[samples](t, page, `async () => {
		const { until } = await import('/kit/kit.js'), $ = (id) => document.getElementById(id);
		const cleaned = () => $('download').checkVisibility() && !$('download').disabled && !$('studio').inert;
		await until(cleaned);
		$('play').click();
		await until(() => parseFloat($('reduction').textContent) > 6);

		const chosen = new DataTransfer();
		chosen.items.add(new File([await (await fetch('/scene.wav')).blob()], 'scene.wav'));
		document.querySelector('[value=file]').click();
		$('file').files = chosen.files;
		$('file').dispatchEvent(new Event('change', { bubbles: true }));
		await until(() => document.body.innerText.includes('scene.wav') && cleaned());

		let saved;
		HTMLAnchorElement.prototype.click = function () { saved = fetch(this.href); };
		$('download').click();
		await until(() => saved);
		return (await new OfflineAudioContext(1, 1, 48000).decodeAudioData(await (await saved).arrayBuffer())).getChannelData(0);
	}`))
}
