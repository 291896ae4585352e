package e2e

import (
	"math"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

type samples = harness.Samples

const (
	rate      = 48000
	strictCSP = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src data:"
)

var engines = []string{"live", "plca", "rnr"}

// kitSite serves dist/, and at /kit/ a page whose globals are the library and testdata/kit/kit.js.
func kitSite() *http.ServeMux {
	mux := harness.Site()
	mux.Handle("/kit/", http.FileServer(http.Dir(harness.Path("e2e", "testdata"))))
	mux.Handle("/loopback.js", harness.File("www", "call", "loopback.js"))
	mux.Handle("/livekit-client.js", harness.File("node_modules", "livekit-client", "dist", "livekit-client.esm.mjs"))
	return mux
}

func withHeader(name, value string, handler http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set(name, value)
		handler.ServeHTTP(w, r)
	}
}

// openKit opens the kit's page under a strict Content-Security-Policy.
func openKit(t testing.TB, options harness.Options) *harness.Page {
	t.Helper()
	return harness.Visit(t, harness.Serve(t, withHeader("Content-Security-Policy", strictCSP, kitSite()))+"/kit/", options)
}

// noisyMicrophone loops harness.Scene as the fake microphone.
func noisyMicrophone(t testing.TB) harness.Options {
	noisy, _ := harness.Scene(rate)
	return harness.Options{Microphone: harness.Microphone(t, noisy, rate)}
}

func readFile(t testing.TB, parts ...string) string {
	t.Helper()
	content, err := os.ReadFile(harness.Path(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// stillroom runs the command line.
func stillroom(t *testing.T, args ...string) {
	t.Helper()
	if output, err := exec.Command(harness.Path("bin", "stillroom"), args...).CombinedOutput(); err != nil {
		t.Fatalf("stillroom %v: %v: %s", args, err, output)
	}
}

func first[T any](a, _ T) T { return a }

// between cuts 48 kHz samples, in seconds.
func between(s samples, from, to float64) samples { return s[int(from*rate):int(to*rate)] }

// outcome is what the kit's function of that name returns.
type outcome struct{ Name, Code, Message string }

func (o outcome) want(t *testing.T, code string, phrases ...string) {
	t.Helper()
	if o.Code != code || (o.Name == "AbortError") != (code == "aborted") {
		t.Errorf("got %+v, want the code %s", o, code)
	}
	for _, phrase := range phrases {
		if !strings.Contains(o.Message, phrase) {
			t.Errorf("%q does not say %q", o.Message, phrase)
		}
	}
}

// wantCodes checks outcomes that are named "CODE: case".
func wantCodes(t *testing.T, outcomes map[string]outcome) {
	t.Helper()
	if len(outcomes) == 0 {
		t.Fatal("no outcomes")
	}
	for name, got := range outcomes {
		code, _, _ := strings.Cut(name, ":")
		t.Run(name, func(t *testing.T) { got.want(t, code) })
	}
}

// wantSame checks that two sounds differ by no more than dB, relative to the second.
func wantSame(t *testing.T, what string, got, want samples, dB float64) {
	t.Helper()
	if difference := got.Minus(want).Level() - want.Level(); len(got) != len(want) || !(difference <= dB) {
		t.Errorf("%s: %d and %d samples that differ by %.1f dB, want at most %g", what, len(got), len(want), difference, dB)
	}
}

var cleanVoiceDB = sync.OnceValue(func() float64 {
	_, clean := harness.Scene(rate)
	_, voice := harness.FloorAndVoice(clean, rate)
	return voice
})

// isCleaned judges a recording of the whole harness.Scene, from any point in its loop.
func isCleaned(t *testing.T, what string, got samples) bool {
	t.Helper()
	floor, voice := harness.FloorAndVoice(got, rate)
	t.Logf("%s: the noise falls by %.1f dB, and the voice by %.1f dB", what, harness.NoiseDB-floor, cleanVoiceDB()-voice)
	return floor < harness.NoiseDB-10 && math.Abs(voice-cleanVoiceDB()) < 4
}

func wantCleaned(t *testing.T, what string, got samples) {
	t.Helper()
	if !isCleaned(t, what, got) {
		t.Errorf("%s: want the noise 10 dB down and the voice within 4 dB", what)
	}
}

// wantTrackCleaned records the live track that an expression gives. On a busy machine a browser
// stretches and drops sound, so a recording may miss part of the scene, and there are several tries.
func wantTrackCleaned(t *testing.T, page *harness.Page, track string) {
	t.Helper()
	for range 4 {
		if isCleaned(t, track, harness.Must[samples](t, page, "() => record("+track+", 5)")) {
			return
		}
	}
	t.Errorf("%s is not cleaned", track)
}

func wantSilent(t *testing.T, what string, got samples) {
	t.Helper()
	if level := got.Level(); !(level < -90) {
		t.Errorf("%s: %.1f dB, want silence", what, level)
	}
}

func wantFacts(t *testing.T, facts map[string]bool) {
	t.Helper()
	if len(facts) == 0 {
		t.Fatal("no facts")
	}
	for fact, holds := range facts {
		if !holds {
			t.Errorf("not true: %s", fact)
		}
	}
}
