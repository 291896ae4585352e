package e2e

import (
	"encoding/json"
	"flag"
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/tracing"
	"github.com/chromedp/chromedp"

	"github.com/stillroom-audio/stillroom/e2e/harness"
)

// These benchmarks measure what a live call needs. Each runs once, whatever -benchtime says.

var seconds = flag.Int("seconds", 60, "how long the live benchmarks run")

func report(b *testing.B, metrics map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, value := range metrics {
		b.ReportMetric(value, unit)
	}
}

func quantile(values []float64, part float64) float64 {
	return slices.Sorted(slices.Values(values))[int(part*float64(len(values)-1))]
}

// BenchmarkReady times the first createDenoiser of a new browser, with the files in its HTTP cache.
func BenchmarkReady(b *testing.B) {
	site := harness.Serve(b, withHeader("Cache-Control", "max-age=3600", kitSite()))
	var plain, withProfile []float64
	var profile []byte
	for i := range 10 {
		page := harness.Visit(b, site+"/kit/", harness.Options{})
		times := &plain
		if i%2 == 1 {
			times = &withProfile
		}
		*times = append(*times, harness.Must[float64](b, page, `async (text) => {
			for (const file of ['stillroom.wasm', 'worklet.js']) await (await fetch('/lib/' + file + '?no-inline')).bytes();
			const context = new AudioContext(), profile = text ? Uint8Array.fromBase64(text) : null;
			await sleep(1); // for the browser's own start
			const start = performance.now();
			await createDenoiser(context, { profile });
			return performance.now() - start;
		}`, profile[:i%2*len(profile)]))
		profile = harness.Must[[]byte](b, page, `(noise) => learnProfile(toBuffer([noise]))`, harness.Noise(rate, 5))
		page.Close()
	}
	report(b, map[string]float64{"ms": quantile(plain, 0.5), "ms-with-profile": quantile(withProfile, 0.5)})
}

// BenchmarkCapture times a page's first five-second capture, from its end until the profile is in use.
func BenchmarkCapture(b *testing.B) {
	for _, engine := range engines {
		b.Run(engine, func(b *testing.B) {
			report(b, map[string]float64{"ms": harness.Must[float64](b, openKit(b, harness.Options{}), `async (engine, noise) => {
				const { node } = await denoiseStream(loop(noise), { engine });
				let end;
				await node.learnNoise({ seconds: 5, onProgress: () => { end = performance.now(); } });
				return performance.now() - end;
			}`, engine, harness.Noise(rate, 5))})
		})
	}
}

// BenchmarkQuanta reads from Chromium's trace the processor time of every live quantum at 48 kHz,
// from the first, with a capture in the middle.
func BenchmarkQuanta(b *testing.B) {
	for _, engine := range engines {
		b.Run(engine, func(b *testing.B) {
			page := openKit(b, liveOptions(b))
			times := traceQuanta(b, page, func() {
				harness.Must[any](b, page, `async (engine, seconds) => {
					const microphone = await navigator.mediaDevices.getUserMedia({ audio: MICROPHONE });
					const { node, stop } = await denoiseStream(microphone, { engine, context: new AudioContext({ sampleRate: 48000 }) });
					await Promise.all([sleep(seconds), sleep(seconds / 2 - 2.5).then(() => node.learnNoise())]);
					stop();
				}`, engine, *seconds)
			})
			report(b, map[string]float64{
				"quanta": float64(len(times)), "µs-99%": quantile(times, 0.99), "µs-99.9%": quantile(times, 0.999), "µs-worst": quantile(times, 1),
			})
		})
	}
}

func liveOptions(b *testing.B) harness.Options {
	options := noisyMicrophone(b)
	options.Timeout = time.Duration(*seconds+180) * time.Second
	return options
}

