package e2e

import (
	"context"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

const firefoxPreferences = `
user_pref("media.autoplay.default", 0);
user_pref("media.autoplay.block-webaudio", false);
user_pref("media.cubeb.force_mock_context", true);
user_pref("media.navigator.streams.fake", true);
user_pref("media.navigator.permission.disabled", true);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
`

// Firefox does not speak chromedp's protocol, so testdata/kit/firefox.js runs by itself and posts its results.
func TestFirefox(t *testing.T) {
	t.Parallel()
	var got struct {
		Error                string
		Node, Buffer, Stream []float32
	}
	ctx, finish := context.WithTimeout(t.Context(), 5*time.Minute)
	defer finish()
	noisy, _ := harness.Scene(rate)
	scene := harness.WAV(t, noisy, rate, 1, "pcm_f32le")
	decoded := make(chan error, 1)
	mux := kitSite()
	mux.Handle("/firefox", harness.Text("text/html", `<!doctype html><script type="module" src="/kit/firefox.js"></script>`))
	mux.HandleFunc("/scene.wav", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, scene) })
	mux.HandleFunc("POST /results", func(_ http.ResponseWriter, r *http.Request) { decoded <- json.NewDecoder(r.Body).Decode(&got) })
	url := harness.Serve(t, withHeader("Content-Security-Policy", strictCSP, mux)) + "/firefox"

	// Not t.TempDir: Firefox's processes may still write there as they end.
	profile, err := os.MkdirTemp("", "firefox")
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(profile)
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600); err != nil {
		t.Fatal(err)
	}
	firefox := exec.CommandContext(ctx, "firefox-esr", "--headless", "--no-remote", "--profile", profile, url)
	firefox.Env = append(os.Environ(), "HOME="+profile)
	if err := firefox.Start(); err != nil {
		t.Fatal(err)
	}
	select {
	case err = <-decoded:
	case <-ctx.Done():
		err = ctx.Err()
	}
	finish()
	_ = firefox.Wait() // it was killed
	if err != nil || got.Error != "" {
		t.Fatal(err, got.Error)
	}
	wantCleaned(t, "the node", got.Node)
	wantSame(t, "the buffer", got.Buffer, got.Node, -90)
	wantCleaned(t, "the stream", got.Stream)
}
