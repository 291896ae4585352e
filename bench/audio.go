package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/stillroom-audio/stillroom/eval/recordings"
)

// A clip is mono audio to clean. One that is longer than the basic clip repeats it.
type clip struct {
	content string // speech, silence or loud noise
	rate    int
	seconds int
	format  string // an extension; empty for WAV
}

// The first seconds of speech are noise alone, unless the clip is shorter than that.
const leadSeconds = 5

var (
	// basic is the clip from which the others differ in one way each.
	basic = clip{content: "speech", rate: 48000, seconds: 30}
	lead  = basic.lasting(leadSeconds)
)

func (c clip) at(rate int) clip         { c.rate = rate; return c }
func (c clip) lasting(seconds int) clip { c.seconds = seconds; return c }
func (c clip) of(content string) clip   { c.content = content; return c }
func (c clip) as(format string) clip    { c.format = format; return c }

// String says how the clip differs from basic.
func (c clip) String() string {
	switch {
	case c.format != "":
		return strings.ToUpper(c.format)
	case c.rate != basic.rate:
		return fmt.Sprint(float64(c.rate)/1000, " kHz")
	case c.seconds >= 3600:
		return fmt.Sprint(c.seconds/3600, " h")
	case c.seconds > basic.seconds:
		return fmt.Sprint(c.seconds/60, " min")
	case c.seconds < basic.seconds:
		return fmt.Sprint(c.seconds, " s")
	}
	return c.content
}

func (c clip) isLong() bool { return c.seconds > basic.seconds }

// period is the part of the clip that repeats.
func (c clip) period() clip { return c.lasting(min(c.seconds, basic.seconds)) }

// rounds is how often a job on the clip is timed.
func (c clip) rounds() int {
	if c.isLong() {
		return 1
	}
	return 3
}

// once returns the path of a file in a folder of its own, and has create make it the first time.
func (l *lab) once(folder, name string, create func(path string) error) (string, error) {
	path := filepath.Join(l.work, folder, name)
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return "", err
	}
	return path, create(path)
}

// file returns the clip's path.
func (l *lab) file(c clip) (string, error) {
	return l.once(c.String(), "in."+cmp.Or(c.format, "wav"), func(path string) error {
		source, err := l.source(c)
		if err != nil {
			return err
		}
		return ffmpeg(append(source, "-ar", strconv.Itoa(c.rate), "-t", strconv.Itoa(c.seconds), path)...)
	})
}

// source is ffmpeg's input for a clip. No model was trained on these recordings.
func (l *lab) source(c clip) (args []string, err error) {
	switch {
	case c.content == "silence":
		return []string{"-f", "lavfi", "-i", "anullsrc=cl=mono"}, nil
	case c.content == "loud noise":
		return []string{"-f", "lavfi", "-i", "anoisesrc=a=0.9:seed=1"}, nil
	case c == basic:
		for _, name := range []string{"fullband/voicebank-f1", "fullband/voicebank-m1", "fullband/voicebank-f2", "fullband/voicebank-m2", "noise/moodist-cafe__places"} {
			path, err := recordings.Path(name + ".flac")
			if err != nil {
				return nil, err
			}
			args = append(args, "-i", path)
		}
		voice := fmt.Sprintf("[0][1][2][3]concat=n=4:v=0:a=1,aloop=-1:%d,adelay=%ds[voice];", c.seconds*c.rate, leadSeconds)
		cafe := fmt.Sprintf("[4]aresample=%d,volume=-8dB,aloop=-1:%d[cafe];", c.rate, c.seconds*c.rate)
		return append(args, "-filter_complex", voice+cafe+"[voice][cafe]amix=normalize=0"), nil
	case c.seconds < leadSeconds:
		args = []string{"-ss", strconv.Itoa(leadSeconds + 1)}
	}
	path, err := l.file(basic)
	return append(args, "-stream_loop", "-1", "-i", path), err
}

// The folder of short files.
const (
	folderFiles       = 1000
	folderFileSeconds = 2
)

func (l *lab) folder() (string, error) {
	first, err := l.once("folder", "0.wav", func(path string) error {
		source, err := l.source(basic.lasting(folderFiles * folderFileSeconds))
		if err != nil {
			return err
		}
		cut := fmt.Sprintf("-af asetnsamples=%d -frames:a %d -f segment -segment_time %d",
			folderFileSeconds*basic.rate, folderFiles, folderFileSeconds)
		return ffmpeg(append(append(source, strings.Fields(cut)...), filepath.Join(filepath.Dir(path), "%d.wav"))...)
	})
	return filepath.Dir(first), err
}

func ffmpeg(args ...string) error {
	_, err := execute("ffmpeg", append([]string{"-v", "error"}, args...)...)
	return err
}
