package main

import (
	"errors"

	"github.com/evanw/esbuild/pkg/api"
)

// buildLibrary makes dist/lib, the npm package. The scripts are not minified:
// apps do that themselves, and get readable stack traces until then.
func buildLibrary() error {
	return errors.Join(
		buildWasm("./wasm/core", "dist/lib/stillroom.wasm"),
		copyFiles("www/lib/types/*.d.ts", "dist/lib"),
		copyFiles("www/lib/livekit.js", "dist/lib"),
		copyFiles("www/lib/jitsi.js", "dist/lib"),
		writeBundle(api.BuildOptions{EntryPoints: []string{"www/lib/index.js"}, Outdir: "dist/lib"}),
		writeBundle(api.BuildOptions{
			EntryPoints: []string{"www/lib/react.js"},
			Outdir:      "dist/lib",
			External:    []string{"react"},
			Plugins:     []api.Plugin{linkTo(`^\./index\.js$`, "./index.js")},
		}),
		// One file, since bundlers do not follow a worklet's imports.
		writeBundle(api.BuildOptions{
			EntryPoints: []string{"www/lib/worklet/index.js"},
			Outfile:     "dist/lib/worklet.js",
		}),
	)
}

// buildCall makes dist/call, the example call.
func buildCall() error {
	return errors.Join(
		copyFiles("www/call/*.html", "dist/call"),
		copyFiles("www/call/*.css", "dist/call"),
		writeBundle(api.BuildOptions{
			EntryPoints: []string{"www/call/call.js"},
			Outdir:      "dist/call",
			Plugins:     []api.Plugin{linkTo("^stillroom$", "../lib/index.js")},
		}),
	)
}
