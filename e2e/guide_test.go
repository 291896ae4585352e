package e2e

import (
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/evanw/esbuild/pkg/api"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// snippetUses holds, for each JavaScript snippet of the guide, the app around it. After the snippet, it
// exports the track that would be sent. After a dash, a name says which of a snippet's paths it takes.
var snippetUses = map[string]struct{ before, after string }{
	"call": {
		`const peerConnection = new RTCPeerConnection();`,
		`window.denoiser = node;
		export default peerConnection.getSenders().find(({ track }) => track.kind === 'audio').track;`,
	},
	"profile": {
		"",
		`const first = await denoiseStream(microphone), second = await denoiseStream(microphone);
		await restoreRoom(first.node);
		await learnRoom(first.node);
		await restoreRoom(second.node);
		if ((await second.node.bases()).noise.length === 0) throw new Error('no room was restored');
		export default second.stream.getAudioTracks()[0];`,
	},
	// Publishing needs a server. What it gives a processor is the room's context, which may be suspended.
	"livekit": {
		`const context = new AudioContext();
		await context.suspend();
		const room = { localParticipant: { publishTrack: (track) => track.setAudioContext(context) } };`,
		`export default track.mediaStreamTrack;`,
	},
	"jitsi": {
		`const JitsiMeetJS = { init() {}, createLocalTracks: () => [{ setEffect(effect) { this.stream = effect.startEffect(microphone); } }] };`,
		`export default track.stream.getTracks()[0];`,
	},
	"custom": {
		`const sent = new Set(), send = (track) => sent.add(track);
		const twilioRoom = { localParticipant: { publishTrack: send } }, dailyCall = { setInputDevicesAsync: (o) => send(o.audioSource) };
		const agoraClient = { publish: send }, AgoraRTC = { createCustomAudioTrack: (o) => o.mediaStreamTrack };`,
		`export default sent.size === 1 && [...sent][0];`,
	},
	"levels": {
		"",
		`const { stream, node } = await denoiseStream(microphone), [track] = stream.getTracks();
		setLevel(node, 'off');
		await hear('noise', track, 'off');
		setLevel(node, 'low');
		await new Promise((done) => node.addEventListener('stats', ({ detail }) => Math.abs(detail.reductionDb - 15) < 2 && done()));
		setLevel(node, 'high');
		export default track;`,
	},
	"hint": {
		`const { stream, node, setInput } = await denoiseStream(microphone), hint = { hidden: true };`,
		`setMuted(true);
		setInput(loop(scene.subarray(96000)));
		await until(() => !hint.hidden);
		await hear('silence', stream.getTracks()[0], 'with the hint');
		setMuted(false);
		if (!hint.hidden) throw new Error('the hint outlasts the mute');
		setInput(microphone);
		export default stream.getTracks()[0];`,
	},
	"fallback": {
		"",
		`call.node.dispatchEvent(new Event('overload'));
		await until(() => call.node.bypass);
		await sleep(0.2);
		export default toSend.getTracks()[0];`,
	},
	"fallback-offline": {`globalThis.fetch = () => Promise.reject(new TypeError());`, `export default !call && toSend.getTracks()[0];`},
	"react": {
		`import { createElement, StrictMode } from 'react';
		import { createRoot } from 'react-dom/client';`,
		`let sent;
		const App = ({ muted }) => { sent = useSentTrack(microphone, muted); }, root = createRoot(document.createElement('div'));
		for (const muted of [true, false]) {
			root.render(createElement(StrictMode, null, createElement(App, { muted })));
			await until(() => sent?.enabled === !muted);
		}
		export default sent;`,
	},
	"pcm": {
		`const blocks = [await record(microphone.getTracks()[0], 1)], sent = [], send = (block) => sent.push(...block), onSpeaking = () => {};`,
		`export default loop(Float32Array.from(sent.slice(24000))).getTracks()[0];`,
	},
	"assets": {"", `export default stream.getAudioTracks()[0];`},
}

func TestGuide(t *testing.T) {
	t.Parallel()
	guide := readFile(t, "docs", "integration.md")
	mux, snippets := kitSite(), map[string]string{}
	for _, fence := range regexp.MustCompile("(?s)```(js|go|text) ?(\\w*)\n(.*?)```").FindAllStringSubmatch(guide, -1) {
		language, name, code := fence[1], fence[2], fence[3]
		snippets[name] = code
		if _, ok := snippetUses[name]; !ok && language == "js" {
			t.Errorf("no test runs this snippet:\n%s", code)
		}
	}
	for name, use := range snippetUses {
		snippet, _, _ := strings.Cut(name, "-")
		// The library is bundled in, and looks for its files beside the bundle.
		mux.Handle("/lib/"+name+".mjs", harness.Text("text/javascript", bundle(t, use.before+snippets[snippet]+use.after)))
	}
	mux.Handle("/static/stillroom/", http.StripPrefix("/static/stillroom", http.FileServer(http.Dir(harness.Path("dist", "lib")))))
	mux.Handle("/app", harness.Text("text/html", `<!doctype html><script type="module" src="/lib/call.mjs"></script>`))
	site := harness.Serve(t, withHeader("Content-Security-Policy", strings.TrimSpace(snippets["policy"]), mux))
	noise := harness.Microphone(t, harness.Noise(rate, 5), rate)

	t.Run("every error code is listed", func(t *testing.T) {
		for _, code := range regexp.MustCompile(`(?m)^  \| '(.*)'`).FindAllStringSubmatch(readFile(t, "dist", "lib", "common.d.ts"), -1) {
			if !strings.Contains(guide, "`"+code[1]+"`") {
				t.Errorf("%s is missing", code[1])
			}
		}
	})

	t.Run("javascript", func(t *testing.T) {
		page := harness.Visit(t, "about:blank", harness.Options{Microphone: noise})
		for name := range snippetUses {
			harness.Do(t, page, chromedp.Navigate(site+"/kit/"))
			harness.Must[any](t, page, `async (name, scene) => {
				holdGain();
				globalThis.scene = scene;
				// A live microphone would give its settings to the fall-back's.
				if (!name.startsWith('fallback')) globalThis.microphone = await navigator.mediaDevices.getUserMedia({ audio: MICROPHONE });
				await hear('cleaned noise', (await import('/lib/' + name + '.mjs')).default, name);
			}`, name, first(harness.Scene(rate)))
		}
	})

	t.Run("chromedp", func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "app_test.go")
		if err := os.WriteFile(path, []byte(snippets["chromedp"]), 0o600); err != nil {
			t.Fatal(err)
		}
		cmd := exec.Command("go", "test", "-count=1", "-v", "-vet=off", path)
		cmd.Env = append(os.Environ(), "APP_URL="+site+"/app", "NOISE_WAV="+noise)
		if output, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS") {
			t.Errorf("%v: %s", err, output)
		}
	})
}

// bundle makes one module of an app's source, which imports packages by name.
func bundle(t *testing.T, source string) string {
	t.Helper()
	result := api.Build(api.BuildOptions{
		Stdin:  &api.StdinOptions{Contents: source, ResolveDir: harness.Path()},
		Bundle: true, Format: api.FormatESModule, LogLevel: api.LogLevelError,
	})
	if len(result.Errors) > 0 {
		t.Fatalf("esbuild failed on:\n%s", source)
	}
	return string(result.OutputFiles[0].Contents)
}
