// Bench times every interface beside its peers, and prints one table. It runs
// on Linux, with Chromium, ffmpeg, SoX and npm. See docs/benchmarks.md.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// peerPackage has the worklets of RNNoise and Speex.
const (
	peerPackage = "@sapphi-red/web-noise-suppressor"
	peerVersion = "0.4.1"
)

// A lab holds what the rows share.
type lab struct {
	shared  string // the folder with data/ and tools/
	work    string // for audio; removed at the end
	browser browser
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	shared := flag.String("shared", harness.Path("..", "shared"), "the `folder` with data/ and tools/")
	filter := flag.String("rows", "", "run only the rows that this `regexp` matches")
	flag.Parse()
	if err := run(*shared, *filter); err != nil {
		log.Fatal(err)
	}
}

func run(shared, filter string) error {
	wanted, err := regexp.Compile(filter)
	if err != nil {
		return err
	}
	if shared, err = filepath.Abs(shared); err != nil {
		return err
	}
	l := &lab{shared: shared}
	rows := slices.DeleteFunc(l.rows(), func(r row) bool { return !wanted.MatchString(r.name) })
	if len(rows) == 0 {
		return fmt.Errorf("no row matches %q", filter)
	}
	if err := l.setUp(); err != nil {
		return err
	}
	defer os.RemoveAll(l.work)
	defer l.browser.close()
	return printTable(os.Stdout, rows)
}

func (l *lab) setUp() (err error) {
	if _, err := os.Stat(filepath.Join(l.shared, "data")); err != nil {
		return fmt.Errorf("%w; name the folder of recordings and peers with --shared", err)
	}
	for _, program := range []string{"ffmpeg", "sox", "npm"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%s is not on the PATH; install it", program)
		}
	}
	if _, err := execute(harness.Path("build.sh")); err != nil {
		return err
	}
	peers := harness.Path(".cache", "peers-"+peerVersion)
	l.browser.peers = filepath.Join(peers, "node_modules", peerPackage, "dist")
	if _, err := os.Stat(l.browser.peers); errors.Is(err, os.ErrNotExist) {
		if _, err := execute("npm", "install", "--ignore-scripts", "--prefix", peers, peerPackage+"@"+peerVersion); err != nil {
			return err
		}
	}
	l.work, err = os.MkdirTemp("", "stillroom-bench")
	l.browser.files = l.work
	return err
}
