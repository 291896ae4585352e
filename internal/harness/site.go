package harness

import (
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"sync"
)

var root = sync.OnceValue(func() string {
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		panic(err)
	}
	return filepath.Dir(string(module))
})

// Path names a file of the repository that holds the working directory, such as Path("bin", "stillroom").
func Path(parts ...string) string { return filepath.Join(root(), filepath.Join(parts...)) }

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

// File answers every request with a file of the repository.
func File(parts ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, Path(parts...)) }
}