func traceQuanta(b *testing.B, page *harness.Page, run func()) (microseconds []float64) {
	check := func(_ any, err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	complete := make(chan struct{})
	check(nil, chromedp.Listen(page.Ctx, func(message any) {
		switch message := message.(type) {
		case *tracing.EventTracingComplete:
			close(complete)
		case *tracing.EventDataCollected:
			for _, text := range message.Value {
				var event struct {
					Name string
					Tdur float64
				}
				if json.Unmarshal(text, &event) == nil && event.Name == "AudioWorkletProcessor::Process" {
					microseconds = append(microseconds, event.Tdur)
				}
			}
		}
	}))
	check(chromedp.Call(page.Ctx, tracing.Start, tracing.StartParams{TraceConfig: &tracing.TraceConfig{
		IncludedCategories: []string{"disabled-by-default-audio-worklet"}, ExcludedCategories: []string{"*"},
	}}))
	run()
	check(chromedp.Call(page.Ctx, tracing.End, cdp.Empty{}))
	<-complete
	return microseconds
}

// BenchmarkCall sends the cleaned microphone and a camera through two RTCPeerConnections, with a capture
// in the middle. An empty worklet carries the same microphone at the same time, in a context of its own.
func BenchmarkCall(b *testing.B) {
	mux := kitSite()
	mux.HandleFunc("/loopback.js", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFile(w, r, harness.Path("www", "call", "loopback.js"))
	})
	mux.Handle("/empty.js", harness.Text("text/javascript", `registerProcessor('empty', class extends AudioWorkletProcessor {
		process([[input]], [[output]]) { if (input) output.set(input); return true; }
	});`))
	options := liveOptions(b)
	options.Flags = map[string]any{"js-flags": "--expose-gc", "enable-precise-memory-info": true}
	type reading struct {
		Underruns, EmptyUnderruns, WasmBytes, HeapBytes float64
		Microphone, Cleaned, Empty                      samples
	}
	got := harness.Must[[2]reading](b, harness.Visit(b, harness.Serve(b, mux)+"/kit/", options), `async (seconds) => {
		const camera = await navigator.mediaDevices.getUserMedia({ audio: MICROPHONE, video: { width: 160, frameRate: 10 } });
		const { stream, node } = await denoiseStream(camera, { assets: spied });
		const { received } = await (await import('/loopback.js')).loopback(stream);
		Object.assign(document.body.appendChild(document.createElement('video')), { autoplay: true, srcObject: received });

		const other = new AudioContext(), passed = other.createMediaStreamDestination();
		await other.audioWorklet.addModule('/empty.js');
		other.createMediaStreamSource(camera).connect(new AudioWorkletNode(other, 'empty')).connect(passed);

		const meter = new AudioContext({ sampleRate: 48000 });
		const sources = [camera, stream, passed.stream].map((each) => meter.createMediaStreamSource(each));
		for (const source of sources) source.connect(new GainNode(meter, { gain: 0 })).connect(meter.destination);
		const read = async () => {
			const recordings = (await tap(sources, 3)).map((recording) => new Blob([recording])); // off the heap
			gc();
			return {
				recordings,
				heapBytes: performance.memory.usedJSHeapSize,
				wasmBytes: (await spy(node.context)).bytes,
				underruns: node.context.playbackStats.underrunEvents,
				emptyUnderruns: other.playbackStats.underrunEvents,
			};
		};
		const start = await read();
		await Promise.all([sleep(seconds), sleep(seconds / 2 - 2.5).then(() => node.learnNoise())]);
		return Promise.all([start, await read()].map(async ({ recordings, ...rest }) => {
			const [microphone, cleaned, empty] = await Promise.all(recordings.map(async (blob) => new Float32Array(await blob.arrayBuffer())));
			return { ...rest, microphone, cleaned, empty };
		}));
	}`, *seconds)
	start, end := got[0], got[1]
	report(b, map[string]float64{
		"underruns": end.Underruns - start.Underruns, "empty-underruns": end.EmptyUnderruns - start.EmptyUnderruns,
		"wasm-kB-growth": (end.WasmBytes - start.WasmBytes) / 1000, "heap-kB-growth": (end.HeapBytes - start.HeapBytes) / 1000,
		"delay-ms-start": delayMs(start.Microphone, start.Cleaned), "empty-delay-ms-start": delayMs(start.Microphone, start.Empty),
		"delay-ms-end": delayMs(end.Microphone, end.Cleaned), "empty-delay-ms-end": delayMs(end.Microphone, end.Empty),
	})
}

// delayMs finds the lag, of up to half a second, at which out matches in best.
func delayMs(in, out samples) float64 {
	matches := make([]float32, rate/2)
	for lag := range matches {
		for i := 0; i+len(matches) < len(in); i += 7 {
			matches[lag] += in[i] * out[i+lag]
		}
	}
	return 1000 * float64(slices.Index(matches, slices.Max(matches))) / rate
}
