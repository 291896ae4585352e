package e2e

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/harness"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

// TestNode renders offline, so its results do not depend on the machine's load.
func TestNode(t *testing.T) {
	t.Parallel()
	page := openKit(t, harness.Options{})
	noisy, clean := harness.Scene(rate)
	reference := harness.Must[samples](t, page, `async (noisy, lead) => {
		globalThis.noisy = noisy;
		globalThis.profile = await learnProfile(toBuffer([noisy]), { learn: [0, lead] });
		return render([noisy], 48000, { profile });
	}`, noisy, harness.Lead)
	wantCleaned(t, "the node", reference)
	run := func(t *testing.T, script string, args ...any) samples {
		t.Helper()
		return harness.Must[samples](t, page, script, args...)
	}

	t.Run("every rate cleans alike", func(t *testing.T) {
		want := clean.Level() - reference.Minus(clean).Level()
		for _, other := range []int{8000, 16000, 24000, 44100, 96000} {
			noisy, clean := harness.Scene(other)
			got := run(t, `(noisy, rate) => render([noisy], rate, { profile })`, noisy, other)
			// A wrong pitch or latency would ruin the match with the clean voice.
			if snr := clean.Level() - got.Minus(clean).Level(); !(math.Abs(snr-want) < 2) {
				t.Errorf("%d Hz: the SNR is %.1f dB, and %.1f at 48 kHz", other, snr, want)
			}
		}
	})

	t.Run("bypass and limit 0 pass the input at the stated latency", func(t *testing.T) {
		for _, engine := range engines {
			wantSame(t, engine+" bypassed", run(t, `(engine) => render([noisy], 48000, { engine }, ({ node }) => { node.bypass = true; })`, engine), noisy, -100)
		}
		wantSame(t, "limit 0", run(t, `() => render([noisy], 48000, { profile, limit: 0 })`), noisy, -100)
	})

	t.Run("the voice may be on any channel", func(t *testing.T) {
		for _, layout := range [][]bool{{true, true}, {false, true}, {false, false, true}, {false, false, false, true, false, false}} {
			got := run(t, `(layout) => render(layout.map((on) => on ? noisy : noisy.map(() => 0)), 48000, { profile })`, layout)
			wantSame(t, fmt.Sprint(layout), got, reference, -60)
		}
	})

	t.Run("NaN and Inf leave no trace", func(t *testing.T) {
		broken := slices.Clone(noisy)
		broken[3*rate], broken[3*rate+9] = float32(math.NaN()), float32(math.Inf(1))
		for channels := 1; channels <= 2; channels++ {
			got := run(t, `(broken, n) => render(Array(n).fill(broken), 48000, { profile })`, broken, channels)
			wantSame(t, "all", got, reference, -15)
			wantSame(t, "100 ms later", between(got, 3.1, 5), between(reference, 3.1, 5), -25)
		}
	})

	t.Run("an unplugged input gives silence and no burst", func(t *testing.T) {
		got := run(t, `() => render([noisy], 48000, { profile }, ({ node, source, context, at }) => {
			source.connect(new GainNode(context, { gain: 0 })).connect(context.destination); // so that it plays on
			at(0.5, () => source.disconnect(node));
			at(1.5, () => source.connect(node));
		})`)
		wantSilent(t, "unplugged", between(got, 0.6, 1.4))
		if level := between(got, 1.45, 1.9).Level(); !(level < harness.NoiseDB-8) {
			t.Errorf("plugged in again, the noise is at %.1f dB", level)
		}
		wantSame(t, "the voice", between(got, 2, 5), between(reference, 2, 5), -15)
	})

	t.Run("the word after minutes of silence is whole", func(t *testing.T) {
		got := harness.Must[struct{ Silence, Word samples }](t, page, `async (noisy) => {
			const gap = 120 * 16000, input = new Float32Array(noisy.length + gap + 48000);
			input.set(noisy);
			input.set(noisy.subarray(-48000), noisy.length + gap);
			const output = await render([input], 16000, { profile });
			return { silence: output.slice(-64000, -49000), word: output.slice(-48000) };
		}`, first(harness.Scene(16000)))
		wantSilent(t, "the gap", got.Silence)
		wantSame(t, "the first word", got.Word[:8000], sound.Voice(16000)[:8000], -10)
	})

	t.Run("changes mid-word act with no click", func(t *testing.T) {
		for name, change := range map[string]string{
			"tau": "node.tau.value = 20", "limit": "node.limit.value = 3", "bypass": "node.bypass = true", "profile": "node.setProfile(null)",
		} {
			got := run(t, `() => render([noisy], 48000, { profile }, ({ node, at }) => { at(2.5, () => `+change+`); })`)
			if !slices.Equal(between(got, 0, 2.4), between(reference, 0, 2.4)) || slices.Equal(got, reference) {
				t.Errorf("%s: want a change after 2.5 s, and none before", name)
			}
			wantSame(t, name+" keeps the delay", between(got, 2.6, 5), between(clean, 2.6, 5), -7)
			if click := treblePeak(between(got, 2.4, 2.7)); click > 1e-3 {
				t.Errorf("%s: a click of %g", name, click)
			}
		}
	})

	t.Run("a bad profile leaves the last good one, and the last call wins", func(t *testing.T) {
		got := run(t, `() => render([noisy], 48000, {}, ({ node }) =>
			Promise.allSettled([node.setProfile(null), node.setProfile(profile.buffer), node.setProfile(profile.slice(1))]))`)
		wantSame(t, "set", got, reference, -120)
		cleared := run(t, `() => render([noisy], 48000, {}, ({ node }) => Promise.all([node.setProfile(profile), node.setProfile(null)]))`)
		wantSame(t, "cleared", cleared, run(t, `() => render([noisy], 48000)`), -120)
	})

	t.Run("stats and bases describe the sound", func(t *testing.T) {
		got := harness.Must[struct {
			Stats []struct{ InputDb, OutputDb, Speech, ReductionDb float64 }
			Bases struct {
				Hertz         samples
				Noise, Speech []samples
			}
		}](t, page, `async () => {
			const stats = [];
			let bases;
			await render([noisy], 48000, { profile }, ({ node, at }) => {
				node.addEventListener('stats', ({ detail }) => stats.push(detail));
				at(4, async () => { bases = await node.bases(); });
			});
			await until(() => stats.length >= 52);
			return { stats, bases };
		}`)
		if len(got.Stats) != 52 {
			t.Errorf("%d stats in 5.25 s", len(got.Stats))
		}
		if s := got.Stats[15]; math.Abs(s.InputDb-harness.NoiseDB) > 2 || s.ReductionDb < 10 || math.Abs(s.InputDb-s.OutputDb-s.ReductionDb) > 0.1 || s.Speech > 0.5 {
			t.Errorf("in noise: %+v", s)
		}
		if s := got.Stats[25]; s.Speech < 0.5 || s.ReductionDb > 6 {
			t.Errorf("in speech: %+v", s)
		}
		if b := got.Bases; len(b.Noise) == 0 || len(b.Speech) == 0 || len(b.Noise[0]) != len(b.Hertz) || slices.Max(b.Speech[0]) != 1 {
			t.Errorf("%d noise and %d speech bases on %d points", len(b.Noise), len(b.Speech), len(b.Hertz))
		}
	})

	t.Run("speaking follows the talk, at any limit", func(t *testing.T) {
		got := harness.Must[[]string](t, page, `async () => {
			const log = [], input = new Float32Array(noisy.length + 96000);
			input.set(noisy);
			input.set(noisy.subarray(0, 96000), noisy.length);
			await render([input], 48000, { limit: 0 }, ({ node, at }) => {
				node.addEventListener('speaking', ({ detail }) => log.push('event ' + detail));
				for (const time of [1.9, 3, 6.5]) at(time, () => node.bases().then(() => log.push(time + ' s ' + node.speaking)));
			});
			return log;
		}`)
		if want := []string{"1.9 s false", "event true", "3 s true", "event false", "6.5 s false"}; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	})

	t.Run("a panic in the engine leaves the dry voice", func(t *testing.T) {
		got := harness.Must[struct {
			Output       samples
			Event, Later outcome
		}](t, page, `async () => {
			let failed, later;
			const output = await render([noisy, noisy], 48000, { profile, assets: spied }, ({ node, context, at }) => {
				failed = next(node, 'error');
				later = failed.then(() => outcome(node.setProfile(null)));
				at(3, () => spy(context, { panic: true }));
			});
			const { code, detail } = await failed;
			return { output, event: { code, message: detail.message }, later: await later };
		}`)
		wantSame(t, "before", between(got.Output, 0, 2.9), between(reference, 0, 2.9), -60)
		wantSame(t, "after", between(got.Output, 3.01, 5), between(noisy, 3.01, 5), -120)
		got.Event.want(t, "engine-failed", "panic")
		got.Later.want(t, "engine-failed")
	})

	t.Run("the dry voice is whole on any channel", func(t *testing.T) {
		for _, gains := range [][]float32{{1, -1}, {0, 0, 0, 1, 0, 0}} {
			got := run(t, `(gains) => render(gains.map((gain) => noisy.map((v) => gain * v)), 48000, { assets: spied }, ({ context, at }) => {
				at(3, () => spy(context, { panic: true }));
			})`, gains)
			wantSame(t, fmt.Sprint(gains), between(got, 3.01, 5), between(noisy, 3.01, 5), -60)
		}
	})
}

// treblePeak measures clicks: the test sounds have nothing above 8 kHz, and a step has.
// Each difference of neighbours passes 24 kHz whole and halves 8 kHz.
func treblePeak(s samples) (peak float64) {
	const differences = 12
	for range differences {
		s = s[1:].Minus(s)
	}
	for _, v := range s {
		peak = max(peak, math.Abs(float64(v))/(1<<differences))
	}
	return peak
}
