package e2e

import (
	"encoding/base64"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/harness"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

// TestOtherTalkers shows that focus and a voice reach the engine. Package dsp tests what it does with them.
func TestOtherTalkers(t *testing.T) {
	t.Parallel()
	man, woman := sound.Recording("man", rate), sound.Recording("woman", rate)
	sample := between(man, 8, 14).At(-26)
	both := between(man, 0, 3).At(-26).Plus(between(woman, 0, 3).At(-38))
	voice := engine.Must(dsp.LearnVoice(sample, rate, 1))
	inGo := func(focus bool, v *dsp.Voice) samples {
		d := engine.Must(dsp.New(dsp.Config{SampleRate: rate, Voice: v}))
		if err := d.SetFocus(focus); err != nil {
			t.Fatal(err)
		}
		out := slices.Concat(both, make(samples, d.Latency()))
		d.Process(out, out)
		return out[d.Latency():]
	}
	want := map[string]samples{"": inGo(false, nil), "focus": inGo(true, nil), "voice": inGo(false, voice)}
	page := openKit(t, harness.Options{})
	harness.Must[any](t, page, `(both, sample, text) => { Object.assign(globalThis, { both, sample, voice: Uint8Array.fromBase64(text) }); }`,
		both, sample, base64.StdEncoding.EncodeToString(voice.Bytes()))

	t.Run("every interface agrees with Go", func(t *testing.T) {
		for _, name := range []string{"focus", "voice"} {
			if slices.Equal(want[name], want[""]) {
				t.Fatalf("%s changes nothing", name)
			}
			for way, got := range harness.Must[map[string]samples](t, page, `async (name) => {
				const options = name === 'focus' ? { focus: true } : { voice: await learnVoice(toBuffer([sample])) };
				return {
					option: await render([both], 48000, options),
					control: await render([both], 48000, {}, ({ node }) => options.focus ? (node.focus = true) : node.setVoice(voice)),
					buffer: (await denoiseBuffer(toBuffer([both]), options)).getChannelData(0),
					pcm: await inWorker(both, { sampleRate: 48000, ...options }),
				};
			}`, name) {
				wantSame(t, name+", "+way, got, want[name], -90)
			}
		}
	})

	t.Run("they switch mid-word with no click", func(t *testing.T) {
		for _, change := range []string{"node.focus = true", "node.setVoice(voice)"} {
			got := harness.Must[samples](t, page, `() => render([both], 48000, {}, ({ node, at }) => {
				at(1, () => `+change+`);
				at(2, () => { node.focus = false; return node.setVoice(null); });
			})`)
			wantSame(t, change+", before", between(got, 0, 0.9), between(want[""], 0, 0.9), -90)
			if click := treblePeak(got); click > treblePeak(both)+1e-3 || slices.Equal(got, want[""]) {
				t.Errorf("%s: a click of %g, or no change", change, click)
			}
		}
	})

	t.Run("refusals leave the last good voice", func(t *testing.T) {
		got := harness.Must[struct {
			Kept     samples
			Outcomes map[string]outcome
		}](t, page, `async (noise) => {
			const pcm = await import('/lib/pcm.js'), profile = await learnProfile(toBuffer([noise])), outcomes = {};
			const attempt = (act) => outcome(Promise.resolve().then(act));
			const kept = await render([both], 48000, { voice }, async ({ node }) => {
				outcomes['voice-damaged: a changed byte'] = await attempt(() => node.setVoice(voice.with(40, voice[40] ^ 1)));
				outcomes['voice-damaged: a room'] = await attempt(() => node.setVoice(profile));
				outcomes['profile-damaged: a voice'] = await attempt(() => node.setProfile(voice));
				outcomes['capture-no-voice: too brief'] = await attempt(() => node.learnVoice({ seconds: 1 }));
			});
			outcomes['capture-no-voice: noise'] = await attempt(() => learnVoice(toBuffer([noise])));
			outcomes['capture-no-voice: pcm'] = await attempt(() => pcm.learnVoice(noise, { sampleRate: 48000 }));
			outcomes['ok: a check'] = await attempt(() => checkVoice(voice));
			for (const engine of ['plca', 'rnr']) {
				const create = (options) => createDenoiser(new OfflineAudioContext(1, 1, 48000), { engine, ...options });
				const targets = { node: await create(), adapter: stillroomEffect({ engine }), pcm: await pcm.createProcessor({ sampleRate: 48000, engine }) };
				const acts = { focus: () => create({ focus: true }), voice: () => denoiseBuffer(toBuffer([noise]), { engine, voice }), learn: () => targets.node.learnVoice() };
				for (const [name, target] of Object.entries(targets)) {
					acts[name + '.focus'] = () => { target.focus = true; };
					acts[name + '.setVoice'] = () => target.setVoice(voice);
				}
				for (const [name, act] of Object.entries(acts)) outcomes['invalid-option: ' + engine + ' ' + name] = await attempt(act);
			}
			return { kept, outcomes };
		}`, harness.Noise(rate, 4))
		wantSame(t, "afterwards", got.Kept, want["voice"], -90)
		wantCodes(t, got.Outcomes)
		got.Outcomes["voice-damaged: a room"].want(t, "voice-damaged", "noise profile")
		got.Outcomes["invalid-option: rnr focus"].want(t, "invalid-option", "live engine")
	})

	t.Run("an adapter learns a voice, and keeps it and focus across a restart", func(t *testing.T) {
		harness.Must[any](t, page, watchRooms)
		wantFacts(t, harness.Must[map[string]bool](t, page, `async () => {
			const effect = stillroomEffect(), input = loop(sample), nodes = [], progress = [];
			const { connect } = AudioWorkletNode.prototype;
			AudioWorkletNode.prototype.connect = function (...args) { nodes.push(this); return connect.apply(this, args); };
			effect.focus = true;
			effect.startEffect(input);
			await until(() => effect.speaking);
			await checkVoice(await effect.learnVoice({ seconds: 6, onProgress: (part) => progress.push(part) }));
			effect.stopEffect();
			const quiet = !effect.speaking;
			effect.startEffect(input);
			await next(effect, 'speaking');
			return {
				'progress ends at 1': progress.length > 50 && progress.at(-1) === 1,
				'a stop ends the speaking': quiet,
				'the voice is set again': rooms.length === 2 && rooms[0] === rooms[1],
				'focus is set again': nodes.length >= 2 && nodes.every((node) => node.focus),
			};
		}`))
	})
}
