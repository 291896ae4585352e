package e2e

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/harness"
)

func TestStream(t *testing.T) {
	t.Parallel()
	page := openKit(t, noisyMicrophone(t))
	got := harness.Must[struct {
		First   samples
		Facts   map[string]bool
		NoAudio outcome
	}](t, page, `async (noise) => {
		holdGain();
		const camera = await navigator.mediaDevices.getUserMedia({ audio: MICROPHONE, video: { width: 64, frameRate: 1 } });
		const { stream, node, setInput, stop } = await denoiseStream(camera);
		const [track] = stream.getAudioTracks(), facts = {};
		const first = await record(track, 5);

		const { received, close } = await (await import('/loopback.js')).loopback(loop(noise));
		setInput(received);
		facts['a swap keeps the tracks'] = stream.getAudioTracks()[0] === track && stream.getVideoTracks()[0] === camera.getVideoTracks()[0];
		camera.getAudioTracks()[0].enabled = false;
		await hear('cleaned noise', track, 'after a swap to a remote track');
		await node.context.suspend();
		await until(() => node.context.state === 'running');
		await hear('cleaned noise', track, 'after an interruption');

		close();
		stop();
		stop();
		await until(() => node.context.state === 'closed');
		facts['stop ends the cleaned track'] = track.readyState === 'ended';
		facts['stop leaves the input alone'] = camera.getTracks().every(({ readyState }) => readyState === 'live');

		const context = new AudioContext({ sampleRate: 16000 }), borrowed = await denoiseStream(camera, { context });
		borrowed.stop();
		await sleep(0.1);
		facts['a given context is used, and stays open'] = borrowed.node.context === context && context.state !== 'closed';
		return { first, facts, noAudio: await outcome(denoiseStream(new MediaStream(camera.getVideoTracks()))) };
	}`, harness.Noise(rate, 2))
	wantCleaned(t, "the microphone", got.First)
	wantFacts(t, got.Facts)
	got.NoAudio.want(t, "no-audio-track")
}

func TestSwapsKeepTheMute(t *testing.T) {
	t.Parallel()
	page := openKit(t, harness.Options{Microphone: harness.Microphone(t, harness.Noise(rate, 2), rate)})
	wantFacts(t, harness.Must[map[string]bool](t, page, `async (noise) => {
		const camera = await navigator.mediaDevices.getUserMedia({ audio: MICROPHONE, video: { width: 64, frameRate: 5 } });
		const { stream, node, setInput } = await denoiseStream(camera), facts = {};
		const [microphone] = camera.getAudioTracks(), [video] = camera.getVideoTracks(), [sent] = stream.getAudioTracks();
		node.bypass = true;
		const recorder = new MediaRecorder(stream);
		recorder.start();
		await next(recorder, 'start');

		microphone.enabled = false;
		const [second] = loop(noise).getTracks();
		setInput(new MediaStream([second, video]));
		await sleep(0.3);
		facts['a new microphone is muted too'] = (await record(sent, 0.3)).every((v) => v === 0);
		second.enabled = true;
		await hear('noise', sent, 'unmuted');
		facts['a recording goes on past a swap with the same camera'] = recorder.state === 'recording';
		recorder.stop();

		const own = await withBrowserSuppression(camera), [fallBack] = own.getAudioTracks();
		const { noiseSuppression, echoCancellation, autoGainControl, deviceId } = fallBack.getSettings();
		facts["the fall-back has the browser's suppression"] = noiseSuppression && echoCancellation && autoGainControl;
		facts['the fall-back is muted too'] = !fallBack.enabled;
		facts['the fall-back keeps the devices'] = deviceId === 'default' && own.getVideoTracks()[0] === video;

		const nextVideo = video.clone();
		video.enabled = sent.enabled = false;
		setInput(new MediaStream([second, nextVideo]));
		facts['a new camera is off too'] = stream.getVideoTracks()[0] === nextVideo && !nextVideo.enabled;
		facts['the cleaned track stays muted'] = !sent.enabled;
		return facts;
	}`, harness.Noise(rate, 2)))
}

