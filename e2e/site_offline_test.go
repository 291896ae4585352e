package e2e

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// watchRequests fails the test if the page asks for anything outside a folder, from now on.
func (v visitor) watchRequests(folder string) {
	var mu sync.Mutex
	var asked []string
	v.check(nil, chromedp.Listen(v.page.Ctx, func(event any) {
		if request, ok := event.(*network.EventRequestWillBeSent); ok {
			mu.Lock()
			defer mu.Unlock()
			asked = append(asked, request.Request.URL)
		}
	}))
	v.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		if len(asked) == 0 {
			v.Error("saw no requests")
		}
		for _, url := range asked {
			if !strings.HasPrefix(url, folder) && !strings.HasPrefix(url, "data:") && !strings.HasPrefix(url, "blob:") {
				v.Errorf("the page asked for %s", url)
			}
		}
	})
}

func TestSiteWorksOfflineInAFolder(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.StripPrefix("/some/folder", harness.Site()))
	defer server.Close()
	folder := server.URL + "/some/folder/"
	v := visitURL(t, folder, harness.Options{})
	v.until(`navigator.serviceWorker.controller`)
	installable, err := chromedp.Call(v.page.Ctx, page.GetInstallabilityErrors, struct{}{})
	v.check(nil, err)
	for _, reason := range installable.InstallabilityErrors {
		t.Errorf("not installable: %s", reason.ErrorID)
	}

	server.Close()
	v.check(chromedp.Call(v.page.Ctx, network.ClearBrowserCache, struct{}{}))
	v.watchRequests(folder)
	v.open(folder + "?from=mail")
	v.wantExampleCleaned("typing")
	v.openFile(sceneFile(t))
	wantCleaned(t, "a file", harness.Decode(t, v.download("#download"), rate))
	if saved, err := os.ReadFile(v.download("#one-file")); err != nil || string(saved) != readFile(t, "dist", "stillroom.html") {
		t.Errorf("the one-file page was saved as %d other bytes: %v", len(saved), err)
	}
}

func TestSiteUpdatesAllItsFilesTogether(t *testing.T) {
	t.Parallel()
	const first, oldModule, oldPage, second = 0, 1, 2, 3
	const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; media-src blob:"
	var release atomic.Int32
	files := harness.Site()
	worker := strings.ReplaceAll(readFile(t, "dist", "sw.js"), "family + ", `family + "next" + `)
	index := strings.Replace(readFile(t, "dist", "index.html"), "<title>", "<title>Second ", 1)
	site := harness.Serve(t, withHeader("Content-Security-Policy", policy,
		http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch now := release.Load(); {
			case now != first && r.URL.Path == "/sw.js":
				harness.Text("text/javascript", worker)(w, r)
			case now == oldPage && r.URL.Path == "/":
				harness.Text("text/html", strings.Replace(index, `content="sha256-`, `content="sha256-old`, 1))(w, r)
			case now != first && r.URL.Path == "/":
				harness.Text("text/html", index)(w, r)
			case now == oldModule && r.URL.Path == "/view.wasm":
				harness.Text("application/wasm", "another version's")(w, r)
			default:
				files.ServeHTTP(w, r)
			}
		})))
	v := visitURL(t, site, harness.Options{})
	v.until(`navigator.serviceWorker.controller`)
	const update = `navigator.serviceWorker.ready.then((it) => it.update()).then((it) => until(() => !it.installing))`

	for _, halfUploaded := range []int32{oldModule, oldPage} {
		release.Store(halfUploaded)
		v.run(update)
		v.open(site)
		v.want(`!document.title.startsWith('Second') && (await caches.keys()).length === 1 && $('#update').hidden`)
	}

	v.run(update)
	release.Store(second)
	v.run(update)
	v.until(`$('#update').checkVisibility() && !document.title.startsWith('Second')`)
	loads := chromedp.Events(v.page.Ctx, page.LoadEventFired)
	v.click("#reload")
	for event, err := range loads {
		v.check(event, err)
		break
	}
	v.awaitCleaned()
	v.until(`document.title.startsWith('Second') && (await caches.keys()).every((name) => name.includes('next'))`)
	v.openFile(sceneFile(t))
}

func TestSiteAsOneFile(t *testing.T) {
	t.Parallel()
	alone := visitor{TB: t}.write("from the mail.html", []byte(readFile(t, "dist", "stillroom.html")))
	address := (&url.URL{Scheme: "file", Path: alone}).String()
	v := visitURL(t, address, noisyMicrophone(t))
	v.watchRequests(address)
	v.open(address)
	v.wantExampleCleaned("babble")
	v.openFile(sceneFile(t))
	wantCleaned(t, "a file", harness.Decode(t, v.download("#download"), rate))
	v.click("microphone")
	v.click("#microphone")
	v.until(`$('#input-level').value > -45 && $('#output-level').value < $('#input-level').value - 10`)
}
