//go:build !amd64

package vec

import "runtime"

var useSIMD = runtime.GOARCH == "wasm" || runtime.GOARCH == "arm64"
