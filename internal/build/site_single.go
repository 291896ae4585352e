package main

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const singleFile = "stillroom.html"

// hostedOnly matches the lines of the page that mean nothing without the other files.
var hostedOnly = regexp.MustCompile(`(?m)^.* data-hosted\b.*\n`)

// buildSingleFile folds the built site into one page that runs from file://.
func buildSingleFile() error {
	site := os.DirFS("dist")
	script, scriptErr := singleFileScript()
	assets, assetsErr := packAssets(site)
	page, pageErr := fs.ReadFile(site, "index.html")
	style, styleErr := fs.ReadFile(site, "site.css")
	icon, iconErr := fs.ReadFile(site, "icons/icon.svg")
	if err := errors.Join(scriptErr, assetsErr, pageErr, styleErr, iconErr); err != nil {
		return err
	}
	html := strings.NewReplacer(
		`<link rel="stylesheet" href="site.css">`, "<style>"+string(style)+"</style>",
		`<script type="module" src="site.js"></script>`, `<script type="module">`+script+"</script>",
		"icons/icon.svg", "data:image/svg+xml;base64,"+base64.StdEncoding.EncodeToString(icon),
		"</body>", assets+"</body>",
	).Replace(hostedOnly.ReplaceAllString(string(page), ""))
	return writeFile(filepath.Join("dist", singleFile), []byte(html))
}

// singleFileScript bundles the page with the library, and with the loader of packed assets.
func singleFileScript() (string, error) {
	options, err := siteScript("www/app/main.js")
	if err != nil {
		return "", err
	}
	options.Alias["stillroom"] = "./dist/lib/index.js"
	options.Plugins = []api.Plugin{{Name: "inline", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: `^\./assets\.js$`}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{Path: filepath.Join(args.ResolveDir, "assets-inline.js")}, nil
		})
	}}}
	files, err := bundle(options)
	if err != nil {
		return "", err
	}
	return string(files[0].Contents), nil
}

// packAssets returns the elements that www/app/assets-inline.js reads.
func packAssets(site fs.FS) (string, error) {
	clips, err := fs.Glob(site, "clips/*.mp3")
	if err != nil {
		return "", err
	}
	var html strings.Builder
	for _, path := range append(clips, "view.wasm", "lib/stillroom.wasm", "lib/worklet.js") {
		content, readErr := fs.ReadFile(site, path)
		var packed bytes.Buffer
		zip := gzip.NewWriter(&packed)
		_, zipErr := zip.Write(content)
		if err := errors.Join(readErr, zipErr, zip.Close()); err != nil {
			return "", err
		}
		html.WriteString(`<script type="text/plain" id="` + path + `">` + base64.StdEncoding.EncodeToString(packed.Bytes()) + "</script>\n")
	}
	return html.String(), nil
}
