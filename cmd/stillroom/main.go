// Stillroom removes background noise from recordings of a voice. See docs/cli.md.
package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

// Exit statuses.
const (
	statusFailed = 1
	statusUsage  = 2
	statusSignal = 128 // plus the signal's number
)

const description = `Stillroom removes background noise from recordings of a voice.

Examples:

    stillroom denoise memo.m4a clean.wav
    stillroom denoise --learn 0:5 interviews/ cleaned/
    stillroom learn room-tone.wav office.stillroom
    stillroom plot memo.m4a clean.wav compare.png`

type commandLine struct {
	Denoise denoiseCommand   `cmd:"" help:"Clean a recording, a folder or a pipe."`
	Learn   learnCommand     `cmd:"" help:"Save a noise or a voice, for denoise and for the browser."`
	Plot    plotCommand      `cmd:"" help:"Draw before and after spectrograms as a PNG."`
	Version kong.VersionFlag `help:"Print the version."`
}

// errReported fails a command that has already said why.
var errReported = errors.New("reported")

func main() {
	postponeFirstCollection()
	parser := kong.Must(new(commandLine), kong.Name("stillroom"), kong.Description(description),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Vars{
			"version": "stillroom " + version(),
			"engines": engineNames(),
			"maxTau":  fmt.Sprint(dsp.MaxTau), "defaultTau": fmt.Sprint(dsp.DefaultTau),
			"maxLimit": fmt.Sprint(dsp.MaxLimit), "defaultLimit": fmt.Sprint(dsp.DefaultLimit),
		})
	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"--help"}
	}
	console := new(console)
	command, err := parser.Parse(args)
	if err != nil {
		console.fail(fmt.Errorf("%w (see stillroom --help)", err))
		os.Exit(statusUsage)
	}
	exitOnSignal(console)
	if err := command.Run(console); err != nil {
		if !errors.Is(err, errReported) {
			console.fail(err)
		}
		os.Exit(statusFailed)
	}
}

// postponeFirstCollection lets a short file be done before any garbage is collected.
func postponeFirstCollection() {
	usual := debug.SetGCPercent(300)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}

// exitOnSignal ends the process at Ctrl-C, whatever it is waiting for, and leaves no partial file.
func exitOnSignal(c *console) {
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		number, _ := (<-signals).(syscall.Signal)
		staged.Abandon()
		c.fail(errors.New("interrupted; unfinished outputs were not written"))
		os.Exit(statusSignal + int(number))
	}()
}

// version is the module's version, which Go derives from the tag or commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		return info.Main.Version
	}
	return "(unknown)"
}