// Only Safari has navigator.audioSession.
func TestBorrowedContextHoldsTheAudioSession(t *testing.T) {
	t.Parallel()
	got := harness.Must[[]string](t, openKit(t, harness.Options{}), `async () => {
		const session = (navigator.audioSession = { type: 'auto' }), context = new AudioContext(), types = [];
		const start = () => denoiseStream(context.createMediaStreamDestination().stream, { context });
		for (const call of [await start(), await start()]) {
			call.stop();
			types.push(session.type);
		}
		session.type = 'playback';
		await start();
		return [...types, session.type];
	}`)
	if want := []string{"play-and-record", "auto", "playback"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

// A quiet talker goes through Chromium's gain control, which raises the noise too, and then the engine.
func TestBehindGainControl(t *testing.T) {
	t.Parallel()
	noisy, _ := harness.Scene(rate)
	quiet := noisy.At(noisy.Level() - 20)
	page := openKit(t, harness.Options{Microphone: harness.Microphone(t, quiet, rate)})
	got := harness.Must[[]samples](t, page, `async () => {
		const microphone = await navigator.mediaDevices.getUserMedia({ audio: MICROPHONE });
		const { stream } = await denoiseStream(microphone);
		const context = new AudioContext({ sampleRate: 48000 });
		return (await tap([microphone, stream].map((each) => context.createMediaStreamSource(each)), 10)).map((all) => all.slice(240000));
	}`)
	_, spoken := harness.FloorAndVoice(quiet, rate)
	theirFloor, theirVoice := harness.FloorAndVoice(got[0], rate)
	floor, voice := harness.FloorAndVoice(got[1], rate)
	t.Logf("the voice is at %.1f dB, %.1f behind gain control and %.1f cleaned; the noise falls by %.1f dB", spoken, theirVoice, voice, theirFloor-floor)
	if !(voice > spoken+3 && voice > theirVoice-2 && floor < theirFloor-10) {
		t.Error("want the voice raised by 3 dB and kept within 2, and the noise 10 dB down")
	}
}

func TestOverload(t *testing.T) {
	t.Parallel()
	wantFacts(t, harness.Must[map[string]bool](t, openKit(t, harness.Options{}), `async (noise) => {
		const context = new OfflineAudioContext(1, 8000 * 14, 8000), node = await createDenoiser(context, { assets: spied });
		const source = new AudioBufferSourceNode(context, { buffer: toBuffer([noise], 8000), loop: true });
		source.connect(node).connect(context.destination);
		source.start();
		const loads = [], overloads = [];
		node.addEventListener('stats', ({ detail }) => loads.push(detail.load));
		node.addEventListener('overload', () => overloads.push(loads.length / 10));
		// By the spy's clock, a quantum of 16 ms takes this many.
		for (const [at, cost] of [[0, 4], [2, 400], [2.02, 4], [3, 14], [6, 0], [12, 20]]) {
			context.suspend(at).then(() => spy(context, { cost })).then(() => context.resume());
		}
		await context.startRendering();
		await until(() => loads.length === 140);
		return {
			['a quarter of the time is a load of 0.25, not ' + loads[18]]: Math.abs(loads[18] - 0.25) < 0.02,
			['each episode fires once, and a hiccup does not: ' + overloads]: String(overloads) === '4.5,13.5',
		};
	}`, harness.Noise(8000, 2)))
}

func TestStreamStartsOnTheFirstGesture(t *testing.T) {
	t.Parallel()
	page := openKit(t, harness.Options{Flags: map[string]any{"autoplay-policy": "document-user-activation-required"}})
	state := harness.Must[string](t, page, `async () => {
		globalThis.call = await denoiseStream(new AudioContext().createMediaStreamDestination().stream);
		return call.node.context.state;
	}`)
	if state != "suspended" {
		t.Fatalf("the context is %s before any gesture", state)
	}
	harness.Must[outcome](t, page, `() => outcome(call.node.learnNoise())`).want(t, "context-suspended", "suspended")
	harness.Do(t, page, chromedp.Click(chromedp.CSS("button")))
	harness.Must[any](t, page, `() => until(() => call.node.context.state === 'running')`)
}

func TestBrowserSuppressionLeftOn(t *testing.T) {
	t.Parallel()
	got := harness.Must[[]samples](t, openKit(t, noisyMicrophone(t)), `async () => {
		const microphone = await navigator.mediaDevices.getUserMedia({ audio: true });
		const { stream } = await denoiseStream(microphone);
		const context = new AudioContext({ sampleRate: 48000 });
		return tap([microphone, stream].map((each) => context.createMediaStreamSource(each)), 5);
	}`)
	theirFloor, theirVoice := harness.FloorAndVoice(got[0], rate)
	floor, voice := harness.FloorAndVoice(got[1], rate)
	if !(floor < theirFloor && voice > theirVoice-2) {
		t.Errorf("noise and voice are %.1f and %.1f dB, and %.1f and %.1f with the browser's alone", floor, voice, theirFloor, theirVoice)
	}
}

func TestLearnNoise(t *testing.T) {
	t.Parallel()
	got := harness.Must[struct {
		Profile  []byte
		Progress []float64
		Facts    map[string]bool
		Outcomes map[string]outcome
	}](t, openKit(t, harness.Options{}), `async (noise) => {
		const input = loop(noise), context = new AudioContext(), progress = [], facts = {}, outcomes = {};
		const { stream, node } = await denoiseStream(input, { context });
		const learn = (options) => outcome(node.learnNoise({ seconds: 0.6, ...options }));
		const bases = async () => JSON.stringify((await node.bases()).noise);

		node.bypass = true; // the engine rests, so only a profile changes its bases
		const before = await bases(), cancel = new AbortController();
		const aborted = learn({ signal: cancel.signal });
		cancel.abort();
		const learning = node.learnNoise({ seconds: 1.5, onProgress: (part) => progress.push(part) });
		outcomes['aborted: at once, and followed by another'] = await aborted;
		await hear('noise', stream.getAudioTracks()[0], 'during the capture');
		const profile = await learning, learned = await bases();
		facts['the profile is in use'] = learned !== before;

		input.getAudioTracks()[0].enabled = false;
		await hear('silence', stream.getAudioTracks()[0], 'muted');
		[outcomes['capture-silent: muted'], outcomes['busy: two at once']] = await Promise.all([learn(), learn()]);
		outcomes['capture-too-short:'] = await learn({ seconds: 0.1 });
		outcomes['capture-too-long:'] = await learn({ seconds: 1e9 });
		outcomes['invalid-option: NaN seconds'] = await learn({ seconds: NaN });
		const midway = new AbortController();
		outcomes['aborted: while listening'] = await learn({ seconds: 60, signal: midway.signal, onProgress: () => midway.abort() });
		facts['failures leave the last profile'] = (await bases()) === learned;

		outcomes['aborted: destroyed while listening'] = await learn({ seconds: 60, onProgress: () => node.destroy() });
		outcomes['aborted: after destroy'] = await outcome(node.setProfile(profile));
		const other = await createDenoiser(context);
		let closing;
		outcomes['context-closed: while listening'] = await outcome(other.learnNoise({ seconds: 60, onProgress: () => { closing ??= context.close(); } }));
		return { profile, progress, facts, outcomes };
	}`, harness.Noise(rate, 2))
	if _, err := dsp.ParseProfile(got.Profile); err != nil {
		t.Error(err)
	}
	if len(got.Progress) < 10 || !slices.IsSorted(got.Progress) || slices.Max(got.Progress) != 1 {
		t.Errorf("progress: %v", got.Progress)
	}
	wantFacts(t, got.Facts)
	wantCodes(t, got.Outcomes)
}

func TestNothingIsLeftRunning(t *testing.T) {
	t.Parallel()
	page := openKit(t, harness.Options{Flags: map[string]any{"js-flags": "--expose-gc"}})
	got := harness.Must[struct{ Instances, Quanta int }](t, page, `async () => {
		const context = new AudioContext(), source = new ConstantSourceNode(context), options = { assets: spied };
		source.start();
		for (let i = 0; i < 200; i++) {
			// Every other one is aborted at some point of its start, as React's double mount does.
			const signal = i % 2 ? AbortSignal.timeout(i % 8) : undefined;
			const node = await createDenoiser(context, { ...options, signal }).catch((error) => {
				if (error.name !== 'AbortError') throw error;
			});
			if (node) source.connect(node).connect(context.destination);
			node?.destroy();
			node?.destroy();
		}
		const flow = async () => { const end = context.currentTime + 0.3; await until(() => context.currentTime > end); };
		await sleep(0.1);
		await flow();
		const before = await spy(context, { collect: true });
		await flow();
		const after = await spy(context, { collect: true });

		const { stream } = context.createMediaStreamDestination(), made = [];
		globalThis.AudioContext = class extends AudioContext { constructor(options) { super(options); made.push(this); } };
		for (const delay of [0, 5, 20, 80]) (await denoiseStream(stream, { signal: AbortSignal.timeout(delay) }).catch(() => {}))?.stop();
		await until(() => made.length === 4 && made.every(({ state }) => state === 'closed'));
		return { instances: after.instances, quanta: after.quanta - before.quanta };
	}`)
	if got.Instances != 0 || got.Quanta != 0 {
		t.Errorf("%d instances are alive, and %d quanta were processed", got.Instances, got.Quanta)
	}
}
