package audiofile

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"strings"
)

func haveFFmpeg() bool {
	_, noFFmpeg := exec.LookPath("ffmpeg")
	_, noFFprobe := exec.LookPath("ffprobe")
	return noFFmpeg == nil && noFFprobe == nil
}

// needsFFmpeg completes a sentence that ends in "needs".
func needsFFmpeg(cause string) error {
	return fmt.Errorf("%s ffmpeg and ffprobe on the PATH; install them (https://ffmpeg.org/download.html)", cause)
}

// fileURL keeps ffmpeg from taking a name for an option or a protocol.
func fileURL(path string) string { return "file:" + path }

// process is a run of ffmpeg or ffprobe.
type process struct {
	*exec.Cmd
	log firstBytes
}

func newProcess(program string, args ...string) *process {
	p := &process{Cmd: exec.Command(program, append([]string{"-hide_banner", "-loglevel", "level+error"}, args...)...)}
	p.Stderr = &p.log
	return p
}

// complaint is the first error that the finished process logged, without its prefixes.
func (p *process) complaint() string {
	prefixes := regexp.MustCompile(`^(\[[^]]*\] )*(file:.*: )?`)
	for line := range strings.Lines(string(p.log)) {
		// A damaged tag does the samples no harm.
		if !strings.Contains(line, "BOM value") && !strings.Contains(line, "Error reading frame") {
			return strings.TrimSpace(prefixes.ReplaceAllString(line, ""))
		}
	}
	return ""
}

// failure explains the error with which the process ended.
func (p *process) failure(err error) error {
	if complaint := p.complaint(); complaint != "" {
		return errors.New("ffmpeg: " + complaint)
	}
	return fmt.Errorf("ffmpeg: %w", err)
}

// firstBytes keeps the start of a log: a damaged file can fill one without end.
type firstBytes []byte

func (b *firstBytes) Write(p []byte) (int, error) {
	*b = append(*b, p[:min(len(p), 1<<14-len(*b))]...)
	return len(p), nil
}
