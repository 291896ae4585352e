//go:build bundlers

package e2e

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// installed is where ./build.sh bundlers put the tarball, a copy of testdata/app that has
// installed it, and in git/ an install from a git URL.
var installed = os.Getenv("STILLROOM_INSTALLED")

// inApp returns a shell command that runs in the installed app.
func inApp(t *testing.T, script string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "PATH=$PWD/node_modules/.bin:$PATH; "+script)
	cmd.Dir, cmd.Env = filepath.Join(installed, "app"), append(os.Environ(), "NEXT_TELEMETRY_DISABLED=1")
	cmd.Stdout, cmd.Stderr = t.Output(), t.Output()
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
	return cmd
}

func runInApp(t *testing.T, script string) {
	t.Helper()
	if err := inApp(t, script).Run(); err != nil {
		t.Fatalf("%s: %v", script, err)
	}
}

// appServer starts a server that listens on $PORT, and returns a proxy to it.
func appServer(t *testing.T, script string) http.Handler {
	t.Helper()
	port, err := harness.FreePort()
	if err != nil {
		t.Fatal(err)
	}
	server := inApp(t, "PORT="+port+"; "+script)
	if err := server.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = server.Wait() }) // it was killed
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	if harness.AwaitPort(ctx, port) != nil {
		t.Fatalf("%s never listened", script)
	}
	return httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: "127.0.0.1:" + port})
}

// folder serves a folder of the install, with a page at / that holds a script's tag.
func folder(dir, script string) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(filepath.Join(installed, dir))))
	mux.Handle("/{$}", harness.Text("text/html", "<!doctype html>"+script))
	return mux
}

// policyFor returns a strict policy, with the hashes of any scripts that Next.js has put into the page.
func policyFor(app http.Handler, path string) string {
	policy, page := "script-src 'self' 'wasm-unsafe-eval'", httptest.NewRecorder()
	app.ServeHTTP(page, httptest.NewRequest(http.MethodGet, "http://127.0.0.1"+path, nil))
	for _, script := range regexp.MustCompile(`<script[^>]*>([^<]+)</script>`).FindAllSubmatch(page.Body.Bytes(), -1) {
		hash := sha256.Sum256(script[1])
		policy += " 'sha256-" + base64.StdEncoding.EncodeToString(hash[:]) + "'"
	}
	return policy
}

// wantAppCleans opens a page that puts the library in globals, and cleans the scene with it.
func wantAppCleans(t *testing.T, app http.Handler, path string) {
	t.Helper()
	mux := http.NewServeMux()
	mux.Handle("/", app)
	mux.Handle("/kit/", kitSite())
	page := harness.Visit(t, harness.Serve(t, withHeader("Content-Security-Policy", policyFor(app, path), mux))+path, harness.Options{})
	for way, got := range harness.Must[map[string]samples](t, page, `async (noisy) => {
		const { until, next, render, toBuffer } = await import('/kit/kit.js');
		await until(() => globalThis.createDenoiser);
		const profile = await learnProfile(toBuffer([noisy]), { learn: [0, 2] });
		const results = { live: await render([noisy], 48000, { profile }), rnr: await render([noisy], 48000, { profile, engine: 'rnr' }) };
		const worker = globalThis.makeWorker?.(); // plain HTML has no such app
		if (!worker) return results;
		worker.postMessage([noisy, { sampleRate: 48000, profile, engine: 'rnr' }]);
		const { data } = await Promise.race([next(worker, 'message'), next(worker, 'error')]);
		if (!data?.length) throw data ?? new Error('the worker did not load');
		return { ...results, worker: data };
	}`, first(harness.Scene(rate))) {
		wantCleaned(t, path+", "+way, got)
	}
}

func TestInstalled(t *testing.T) {
	t.Run("publint", func(t *testing.T) { runInApp(t, "publint --strict ../stillroom-*.tgz") })
	t.Run("types", func(t *testing.T) {
		runInApp(t, "attw --config-path '"+harness.Path(".attw.json")+"' ../stillroom-*.tgz")
		runInApp(t, "'"+harness.Path("node_modules", ".bin", "tsc")+"' --noEmit --strict --skipLibCheck --module nodenext src/types.mts")
	})
	for _, dir := range []string{"app", "git"} {
		t.Run("plain HTML in "+dir, func(t *testing.T) {
			wantAppCleans(t, folder(dir+"/node_modules/stillroom/dist", `<script type="module" src="/kit/globals.js"></script>`), "/")
		})
	}
	for _, vite := range []string{"vite", "vite7"} {
		command := "node node_modules/" + vite + "/bin/vite.js "
		t.Run(vite+" dev", func(t *testing.T) {
			wantAppCleans(t, appServer(t, command+"--host 127.0.0.1 --port $PORT --force"), "/")
		})
		t.Run(vite+" dev in a workspace", func(t *testing.T) {
			wantAppCleans(t, appServer(t, command+"packages/web --host 127.0.0.1 --port $PORT --force"), "/")
		})
		t.Run(vite+" build", func(t *testing.T) {
			runInApp(t, command+"build --base ./ --outDir vite/sub")
			wantAppCleans(t, folder("app/vite", ""), "/sub/")
		})
	}
	t.Run("webpack", func(t *testing.T) {
		runInApp(t, "webpack --mode production --output-path webpack/static")
		// Its output is a classic script, which finds its folder through document.currentScript.
		wantAppCleans(t, folder("app/webpack", `<script defer src="/static/main.js"></script>`), "/")
	})
	for _, bundler := range []string{"turbopack", "webpack"} {
		t.Run("Next.js with "+bundler, func(t *testing.T) {
			runInApp(t, "next build --"+bundler)
			app := appServer(t, "next start -H 127.0.0.1 -p $PORT")
			wantAppCleans(t, app, "/")
			wantAppCleans(t, app, "/router")
		})
	}
}
