package harness

import (
	"io"
	"net/http"
	"path/filepath"
	"runtime"
)

// Path names a file of the repository, such as Path("bin", "stillroom").
func Path(parts ...string) string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(append([]string{filepath.Dir(file), "..", ".."}, parts...)...)
}

// Site serves dist/, and an empty page at /blank. Callers may add routes.
func Site() *http.ServeMux {
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServer(http.Dir(Path("dist"))))
	mux.Handle("/blank", Text("text/html", `<!doctype html><link rel="icon" href="data:,"><body>`))
	return mux
}

// Text answers every request with the same content.
func Text(contentType, content string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(w, content) // fails only when the browser has left
	}
}
