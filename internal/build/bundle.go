package main

import (
	"errors"

	"github.com/evanw/esbuild/pkg/api"
)

// bundle runs esbuild and returns its files unwritten. The format defaults to ES modules.
func bundle(options api.BuildOptions) ([]api.OutputFile, error) {
	options.Bundle = true
	options.Target = api.ES2022
	options.Charset = api.CharsetUTF8
	options.LogLevel = api.LogLevelWarning
	if options.Format == api.FormatDefault {
		options.Format = api.FormatESModule
	}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return nil, errors.New("esbuild failed")
	}
	return result.OutputFiles, nil
}

// writeBundle runs esbuild and writes its files.
func writeBundle(options api.BuildOptions) error {
	files, err := bundle(options)
	if err != nil {
		return err
	}
	for _, file := range files {
		if err := writeFile(file.Path, file.Contents); err != nil {
			return err
		}
	}
	return nil
}

// linkTo leaves the imports that match a pattern out of a bundle, and points them at url.
func linkTo(pattern, url string) api.Plugin {
	return api.Plugin{Name: "link", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: pattern}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			if args.Kind == api.ResolveEntryPoint {
				return api.OnResolveResult{}, nil
			}
			return api.OnResolveResult{Path: url, External: true}, nil
		})
	}}
}
