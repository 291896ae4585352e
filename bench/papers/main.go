// Papers repeats the experiments of the two papers. It draws their figures as PNG
// files, and prints the numbers as Markdown tables. See docs/papers.md.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
)

// A lab holds what the experiments share.
type lab struct {
	work     string // for audio; removed at the end
	speakers int
}

var experiments = []struct {
	name string
	run  func(*lab) ([]panel, error)
}{
	{"plca-figure3", (*lab).plcaAgainstBaselines},
	{"plca-figure4", (*lab).plcaTradeOff},
	{"rnr-figure1", (*lab).rnrSparsity},
	{"rnr-figure3", (*lab).rnrAgainstBaselines},
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("papers: ")
	var l lab
	flag.IntVar(&l.speakers, "speakers", 1, "how many of the plca set's six speakers to take for each noise and SNR")
	out := flag.String("out", "docs/papers", "the `folder` for the pictures")
	filter := flag.String("figures", "", "make only the figures that this `regexp` matches")
	flag.Parse()
	if err := l.run(*filter, *out); err != nil {
		log.Fatal(err)
	}
}

func (l *lab) run(filter, out string) error {
	wanted, err := regexp.Compile(filter)
	if err != nil {
		return err
	}
	if l.speakers < 1 || l.speakers > plcaSpeakers {
		return fmt.Errorf("-speakers must be from 1 to %d", plcaSpeakers)
	}
	if l.work, err = os.MkdirTemp("", "stillroom-papers"); err != nil {
		return err
	}
	defer os.RemoveAll(l.work)
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	for _, e := range experiments {
		if !wanted.MatchString(e.name) {
			continue
		}
		panels, err := e.run(l)
		if err != nil {
			return fmt.Errorf("%s: %w", e.name, err)
		}
		for _, p := range panels {
			fmt.Printf("%s: %s\n", e.name, p.table())
		}
		if err := drawFigure(filepath.Join(out, e.name+".png"), panels); err != nil {
			return err
		}
	}
	return nil
}
