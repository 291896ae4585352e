package e2e

import (
	"net/http"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// watchRooms makes the page keep, in `rooms`, the profile that each node is started with or given.
const watchRooms = `() => {
	globalThis.rooms = [];
	const post = MessagePort.prototype.postMessage;
	MessagePort.prototype.postMessage = function (message, transfer) {
		if (['start', 'setRoom'].includes(message.method)) rooms.push(String(message.args.at(-1)));
		post.call(this, message, transfer);
	};
}`

func TestLiveKit(t *testing.T) {
	t.Parallel()
	page := openKit(t, noisyMicrophone(t))
	harness.Must[any](t, page, watchRooms)
	got := harness.Must[struct {
		Restarted samples
		Facts     map[string]bool
		Outcomes  map[string]outcome
	}](t, page, `async () => {
		const { createLocalAudioTrack } = await import('/livekit-client.js');
		const { stillroomProcessor } = await import('/lib/livekit.js');
		const limit = new AbortController(), processor = stillroomProcessor({ signal: limit.signal }), facts = {}, outcomes = {};
		const [first, second] = [new AudioContext(), new AudioContext({ sampleRate: 48000 })];
		processor.tau.value = 9;
		outcomes['not-started: learning'] = await outcome(processor.learnNoise());
		outcomes['profile-damaged: before the start'] = await outcome(processor.setProfile(new Uint8Array(99)));

		const track = await createLocalAudioTrack(MICROPHONE);
		track.setAudioContext(first);
		await track.setProcessor(processor);
		limit.abort(); // too late to matter
		const profile = await processor.learnNoise({ seconds: 5 });
		facts['LiveKit sends the processed track'] = track.mediaStreamTrack === processor.processedTrack;

		await track.restartTrack();
		facts['the same context keeps the same node'] = rooms.length === 2;
		await track.setAudioContext(second);
		await track.restartTrack();
		await next(processor, 'stats');
		const restarted = await record(track.mediaStreamTrack, 5);
		(await createDenoiser(second, { profile })).destroy();
		facts['a new context starts with the learned profile'] = rooms[2] === rooms[3] && rooms[2] !== 'null';
		facts['the settings are kept'] = processor.tau.value === 9 && processor.latency > 0;

		await track.mute();
		const restart = processor.restart.bind(processor);
		processor.restart = async (options) => {
			await restart({ ...options, audioContext: undefined }); // as older versions call it
			facts['a new track is not heard while muted'] = !options.track.enabled;
		};
		await track.restartTrack();
		await hear('silence', track.mediaStreamTrack, 'muted');
		await track.unmute();
		await track.stopProcessor();
		await track.setProcessor(processor);
		facts['it can be set again'] = track.mediaStreamTrack === processor.processedTrack && track.mediaStreamTrack.readyState === 'live';
		await track.stopProcessor();

		outcomes['asset-failed: at the start'] = await outcome(track.setProcessor(stillroomProcessor({ assets: '/missing/' })));
		await hear('noise', track.mediaStreamTrack, 'after a failed start');
		const brief = stillroomProcessor(), starting = outcome(brief.init({ track: track.mediaStreamTrack, audioContext: first }));
		brief.destroy();
		outcomes['aborted: destroyed while loading'] = await starting;
		facts["LiveKit's contexts stay open"] = first.state !== 'closed' && second.state !== 'closed';
		return { restarted, facts, outcomes };
	}`)
	wantCleaned(t, "after a restart", got.Restarted)
	wantFacts(t, got.Facts)
	wantCodes(t, got.Outcomes)
}

// Jitsi calls startEffect with the track's stream, and from then on mutes the first track of the result.
func TestJitsi(t *testing.T) {
	t.Parallel()
	mux, release := kitSite(), make(chan struct{})
	mux.HandleFunc("/release", func(http.ResponseWriter, *http.Request) { close(release) })
	mux.HandleFunc("/held.wasm", func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-release:
			http.ServeFile(w, r, harness.Path("dist", "lib", "stillroom.wasm"))
		case <-r.Context().Done():
		}
	})
	page := harness.Visit(t, harness.Serve(t, mux)+"/kit/", harness.Options{})
	harness.Must[any](t, page, watchRooms)
	got := harness.Must[struct {
		Muted   samples
		Facts   map[string]bool
		Failure outcome
	}](t, page, `async (noise) => {
		const { stillroomEffect } = await import('/lib/jitsi.js');
		const stream = loop(noise), [input] = stream.getTracks(), facts = {};
		const profile = await learnProfile(toBuffer([noise]));
		const effect = stillroomEffect({ assets: { wasm: '/held.wasm' } });
		facts['it is for audio alone'] = effect.isEnabled({ isAudioTrack: () => true }) && !effect.isEnabled({ isAudioTrack: () => false });

		let [output] = effect.startEffect(stream).getTracks();
		await hear('noise', output, 'while loading');
		const setting = effect.setProfile(profile);
		await fetch('/release');
		await setting;
		await hear('cleaned noise', output, 'once loaded');
		effect.bypass = true;

		output.enabled = false;
		effect.stopEffect();
		facts['a muted user stays muted at the stop'] = !input.enabled && input.readyState === 'live';
		[output] = effect.startEffect(stream).getTracks();
		const [muted] = await Promise.all([record(output, 0.5), next(effect, 'stats')]);
		output.enabled = true;
		await hear('noise', output, 'bypassed across a restart');
		effect.bypass = false;
		await hear('cleaned noise', output, 'unmuted');
		facts['a restart keeps the profile'] = rooms.at(-1) === rooms.at(-2) && rooms.at(-1) !== 'null';
		effect.stopEffect();
		effect.stopEffect();
		facts['an unmuted user stays unmuted'] = input.enabled;

		const broken = stillroomEffect({ assets: '/missing/' }), failure = next(broken, 'error');
		[output] = broken.startEffect(stream).getTracks();
		const { code, message } = await failure;
		await hear('noise', output, 'after a failed load');
		return { muted, facts, failure: { code, message } };
	}`, harness.Noise(rate, 2))
	wantSilent(t, "started muted", got.Muted)
	wantFacts(t, got.Facts)
	got.Failure.want(t, "asset-failed", "/missing/")
}
