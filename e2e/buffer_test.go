package e2e

import (
	"encoding/base64"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

func TestBuffer(t *testing.T) {
	t.Parallel()
	page := openKit(t, harness.Options{})
	noisy, _ := harness.Scene(rate)
	harness.Must[any](t, page, `(samples) => { globalThis.noisy = samples; }`, noisy)

	t.Run("the browser and the command line agree", func(t *testing.T) {
		dir := t.TempDir()
		in, out, profilePath := harness.WAV(t, noisy, rate, 1, "pcm_f32le"), filepath.Join(dir, "out.wav"), filepath.Join(dir, "room")
		stillroom(t, "learn", harness.WAV(t, between(noisy, 0, 2), rate, 1, "pcm_f32le"), profilePath)
		profile, err := os.ReadFile(profilePath)
		if err != nil {
			t.Fatal(err)
		}
		for _, engine := range engines {
			stillroom(t, "denoise", "--force", "--engine", engine, "--tau", "8", "--limit", "40", "--profile", profilePath, in, out)
			want := harness.Decode(t, out, rate)
			got := harness.Must[map[string]samples](t, page, `async (engine, text) => {
				const options = { engine, tau: 8, limit: 40 }, profile = Uint8Array.fromBase64(text);
				const clean = async (more) => (await denoiseBuffer(toBuffer([noisy]), { ...options, ...more })).getChannelData(0);
				return {
					node: await render([noisy], 48000, { ...options, profile }),
					buffer: await clean({ profile }),
					learned: await clean({ learn: [0, 2] }),
				};
			}`, engine, base64.StdEncoding.EncodeToString(profile))
			for way, output := range got {
				t.Logf("%s, %s: the difference is %.0f dB", engine, way, output.Minus(want).Level()-want.Level())
				wantSame(t, engine+", "+way, output, want, -90)
			}
		}
	})

	t.Run("channels keep their places", func(t *testing.T) {
		got := harness.Must[struct {
			Channels []samples
			Progress []float64
		}](t, page, `async () => {
			const progress = [], input = toBuffer([noisy, noisy.map(() => 0), noisy.map((v) => -v / 2)]);
			const output = await denoiseBuffer(input, { learn: [0, 2], onProgress: (part) => progress.push(part) });
			return { channels: [output.getChannelData(0), output.getChannelData(1), output.getChannelData(2).map((v) => -2 * v)], progress };
		}`)
		wantCleaned(t, "left", got.Channels[0])
		wantSilent(t, "right", got.Channels[1])
		wantSame(t, "centre", got.Channels[2], got.Channels[0], -100)
		if len(got.Progress) < 3 || !slices.IsSorted(got.Progress) || slices.Max(got.Progress) != 1 {
			t.Errorf("progress: %v", got.Progress)
		}
	})

	t.Run("any length stays aligned", func(t *testing.T) {
		for _, length := range []int{1, 127, 1<<17 - 1, 1 << 17} {
			got := harness.Must[samples](t, page, `async (length) =>
				(await denoiseBuffer(toBuffer([noisy.slice(-length)], 44100), { limit: 0 })).getChannelData(0)`, length)
			wantSame(t, "limit 0", got, noisy[len(noisy)-length:], -100)
		}
	})

	t.Run("refusals", func(t *testing.T) {
		wantCodes(t, harness.Must[map[string]outcome](t, page, `async () => {
			const buffer = toBuffer([noisy]), profile = await learnProfile(buffer, { learn: [0, 2] });
			const clean = (options) => outcome(denoiseBuffer(buffer, options));
			const cancel = new AbortController();
			return {
				'aborted: half way': await clean({ signal: cancel.signal, onProgress: () => cancel.abort() }),
				'ok: a range that runs past the end': await outcome(denoiseBuffer(toBuffer([noisy.slice(0, 48000)]), { learn: [0, 5] })),
				'invalid-option: a backward range': await clean({ learn: [2, 1] }),
				'invalid-option: a range after the end': await clean({ learn: [6, 8] }),
				'invalid-option: a number for a range': await clean({ learn: 2 }),
				'invalid-option: learn and profile': await clean({ learn: [0, 2], profile }),
				'invalid-option: samples for a buffer': await outcome(denoiseBuffer(noisy)),
				'capture-too-short:': await clean({ learn: [0, 0.1] }),
				'capture-silent:': await outcome(learnProfile(toBuffer([new Float32Array(48000)]))),
				'capture-speech:': await clean({ learn: [2.3, 3.1] }),
				'unsupported: 4 kHz': await outcome(denoiseBuffer(toBuffer([noisy], 4000))),
				'ok: a good profile': await outcome(checkProfile(profile)),
				'profile-damaged: a changed byte': await clean({ profile: profile.with(40, profile[40] ^ 1) }),
				'profile-damaged: empty': await outcome(checkProfile(new Uint8Array())),
				'profile-damaged: a film': await outcome(checkProfile(new ArrayBuffer(1e8))),
				'invalid-option: a profile after JSON': await clean({ profile: JSON.parse(JSON.stringify(profile)) }),
			};
		}`))
	})
}
