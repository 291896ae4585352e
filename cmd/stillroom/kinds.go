package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/media"
)

var recordingExtensions = strings.Fields(`.3gp .aac .ac3 .aif .aifc .aiff .amr .ape .au .bwf .caf .flac
	.m4a .m4b .m4v .mka .mkv .mov .mp2 .mp3 .mp4 .oga .ogg .opus .rf64 .w64 .wav .wave .weba .webm .wma .wv`)

// isRecording reports whether a file's name or content says that it holds audio.
func isRecording(path string) bool {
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

// containerFor is the container of an input's output in a folder. Unless one is asked for, a video
// stays the kind of video that it is, FLAC stays FLAC, and all else becomes WAV, so that nothing is compressed twice.
func containerFor(path string, asked audiofile.Container) audiofile.Container {
	if asked != "" {
		return asked
	}
	own, _ := audiofile.ParseContainer(filepath.Ext(path))
	family := map[media.Kind][]audiofile.Container{media.MP4: {"mp4", "m4v", "mov"}, media.Matroska: {"mkv", "webm"}}[videoKind(path)]
	switch {
	case own == audiofile.FLAC, slices.Contains(family, own):
		return own
	case family != nil:
		return family[0]
	}
	return audiofile.WAV
}

// videoKind is the container of a file that has a picture, and otherwise unknown.
func videoKind(path string) (kind media.Kind) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() { // to open a pipe would use it up
		return kind
	}
	if f, err := os.Open(path); err == nil {
		defer f.Close()
		if media.HasPicture(f, info.Size()) {
			kind, _ = media.Sniff(f)
		}
	}
	return kind
}
