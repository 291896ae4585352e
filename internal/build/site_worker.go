package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// stamp matches the tag in which a page carries its own hash. Some hosts add their snippets to pages, so
// a page is known by that tag rather than by its bytes.
var stamp = regexp.MustCompile(`<meta name="stillroom-hash" [^>]*>`)

// buildServiceWorker makes dist/sw.js, which lists the rest of dist/ by content. So it changes
// whenever one of them does, and it refuses a half-uploaded site.
func buildServiceWorker() error {
	site := os.DirFS("dist")
	files := map[string]string{}
	version := sha256.New()
	err := fs.WalkDir(site, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || path == "sw.js" || strings.HasSuffix(path, ".d.ts") {
			return err
		}
		content, err := fs.ReadFile(site, path)
		if err != nil {
			return err
		}
		isPage := strings.HasSuffix(path, ".html")
		if isPage {
			content = stamp.ReplaceAll(content, nil)
		}
		sum := sha256.Sum256(content)
		version.Write(sum[:])
		files[path] = "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
		if !isPage {
			return nil
		}
		tag := `<head><meta name="stillroom-hash" content="` + files[path] + `">`
		return writeFile(filepath.Join("dist", path), bytes.Replace(content, []byte("<head>"), []byte(tag), 1))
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
