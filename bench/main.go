// Bench times every interface beside its peers, and prints one table. It runs
// on Linux, with Chromium, ffmpeg, SoX, npm and micromamba. See docs/benchmarks.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"slices"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// A lab holds what the rows share.
type lab struct {
	work    string // for audio; removed at the end
	browser browser
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	filter := flag.String("rows", "", "run only the rows that this `regexp` matches")
	race := flag.Bool("race", false, "print only the worklets' speeds, as JSON")
	flag.Parse()
	if err := run(*filter, *race); err != nil {
		log.Fatal(err)
	}
}

func run(filter string, race bool) error {
	wanted, err := regexp.Compile(filter)
	if err != nil {
		return err
	}
	l := &lab{}
	rows := slices.DeleteFunc(l.rows(), func(r row) bool { return !wanted.MatchString(r.name) })
	if len(rows) == 0 {
		return fmt.Errorf("no row matches %q", filter)
	}
	if _, err := exec.LookPath("sox"); err != nil && !race {
		return err
	}
	if err := l.setUp(); err != nil {
		return err
	}
	defer os.RemoveAll(l.work)
	defer l.browser.close()
	if race {
		return l.printRace(os.Stdout)
	}
	return printTable(os.Stdout, rows)
}

func (l *lab) setUp() (err error) {
	if _, err := execute(harness.Path("build.sh")); err != nil {
		return err
	}
	if _, err := execute("npm", "install", "--prefix", harness.Path("eval", "peers")); err != nil {
		return err
	}
	l.browser.peers = harness.Path("eval/peers/node_modules/@sapphi-red/web-noise-suppressor/dist")
	l.work, err = os.MkdirTemp("", "stillroom-bench")
	l.browser.files = l.work
	return err
}
