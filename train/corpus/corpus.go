// Package corpus reads the training audio, and sets some of it aside for validation.
package corpus

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/google/renameio/v2/maybe"
)

// Rate is the sample rate of every Clip.
const Rate = 16000

// A Clip is one speaker's speech, or one recording of noise.
type Clip struct {
	// Kind is the speaker, or the sort of noise, which several clips may share.
	Kind    string
	Samples []int16
	// HeldOut marks about one kind in eight, which no model may learn from.
	HeldOut bool
}

// Floats returns n samples from the given start, at a full scale of ±1. It wraps at the clip's end.
func (c *Clip) Floats(start, n int) []float32 {
	x := make([]float32, 0, n)
	for start %= len(c.Samples); len(x) < n; start = 0 {
		for _, v := range c.Samples[start:min(len(c.Samples), start+n-len(x))] {
			x = append(x, float32(v)/32768)
		}
	}
	return x
}

// Speech reads the speakers in a training folder.
func Speech(dir string) ([]Clip, error) { return read(dir, "speech/*.opus") }

// Noise reads the noises in a training folder.
func Noise(dir string) ([]Clip, error) { return read(dir, "noise/*/*.opus") }

// Effects reads animals, machines, footsteps and the like from Debian's scratch and
// minetest-data, given the folder that stands for /usr/share.
func Effects(share string) ([]Clip, error) {
	return read(share, "scratch/Media/Sounds/Animal/*", "scratch/Media/Sounds/Effects/*",
		"games/minetest/games/minetest_game/mods/default/sounds/*_footstep.*", "games/minetest/games/minetest_game/mods/default/sounds/*_d[iu]g_*",
		"games/minetest/games/minetest_game/mods/doors/sounds/*")
}

// Vocals reads the laughter and held notes in Debian's scratch.
func Vocals(share string) ([]Clip, error) {
	return read(share, "scratch/Media/Sounds/Human/Laugh-*", "scratch/Media/Sounds/Vocals/Singer*")
}

// Music reads the tracks of Debian's drascula-music, hyperrogue-music and singularity-music.
func Music(share string) ([]Clip, error) {
	return read(share, "scummvm/drascula/audio/*.ogg", "hyperrogue/music/hr3-*.ogg", "games/singularity/music/*.ogg")
}

// kind matches the part of a file's name that takes of one sound share.
var kind = regexp.MustCompile(`^(.*?)(__|\.)`)

func read(dir string, patterns ...string) ([]Clip, error) {
	var paths []string
	for _, pattern := range patterns {
		found, _ := filepath.Glob(filepath.Join(dir, pattern))
		if len(found) == 0 {
			return nil, fmt.Errorf("no audio in %s matches %s", dir, pattern)
		}
		paths = append(paths, found...)
	}
	var clips []Clip
	for _, path := range paths {
		samples, err := Decode(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		name := kind.FindStringSubmatch(filepath.Base(path))[1]
		clips = append(clips, Clip{name, samples, crc32.ChecksumIEEE([]byte(name))%8 == 0})
	}
	return clips, nil
}

// Decode reads a recording as mono at Rate, with ffmpeg. It keeps the result in the user's cache folder.
func Decode(path string) ([]int16, error) {
	encoded, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	cached := filepath.Join(cache, "stillroom-corpus", fmt.Sprintf("%x", sha256.Sum256(encoded)))
	raw, err := os.ReadFile(cached)
	if err != nil {
		raw, err = exec.CommandContext(context.Background(), "ffmpeg", "-v", "error", "-i", "file:"+path, "-ac", "1", "-ar", fmt.Sprint(Rate), "-f", "s16le", "-").Output()
		if err != nil {
			return nil, err
		}
		if err := os.MkdirAll(filepath.Dir(cached), 0o755); err != nil {
			return nil, err
		}
		if err := maybe.WriteFile(cached, raw, 0o644); err != nil {
			return nil, err
		}
	}
	samples := make([]int16, len(raw)/2)
	_, err = binary.Decode(raw, binary.LittleEndian, samples)
	return samples, err
}
