package main

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// buildServiceWorker makes dist/sw.js, which lists the rest of dist/ by content. So it changes
// whenever one of them does, and it refuses a half-uploaded site.
func buildServiceWorker() error {
	site := os.DirFS("dist")
	files := map[string]string{}
	version := sha256.New()
	err := fs.WalkDir(site, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == "sw.js" || path == singleFile || strings.HasSuffix(path, ".d.ts") {
			return err
		}
		content, err := fs.ReadFile(site, path)
		sum := sha256.Sum256(content)
		version.Write(sum[:])
		files[path] = "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
		if strings.HasSuffix(path, ".html") {
			files[path] = "" // some hosts add their own snippets to pages
		}
		return err
	})
	if err != nil {
		return err
	}
	list, err := json.Marshal(files)
	if err != nil {
		return err
	}
	return writeBundle(api.BuildOptions{
		EntryPoints: []string{"www/sw/sw.js"},
		Outfile:     "dist/sw.js",
		Format:      api.FormatIIFE,
		Define:      map[string]string{"FILES": string(list), "VERSION": fmt.Sprintf(`"%.8x"`, version.Sum(nil))},
	})
}
