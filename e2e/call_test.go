package e2e

import (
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
		}`); got != want {
			t.Fatalf("the status is %q, want %q", got, want)
		}
	}
	hear := func(sound, when string) {
		t.Helper()
		harness.Must[any](t, page, `(sound, when) => hear(sound, remote.srcObject.getAudioTracks()[0], when)`, sound, when)
	}
	harness.Must[any](t, page, `async () => { await import('/kit/globals.js'); }`)

	click("#call")
	wantStatus("Connected.")
	click("#learn")
	wantStatus("Your room is learned.")
	harness.Must[any](t, page, `async () => {
		await until(() => remote.videoWidth > 0);
		const picker = document.getElementById('microphone'), { mediaDevices } = navigator, open = mediaDevices.getUserMedia;
		let swapped;
		mediaDevices.getUserMedia = async (constraints) => (swapped = await open.call(mediaDevices, constraints));
		picker.selectedIndex = 1;
		picker.dispatchEvent(new Event('change'));
		await until(() => swapped?.getAudioTracks()[0].getSettings().deviceId === picker.value);
		const [unplugged] = swapped.getAudioTracks();
		await until(() => unplugged.onended);
		unplugged.stop();
		unplugged.dispatchEvent(new Event('ended'));
		await until(() => swapped.active);
		globalThis.swapped = swapped;
	}`)
	hear("cleaned noise", "switched on")
	// On a busy machine the receiver stretches and drops sound, so a recording may miss part of the scene.
	for try := 1; !isCleaned(t, "received", harness.Must[samples](t, page, `() => record(remote.srcObject.getAudioTracks()[0], 5)`)); try++ {
		if try == 4 {
			t.Fatal("the received sound is not cleaned")
		}
	}
	click("#enabled")
	hear("noise", "switched off")
	click("#mute")
	hear("silence", "muted")
	click("#call")
	if harness.Must[bool](t, page, `() => swapped.active`) {
		t.Error("the microphone is still on after hanging up")
	}
}
