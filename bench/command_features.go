package main

import (
	"fmt"
	"strings"
)

// A dressing turns a mono clip into another kind of file, by options for ffmpeg.
type dressing struct{ name, file, options string }

var (
	stereo    = dressing{"stereo", "in.wav", "-af pan=stereo|c0=c0|c1=0.5*c0,adelay=0|1S"}
	twoTracks = dressing{"two tracks", "in.wav", "-af pan=stereo|c0=c0|c1=0.5*c0,adelay=0|400"}
	// The picture is small, and slow to change, so that an hour of it is soon made.
	video = dressing{"video", "in.mp4", "-f lavfi -i testsrc=s=160x120:r=5 -shortest -c:v mpeg4 -aac_coder fast"}
)

// onDressed times a program on a dressed clip.
func (l *lab) onDressed(p program, d dressing, c clip) entrant {
	return entrant{p.name, fmt.Sprint(p.line, d, c), func() (figure, error) {
		in, err := l.once(fmt.Sprint(d.name, c), d.file, func(path string) error {
			mono, err := l.file(c)
			if err != nil {
				return err
			}
			return ffmpeg(append(append([]string{"-i", mono}, strings.Fields(d.options)...), path)...)
		})
		if err != nil {
			return figure{}, err
		}
		u, err := l.runOn(p, in)
		return c.cost(u, c.seconds), err
	}}
}

// commandFeatureRows times the command on channels, on video, and with other talkers removed.
func (l *lab) commandFeatureRows() (rows []row) {
	add := func(d dressing, c clip, out string, peer program) {
		ours := l.onDressed(onOneCore(`denoise "$IN" `+out), d, c)
		rows = append(rows, row{fmt.Sprintf("command: %s, %v", d.name, c), "ms/s", c.rounds(), ours, []entrant{l.onDressed(peer, d, c)}})
	}
	// Both encode the sound in the same way.
	afftdnOnVideo := program{afftdn.name, `exec ffmpeg -v error -i "$IN" -c:v copy -af afftdn -b:a 128k -aac_coder fast out.mp4`}
	for _, c := range []clip{basic.lasting(1), basic, basic.lasting(3600)} {
		add(stereo, c, "out.wav", afftdn)
		add(twoTracks, c, "out.wav", afftdn)
		add(video, c, "out.mp4", afftdnOnVideo)
	}
	for _, c := range []clip{basic.lasting(1), basic} {
		rows = append(rows, l.commandRow("focus", "--focus", c), l.voiceRow(c))
	}
	sample := basic.lasting(leadSeconds + 10)
	return append(rows, row{
		fmt.Sprint("command: learn a voice, ", sample), "ms", sample.rounds(), l.timed(onOneCore(`learn --voice "$IN" out`), sample, 1), nil,
	})
}

// voiceRow times cleaning with a voice that was saved beforehand.
func (l *lab) voiceRow(c clip) row {
	r := l.commandRow("a voice", "", c)
	r.ours.measure = func() (figure, error) {
		voice, err := l.once("voice", "saved", func(path string) error {
			sample, err := l.file(basic)
			if err == nil {
				_, err = l.runOn(onOneCore(`learn --voice "$IN" '`+path+"'"), sample)
			}
			return err
		})
		if err != nil {
			return figure{}, err
		}
		return l.timed(onOneCore("denoise --voice '"+voice+`' "$IN" out.wav`), c, c.seconds).measure()
	}
	return r
}
