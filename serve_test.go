package main

import (
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestListenStaysOnLoopbackWhenThePortIsTaken(t *testing.T) {
	first, err := listen(0)
	must(t, err)
	defer first.Close()
	second, err := listen(first.Addr().(*net.TCPAddr).Port)
	must(t, err)
	defer second.Close()
	for _, listener := range []net.Listener{first, second} {
		if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
			t.Errorf("listening on %s", listener.Addr())
		}
	}
}

func TestHandlerServesOnlyTheSite(t *testing.T) {
	dir := t.TempDir()
	dist := filepath.Join(dir, "dist")
	must(t, os.Mkdir(dist, 0o755))
	must(t, os.WriteFile(filepath.Join(dist, "a.wasm"), []byte("public"), 0o644))
	must(t, os.WriteFile(filepath.Join(dir, "notes"), []byte("private"), 0o644))
	must(t, os.Symlink("../notes", filepath.Join(dist, "link")))
	site, err := os.OpenRoot(dist)
	must(t, err)
	get := func(path string) *httptest.ResponseRecorder {
		response := httptest.NewRecorder()
		handler(site).ServeHTTP(response, httptest.NewRequest(http.MethodGet, path, nil))
		return response
	}
	if got := get("/a.wasm"); got.Body.String() != "public" || got.Header().Get("Content-Type") != "application/wasm" {
		t.Errorf("a.wasm: %q as %s", got.Body, got.Header().Get("Content-Type"))
	}
	for _, path := range []string{"/../notes", "/link"} {
		if strings.Contains(get(path).Body.String(), "private") {
			t.Errorf("%s reaches outside dist", path)
		}
	}
}
