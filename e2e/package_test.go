package e2e

import (
	"net/http"
	"os/exec"
	"path"
	"slices"
	"sync"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// TestDownloads hosts only the two files that the guide says to copy.
func TestDownloads(t *testing.T) {
	t.Parallel()
	mux := kitSite()
	for _, name := range []string{"stillroom.wasm", "worklet.js"} {
		mux.Handle("/copied/"+name, harness.File("dist", "lib", name))
	}
	var mutex sync.Mutex
	var fetched []string
	page := harness.Visit(t, harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mutex.Lock()
		if folder, name := path.Split(r.URL.Path); folder == "/lib/" || folder == "/copied/" {
			fetched = append(fetched, name)
		}
		mutex.Unlock()
		mux.ServeHTTP(w, r)
	}))+"/kit/", harness.Options{})
	use := func(engine string) []string {
		wantCleaned(t, engine, harness.Must[samples](t, page, `async (noisy, engine, assets) =>
			render([noisy], 48000, { engine, assets, profile: await learnProfile(toBuffer([noisy]), { learn: [0, 2], assets }) })`,
			first(harness.Scene(rate)), engine, "/copied/"))
		mutex.Lock()
		defer mutex.Unlock()
		return slices.Compact(slices.Sorted(slices.Values(fetched)))
	}

	files := use("live")
	if !slices.Equal(files, []string{"index.js", "stillroom.wasm", "worklet.js"}) {
		t.Errorf("the default engine loads %v", files)
	}
	gzip := exec.Command("gzip", append([]string{"--stdout"}, files...)...)
	gzip.Dir = harness.Path("dist", "lib")
	packed, err := gzip.Output()
	t.Logf("they are %d kB gzipped", len(packed)/1000)
	if err != nil || len(packed) > 850e3 {
		t.Error("want at most 850 kB", err)
	}
	if files := use("rnr"); !slices.Contains(files, "rnr.js") {
		t.Errorf("rnr loads %v", files)
	}
}

func TestImportOnAServer(t *testing.T) {
	t.Parallel()
	node := exec.Command("node", "--input-type=module", "--eval", `
		import { isSupported, preload } from 'stillroom';
		import 'stillroom/react';
		import { stillroomEffect } from 'stillroom/jitsi';
		import { stillroomProcessor } from 'stillroom/livekit';
		console.log([isSupported(), await preload().catch(({ code }) => code), stillroomEffect().tau.value, stillroomProcessor().name].join());`)
	node.Dir = harness.Path()
	if output, err := node.CombinedOutput(); err != nil || string(output) != "false,unsupported,5,stillroom\n" {
		t.Errorf("%v: %s", err, output)
	}
}
