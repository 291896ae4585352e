package audiofile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/media"
)

var recordingExtensions = strings.Fields(`.3gp .aac .ac3 .aif .aifc .aiff .amr .ape .au .bwf .caf .flac
	.m4a .m4b .m4v .mka .mkv .mov .mp2 .mp3 .mp4 .oga .ogg .opus .rf64 .w64 .wav .wave .weba .webm .wma .wv`)

// IsRecording reports whether a file's name or content says that it holds audio.
func IsRecording(path string) bool {
	if slices.Contains(recordingExtensions, strings.ToLower(filepath.Ext(path))) {
		return true
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	kind, _ := media.Sniff(f)
	return kind != media.Unknown
}

// Natural returns the container for a file's output when nobody names one. A video stays the
// kind of video that it is, FLAC stays FLAC, and all else becomes WAV, so that nothing is compressed twice.
func Natural(path string) Container {
	own, _ := ParseContainer(filepath.Ext(path))
	if own == FLAC {
		return own
	}
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return WAV
	}
	f, err := os.Open(path)
	if err != nil {
		return WAV
	}
	defer f.Close()
	switch kind, _ := media.Sniff(f); {
	case !media.HasPicture(f, info.Size()):
		return WAV
	case targets[own].video == kind:
		return own
	case kind == media.MP4:
		return "mp4"
	}
	return "mkv"
}
