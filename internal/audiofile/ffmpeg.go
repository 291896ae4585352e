package audiofile

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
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

// demuxers are the containers that ffmpeg may open. Playlists are not among
// them, so a file cannot make it read any other file or address.
const demuxers = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,eac3,flac,matroska,mov,mp3,mpegts,nistsphere,ogg,w64,wav,wv"

// input opens a source. The prefix keeps ffmpeg from taking a name for an option or a protocol.
func input(src *source) []string {
	return []string{"-protocol_whitelist", "file", "-format_whitelist", demuxers, "-i", "file:" + src.file.Name()}
}

// words formats arguments that hold no text of a user's.
func words(format string, values ...any) []string {
	return strings.Fields(fmt.Sprintf(format, values...))
}

// process is a run of ffmpeg or ffprobe.
type process struct {
	*exec.Cmd
	log  logEnds
	wait func() error
}

func newProcess(program string, args ...[]string) *process {
	p := &process{Cmd: exec.Command(program, append(words("-hide_banner -loglevel level+error"), slices.Concat(args...)...)...)}
	p.Stderr, p.wait = &p.log, sync.OnceValue(p.Wait)
	return p
}

// stop ends a process that was started, and waits for it.
func (p *process) stop() {
	_ = p.Process.Kill()
	_ = p.wait()
}

// logged reports whether the finished process logged any of the texts.
func (p *process) logged(texts ...string) bool { return containsAny(string(p.log), texts...) }

func containsAny(s string, texts ...string) bool {
	return slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(s, text) })
}

// complaint is the first error that the finished process logged, without its prefixes.
func (p *process) complaint() string {
	for line := range strings.Lines(string(p.log)) {
		// A damaged tag does the samples no harm, and ffmpeg 8.0 says that of Opus at the end of every file.
		if !containsAny(line, "BOM value", "Error reading frame", "Error parsing Opus packet header", "Last message repeated") {
			return strings.TrimSpace(regexp.MustCompile(`^(\[[^]]*\] )*(file:.*: )?`).ReplaceAllString(line, ""))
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

// logEnds keeps the start and the end of a log: a damaged file can fill one without end.
type logEnds []byte

func (b *logEnds) Write(p []byte) (int, error) {
	const kept = 1 << 13
	if *b = append(*b, p...); len(*b) > 2*kept {
		*b = slices.Delete(*b, kept, len(*b)-kept)
	}
	return len(p), nil
}
