//go:build install

package main

import (
	"fmt"
	"os"
	"testing"
)

const importer = `package main

import (
	"fmt"
	"math/rand"

	"github.com/stillroom-audio/stillroom/dsp"
)

func main() {
	noise := make([]float32, 3*48000)
	for i := range noise {
		noise[i] = float32(rand.NormFloat64() / 100)
	}
	profile, err := dsp.Learn(noise[:96000], 48000, 1)
	if err != nil {
		panic(err)
	}
	denoiser, err := dsp.New(dsp.Config{SampleRate: 48000, Channels: 1, Profile: profile})
	if err != nil {
		panic(err)
	}
	denoiser.Process(noise, noise)
	fmt.Println("cleaned:", denoiser.Stats().ReductionDB > 6)
}
`

// TestModuleFromGit uses the module as someone outside the checkout does, with no build flag.
// It compiles everything again, so it runs only with -tags install.
func TestModuleFromGit(t *testing.T) {
	d := newDesk(t)
	d.save("in.wav", mono, scene(16000, 1))
	d.check(os.Mkdir(d.path("app"), 0o777))
	d.check(os.WriteFile(d.path("app/main.go"), []byte(importer), 0o600))
	// The module cache is the test's own, and is filled from the usual one.
	// -trimpath only lets the build cache serve a path that changes with every run.
	d.run(fmt.Sprintf(`set -e; unset %s; module=github.com/stillroom-audio/stillroom; checkout=%q/../..
		export GIT_CONFIG_GLOBAL=$PWD/gitconfig
		git config --global user.name test; git config --global user.email test@example.com
		git config --global url."file://$PWD/repo".insteadOf https://$module
		git init -q repo; git -C repo --work-tree="$checkout" add -A; git -C repo commit -qm snapshot; git -C repo tag v0.1.0
		eval "$(cd "$checkout" && go env | grep -E '^GO(ROOT|MODCACHE|PROXY)=')"
		export PATH=$GOROOT/bin:$PATH GOTOOLCHAIN=local GOPROXY=file://$GOMODCACHE/cache/download,$GOPROXY GOPRIVATE=$module
		export GOMODCACHE=$PWD/modules GOSUMDB=off GOFLAGS='-modcacherw -trimpath' GOBIN=$PWD/bin
		(cd app && go mod init app && go get $module/dsp@v0.1.0 && go run .)
		go install $module/cmd/stillroom@v0.1.0
		bin/stillroom --version && bin/stillroom denoise in.wav out.wav`, asCommand, must(os.Getwd())),
		0, "cleaned: true", "stillroom v0.1.0")
	d.run("$S denoise in.wav want.wav", 0)
	d.expectSame("want.wav", "out.wav")
}
