package main

import (
	"bytes"
	"fmt"
	"os"
	"strconv"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// A program is a line for sh, which runs in an empty folder. It finds its input
// at $IN, the command at $STILLROOM, and SoX's profile of the lead at $NOISE.
type program struct{ name, line string }

var (
	afftdn    = program{"afftdn", `exec ffmpeg -v error -i "$IN" -af afftdn out.wav`}
	noisered  = program{"SoX", `exec sox "$IN" out.wav noisered "$NOISE"`}
	noiseprof = program{"SoX", `exec sox "$IN" -n noiseprof out`}
)

func onOneCore(arguments string) program {
	return program{"Stillroom", `GOMAXPROCS=1 exec "$STILLROOM" ` + arguments}
}

// runOn runs a program on an input, and removes what it wrote.
func (l *lab) runOn(p program, in string) (usage, error) {
	noise, err := l.once("sox", "profile", func(path string) error {
		recording, err := l.file(lead)
		if err == nil {
			_, err = execute("sox", recording, "-n", "noiseprof", path)
		}
		return err
	})
	if err != nil {
		return usage{}, err
	}
	out, err := os.MkdirTemp(l.work, "out")
	if err != nil {
		return usage{}, err
	}
	defer os.RemoveAll(out)
	return execute("env", "-C", out, "IN="+in, "NOISE="+noise, "STILLROOM="+harness.Path("bin", "stillroom"),
		"EVAL="+harness.Path("eval", "run"), "sh", "-c", p.line)
}

// onClip runs a program on a clip, and has read take the figure from what that cost.
func (l *lab) onClip(p program, c clip, read func(usage) (figure, error)) entrant {
	return entrant{p.name, fmt.Sprint(p.line, c), func() (figure, error) {
		in, err := l.file(c)
		if err != nil {
			return figure{}, err
		}
		u, err := l.runOn(p, in)
		if err != nil {
			return figure{}, err
		}
		return read(u)
	}}
}

// timed measures a program's CPU time on a clip, in milliseconds divided by per.
func (l *lab) timed(p program, c clip, per int) entrant {
	return l.onClip(p, c, func(u usage) (figure, error) { return c.cost(u, per), nil })
}

// cost is the CPU time of a run on the clip, in milliseconds divided by per.
func (c clip) cost(u usage, per int) figure {
	if !c.isLong() {
		u.peakMB = 0 // it ends too soon to be watched
	}
	return figure{milliseconds(u.cpu) / float64(per), u.peakMB}
}

// nativePeers are those that can clean a clip. Only ffmpeg, the faster, is given a long one.
func (l *lab) nativePeers(c clip) []entrant {
	peers := []entrant{l.timed(afftdn, c, c.seconds)}
	if c.isLong() || c.format != "" {
		return peers
	}
	peers = append(peers, l.timed(noisered, c, c.seconds))
	if c.seconds < basic.seconds || c.rate == 44100 {
		return peers
	}
	// The tool reports the time of RNNoise alone, warm, with no reading, resampling or writing.
	tool := program{rnnoise, `exec "$EVAL" peer rnnoise "$(dirname "$IN")" .`}
	return append(peers, l.onClip(tool, c, func(u usage) (f figure, err error) {
		_, reported, _ := bytes.Cut(u.output, []byte("cpu_ms_per_audio_s="))
		f.value, err = strconv.ParseFloat(string(bytes.TrimSpace(reported)), 64)
		return f, err
	}))
}

func (l *lab) commandRow(label, flags string, c clip) row {
	ours := l.timed(onOneCore("denoise "+flags+` "$IN" out.wav`), c, c.seconds)
	return row{fmt.Sprintf("command: %s, %v", label, c), "ms/s", c.rounds(), ours, l.nativePeers(c)}
}

// scalingRow shows that time is linear and memory flat, which needs no peer.
func (l *lab) scalingRow(c clip) row {
	r := l.commandRow("scaling", "", c)
	r.peers = nil
	return r
}

// latencyRow times a whole run of ours and of a peer, on the lead.
func (l *lab) latencyRow(name string, ours, peer program) row {
	return row{name, "ms", lead.rounds(), l.timed(ours, lead, 1), []entrant{l.timed(peer, lead, 1)}}
}

// folderRow is in wall time, on all cores. ffmpeg takes longer to start than SoX takes for a file.
func (l *lab) folderRow() row {
	byWall := func(p program) entrant {
		return entrant{p.name, p.line, func() (figure, error) {
			in, err := l.folder()
			if err != nil {
				return figure{}, err
			}
			u, err := l.runOn(p, in)
			return figure{milliseconds(u.wall) / (folderFiles * folderFileSeconds), u.peakMB}, err
		}}
	}
	ours := program{"Stillroom", `exec "$STILLROOM" denoise "$IN" .`}
	sox := program{"SoX", `ls "$IN" | xargs -P "$(nproc)" -I{} sox "$IN/{}" {} noisered "$NOISE"`}
	return row{fmt.Sprintf("command: %d files, all cores", folderFiles), "ms/s", 1, byWall(ours), []entrant{byWall(sox)}}
}
