package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// installTarball returns a new folder, outside the checkout, that has the package in its node_modules.
func installTarball(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	// The copy has no scripts, since packing would run the build again under the other tests.
	install := exec.Command("sh", "-ec", `mkdir source app; cd source
		cp -r "$0/package.json" "$0/dist" "$0/docs" "$0/www" "$0/README.md" "$0/LICENSE" "$0/NOTICE" .
		npm pkg delete scripts; npm pack --silent; cd ../app
		echo {} >package.json; npm install --offline --no-audit --no-fund ../source/*.tgz`, harness.Path())
	install.Dir = dir
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return filepath.Join(dir, "app")
}

func TestTarballInNode(t *testing.T) {
	t.Parallel()
	app := installTarball(t)
	node := harness.Node(app)
	noisy, _ := harness.Scene(rate)

	t.Run("the guide's links work", func(t *testing.T) {
		docs := filepath.Join(app, "node_modules", "stillroom", "docs")
		for _, link := range regexp.MustCompile(`\]\(([\w./:-]+)[)#]`).FindAllStringSubmatch(readFile(t, "docs", "integration.md"), -1) {
			if _, err := os.Stat(filepath.Join(docs, link[1])); err != nil && !strings.HasPrefix(link[1], "https://") {
				t.Error(err)
			}
		}
	})

	t.Run("it agrees with the command, in blocks of any size", func(t *testing.T) {
		in, out := harness.WAV(t, noisy, rate, 1, "pcm_f32le"), filepath.Join(t.TempDir(), "out.wav")
		got := harness.Must[map[string]samples](t, node, `async (noisy, engines) => {
			const { createProcessor, learnProfile } = await import('stillroom/pcm'), results = {};
			const profile = await learnProfile(noisy.subarray(0, 96000), { sampleRate: 48000 });
			for (const engine of engines) {
				const processor = await createProcessor({ sampleRate: 48000, engine, profile, tau: 8 }), parts = [];
				processor.limit.value = 40;
				for (let at = 0, size = 0; at < noisy.length; at += size, size = (size * 7 + 1) % 9973) parts.push(processor.process(noisy.subarray(at, at + size)));
				results[engine] = Float32Array.from([...parts, processor.flush()].flatMap((part) => [...part])).slice(Math.round(processor.latency * 48000));
			}
			return results;
		}`, noisy, engines)
		for _, engine := range engines {
			stillroom(t, "denoise", "--force", "--engine", engine, "--tau", "8", "--limit", "40", "--learn", "0:2", in, out)
			wantSame(t, engine, got[engine], harness.Decode(t, out, rate), -90)
		}
	})

	t.Run("integers, channels, events and failures", func(t *testing.T) {
		got := harness.Must[struct {
			Facts    map[string]bool
			Outcomes map[string]outcome
		}](t, node, `async (noisy) => {
			let broken = false;
			WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, args) {
				const { exports } = new Instance(...args);
				return { exports: { ...exports, use: (id) => exports.use(broken ? -1 : id) } };
			} });
			const { createProcessor, learnProfile } = await import('stillroom/pcm'), facts = {}, log = [];
			const outcome = (run) => Promise.resolve().then(run).then(() => ({ code: 'ok' }), ({ name, code, message }) => ({ name, code, message }));
			const format = { sampleRate: 48000, channels: 2 }, [a, b] = [await createProcessor(format), await createProcessor(format)];
			for (const type of ['speaking', 'stats', 'error']) a.addEventListener(type, ({ detail }) => log.push(type === 'speaking' ? detail : type));

			const loud = Int16Array.from({ length: 2 * noisy.length }, (_, i) => Math.max(-32768, Math.min(32767, noisy[i >> 1] * (i % 2 ? 1e5 : 4e5))));
			const integers = a.process(loud), floats = b.process(Float32Array.from(loud, (v) => v / 32768));
			facts['the floats pass full scale'] = floats.some((v) => Math.abs(v) > 1);
			facts['the integers saturate'] = integers instanceof Int16Array && floats.every((v, i) => Math.abs(Math.max(-32768, Math.min(32767, v * 32768)) - integers[i]) <= 0.5);
			facts['there are ten stats a second, and the talk is noticed'] = log.filter((type) => type === 'stats').length === 50 && log.includes(true) && a.speaking;
			facts['the load is known'] = a.stats.load > 0;
			const tail = a.flush();
			facts["the tail has the last block's type"] = tail instanceof Int16Array && tail.length === Math.round(2 * a.latency * 48000);

			const outcomes = {
				'invalid-option: no rate': await outcome(() => createProcessor()),
				'invalid-option: bytes': await outcome(() => a.process(Buffer.alloc(8))),
				'invalid-option: half a frame': await outcome(() => a.process(new Int16Array(3))),
				'invalid-option: an unknown engine': await outcome(() => createProcessor({ ...format, engine: 'wiener' })),
				'unsupported: 4 kHz': await outcome(() => createProcessor({ sampleRate: 4000 })),
				'unsupported: 65 channels': await outcome(() => createProcessor({ ...format, channels: 65 })),
				'profile-damaged:': await outcome(() => a.setProfile(new Uint8Array(99))),
				'capture-silent:': await outcome(() => learnProfile(new Int16Array(96000), format)),
				'asset-failed: a missing folder': await outcome(() => createProcessor({ ...format, assets: 'missing' })),
				'ok: a folder': await outcome(() => createProcessor({ ...format, assets: 'node_modules/stillroom/dist/lib' })),
				'aborted: before': await outcome(() => createProcessor({ ...format, signal: AbortSignal.abort() })),
				'aborted: destroyed twice': await outcome(() => [b.destroy(), b.destroy(), b.process(loud)]),
			};

			broken = true;
			const passed = [a.process(loud), a.process(loud)];
			facts['a failed engine passes the sound, and says so once'] = passed.every((each) => String(each) === String(loud)) && log.filter((type) => type === 'error').length === 1;
			broken = false;
			facts['the next processor cleans again'] = String((await createProcessor(format)).process(loud)) === String(integers);
			return { facts, outcomes };
		}`, noisy)
		wantFacts(t, got.Facts)
		wantCodes(t, got.Outcomes)
	})

	t.Run("a hundred streams share one module, and give their memory back", func(t *testing.T) {
		got := harness.Must[struct {
			Instances        int
			Each, Growth     float64
			AloneAndTogether []samples
		}](t, node, `async (noisy) => {
			const memories = [], bytes = () => memories[0].buffer.byteLength;
			WebAssembly.Instance = new Proxy(WebAssembly.Instance, { construct(Instance, args) {
				const instance = new Instance(...args);
				memories.push(instance.exports.mem);
				return instance;
			} });
			const { createProcessor } = await import('stillroom/pcm');
			const hundred = () => Promise.all(Array.from({ length: 100 }, () => createProcessor({ sampleRate: 48000 })));
			const all = await hundred(), each = bytes() / 100, blocks = [noisy.subarray(96000, 98400), noisy.subarray(98400, 100800)];
			const together = blocks.map((block) => all.map((processor, i) => processor.process(i === 50 ? block : noisy.subarray(i, i + 100)))[50]);
			const last = await createProcessor({ sampleRate: 48000 }), alone = blocks.map((block) => last.process(block));
			const churn = async () => {
				for (let round = 0; round < 2; round++) {
					for (const processor of await hundred()) processor.destroy();
					await hundred(); // and these are only dropped
					await new Promise((done) => setTimeout(done));
					gc();
					await new Promise((done) => setTimeout(done, 20));
				}
				return bytes();
			};
			const settled = await churn();
			return { instances: memories.length, each, growth: (await churn()) / settled, aloneAndTogether: [alone[1], together[1]] };
		}`, noisy)
		t.Logf("%.0f kB each, with the module's own share; 400 more then took %.2f times the memory", got.Each/1000, got.Growth)
		if got.Instances != 1 || got.Each > 1e6 || got.Growth > 1.3 {
			t.Errorf("%d instances; want one, under 1 MB for each stream, and no growth", got.Instances)
		}
		if alone := got.AloneAndTogether[0]; !slices.Equal(alone, got.AloneAndTogether[1]) || slices.Max(alone) == 0 {
			t.Error("a stream among others differs from one alone")
		}
	})
}
