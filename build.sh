#!/usr/bin/env bash
# ./build.sh            build bin/stillroom and dist/; needs only Go
# ./build.sh STEP...    build some of it: command, lib, call, site
# ./build.sh serve      build, then serve dist/ on this computer
# ./build.sh test       lint, check types and run the tests; installs what is missing
# ./build.sh lint       the first part of that
# ./build.sh bundlers   install the package into Vite, webpack and Next.js apps and test them (slow)
set -euo pipefail
cd "$(dirname "$0")"
export GOTOOLCHAIN=go1.27.3 # the first with WebAssembly SIMD

golangci_version=v2.15.0
golangci=$PWD/.cache/golangci-lint-$golangci_version
python=$PWD/.cache/python

say() { printf '\n== %s\n' "$*"; }

build() { go run ./internal/build "$@"; }

# need COMMAND:PACKAGE... installs the Debian packages of the commands that are missing.
need() {
	local pair missing=() sudo=()
	for pair; do command -v "${pair%:*}" >/dev/null || missing+=("${pair#*:}"); done
	((${#missing[@]})) || return 0
	say "installing ${missing[*]}"
	((EUID == 0)) || sudo=(sudo)
	"${sudo[@]}" apt-get update -qq
	"${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}"
}

# node_modules DIR installs DIR's locked npm packages, unless they are there.
node_modules() {
	need npm:npm
	[[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] || (cd "$1" && npm ci --ignore-scripts)
}

lint() {
	node_modules .
	[[ -d $golangci ]] || GOBIN=$golangci go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$golangci_version"
	[[ -x $python/bin/mypy ]] || micromamba create -qy -p "$python" -c conda-forge python=3.11 ruff=0.16 mypy=2.3 numpy=2.4

	say golangci-lint
	"$golangci/golangci-lint" run
	GOOS=js GOARCH=wasm "$golangci/golangci-lint" run ./wasm/... "${portable[@]}"
	say "biome and tsc"
	npx biome ci --error-on-warnings
	for project in www/tsconfig*.json; do npx tsc -p "$project"; done
	say "ruff and mypy"
	"$python/bin/ruff" check train
	"$python/bin/ruff" format --check train
	"$python/bin/mypy" train
}

# The packages that the browser runs.
portable=(./dsp/... ./internal/vec ./internal/stft ./internal/downmix)

run_tests() {
	need chromium:chromium firefox-esr:firefox-esr ffmpeg:ffmpeg qemu-aarch64:qemu-user ip:iproute2
	build
	say "Go tests"
	go list ./... | grep -v /e2e | xargs go test
	say "Go tests in WebAssembly"
	# Go's wasm runner has room for only 8 kB of environment.
	GOOS=js GOARCH=wasm go test -short -exec "env -i PATH='$(go env GOROOT)/lib/wasm:$(dirname "$(command -v node)"):/usr/bin:/bin' go_js_wasm_exec" "${portable[@]}"
	say "kernel tests on arm64"
	GOARCH=arm64 go test -short -exec qemu-aarch64 ./internal/vec
	say "the command for other systems"
	for target in darwin/arm64 windows/amd64; do
		CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} go build -o /dev/null ./cmd/stillroom
	done
	say "browser tests"
	go test -count=1 ./e2e
}

case ${1:-} in
serve) build && exec go run serve.go "${@:2}" ;;
lint) lint ;;
test)
	lint
	run_tests
	;;
bundlers)
	need chromium:chromium
	node_modules e2e/bundlers
	build lib
	go test -count=1 -v -timeout 20m -tags bundlers ./e2e/bundlers
	;;
-h | --help | help) sed -n '2,7s/^# //p' build.sh ;;
*) build "$@" ;;
esac
