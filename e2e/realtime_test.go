package e2e

import (
	"flag"
	"slices"
	"testing"
	"time"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

var seconds = flag.Int("seconds", 60, "how long a live benchmark runs; it runs once")

func liveOptions(b *testing.B) harness.Options {
	options := noisyMicrophone(b)
	options.Timeout = time.Duration(*seconds+180) * time.Second
	return options
}

func report(b *testing.B, metrics map[string]float64) {
	b.ReportMetric(0, "ns/op")
	for unit, value := range metrics {
		b.ReportMetric(value, unit)
	}
}

// BenchmarkCall sends the cleaned microphone and a camera through two RTCPeerConnections, with a capture
// in the middle. An empty worklet, in a context of its own, sends the same microphone at the same time.
func BenchmarkCall(b *testing.B) {
	mux := kitSite()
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
		const other = new AudioContext(), passed = other.createMediaStreamDestination();
		await other.audioWorklet.addModule('/empty.js');
		other.createMediaStreamSource(camera).connect(new AudioWorkletNode(other, 'empty')).connect(passed);

		const { received } = await (await import('/loopback.js')).loopback(new MediaStream([...stream.getTracks(), ...passed.stream.getTracks()]));
		Object.assign(document.body.appendChild(document.createElement('video')), { autoplay: true, srcObject: received });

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
		await Promise.all([sleep(seconds), sleep(seconds / 2 - 2.5).then(() => node.learnNoise()).catch((error) => {
			if (error.code !== 'capture-speech') throw error; // the work was done all the same
		})]);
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
