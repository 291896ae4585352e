package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

func TestExampleCall(t *testing.T) {
	t.Parallel()
	page := harness.Visit(t, harness.Serve(t, kitSite())+"/call/", noisyMicrophone(t))
	click := func(selector string) {
		t.Helper()
		harness.Do(t, page, chromedp.Click(chromedp.CSS(selector)))
	}
	wantStatus := func(want string) {
		t.Helper()
		if got := harness.Must[string](t, page, `async () => {
			const status = document.getElementById('status');
			await until(() => !status.textContent.endsWith('…'));
			return status.textContent;
		}`); !strings.HasPrefix(got, want) {
			t.Fatalf("the status is %q, want %q", got, want)
		}
	}
	hear := func(sound, when string) {
		t.Helper()
		harness.Must[any](t, page, `(sound, when) => hear(sound, remote.srcObject.getAudioTracks()[0], when)`, sound, when)
	}
	harness.Must[any](t, page, `async () => { await import('/kit/globals.js'); holdGain(); }`)

	click("#call")
	wantStatus("Connected.")
	click("#learn")
	wantStatus("The noise capture has too much speech")
	wantFacts(t, harness.Must[map[string]bool](t, page, `async () => {
		await until(() => remote.videoWidth > 0);
		const picker = document.getElementById('microphone'), status = document.getElementById('status');
		const { mediaDevices } = navigator, open = mediaDevices.getUserMedia, facts = {};
		let refusal, delay = 0;
		globalThis.opened = [];
		globalThis.live = () => opened.filter(({ readyState }) => readyState === 'live');
		mediaDevices.getUserMedia = async (constraints) => {
			facts['the old track is stopped before another opens'] = facts['the old track is stopped before another opens'] !== false && live().length === 0;
			await sleep(delay);
			if (refusal) throw new DOMException('', refusal);
			const stream = await open(constraints);
			opened.push(...stream.getAudioTracks());
			return stream;
		};
		const choose = (index) => {
			picker.selectedIndex = index;
			picker.dispatchEvent(new Event('change'));
			return picker.value;
		};
		delay = 1;
		choose(2);
		delay = 0;
		globalThis.chosen = choose(1);
		await until(() => opened.length === 2);
		await sleep(0);
		facts['the later of two choices wins'] = String(live().map((track) => track.getSettings().deviceId)) === chosen && picker.value === chosen;

		refusal = 'NotFoundError';
		const [unplugged] = live();
		unplugged.stop();
		unplugged.dispatchEvent(new Event('ended'));
		await until(() => status.textContent.startsWith('No microphone'));
		refusal = undefined;
		mediaDevices.dispatchEvent(new Event('devicechange'));
		await until(() => status.textContent === 'Connected.' && live().length === 1);
		return facts;
	}`))
	hear("cleaned noise", "switched on")
	wantTrackCleaned(t, page, "remote.srcObject.getAudioTracks()[0]")
	awaitShown := func(id string) {
		t.Helper()
		harness.Must[any](t, page, `async (id) => {
			await until(() => document.getElementById(id).checkVisibility());
		}`, id)
	}
	click("#enabled")
	hear("noise", "switched off")
	awaitShown("speaking")
	click("#mute")
	hear("silence", "muted")
	awaitShown("muted-hint")
	click("#learn-voice")
	wantStatus("Your voice is learned.")
	if !harness.Must[bool](t, page, `() => document.getElementById('focus').checked`) {
		t.Error("a learned voice is not shown to be in use")
	}
	click("#call")
	if harness.Must[bool](t, page, `() => live().length > 0`) {
		t.Error("the microphone is still on after hanging up")
	}

	chosen := harness.Must[string](t, page, `() => chosen`)
	harness.Do(t, page, chromedp.Reload())
	harness.Must[any](t, page, `async (chosen) => {
		for (const detail of [1, 2]) document.getElementById('call').dispatchEvent(new MouseEvent('click', { detail }));
		const { until } = await import('/kit/kit.js');
		await until(() => remote.srcObject && document.getElementById('microphone').value === chosen);
	}`, chosen)
}
