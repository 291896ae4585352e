package audiofile

import (
	"slices"
	"strings"
	"sync"

	"github.com/stillroom-audio/stillroom/internal/media"
)

// target is how ffmpeg writes one container.
type target struct {
	muxer string
	// codecs are those that the container holds, the usual one first.
	codecs string
	// tags lists the tags that the container has a place for; empty if it takes any.
	tags string
	// video is the family of a container that holds a picture, and subtitles its codec for text.
	video     media.Kind
	subtitles string
}

const mp4Tags = "title artist album_artist album composer date comment genre copyright grouping lyrics track disc creation_time"

var targets = map[Container]target{
	"aif":  {muxer: "aiff -write_id3v2 1", codecs: "pcm"},
	"aiff": {muxer: "aiff -write_id3v2 1", codecs: "pcm"},
	"mp3":  {muxer: "mp3", codecs: "mp3"},
	"ogg":  {muxer: "ogg", codecs: "vorbis flac"},
	"opus": {muxer: "opus", codecs: "opus"},
	"m4a":  {muxer: "ipod", codecs: "aac alac", tags: mp4Tags},
	"m4v":  {muxer: "mp4", codecs: "aac alac", tags: mp4Tags, video: media.MP4, subtitles: "mov_text"},
	"mp4":  {muxer: "mp4", codecs: "aac alac flac opus", tags: mp4Tags, video: media.MP4, subtitles: "mov_text"},
	"mov":  {muxer: "mov", codecs: "aac pcm alac", tags: "title artist album date comment genre copyright creation_time", video: media.MP4, subtitles: "mov_text"},
	"mkv":  {muxer: "matroska", codecs: "aac flac pcm alac opus", video: media.Matroska, subtitles: "subrip"},
	"webm": {muxer: "webm", codecs: "opus", video: media.Matroska, subtitles: "webvtt"},
}

func (t target) keeps(name string) bool {
	return isPlainName(name) && (t.tags == "" || slices.Contains(strings.Fields(t.tags), name))
}

// codec is how ffmpeg encodes samples.
type codec struct {
	name     string // for a user
	encoder  string // with its options; empty for PCM
	lossless bool
	kbps     int   // for each channel at 48 kHz; 0 when the options set the quality
	rates    []int // ascending; nil for any
	channels int   // the most
}

var mp3Rates = []int{8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100, 48000}

// AAC's fast coder is the better one above 64 kbit/s, by ffmpeg's manual.
var codecs = map[string]codec{
	"pcm":    {name: "PCM", lossless: true, channels: maxChannels},
	"alac":   {name: "ALAC", encoder: "alac", lossless: true, channels: 8},
	"flac":   {name: "FLAC", encoder: "flac", lossless: true, channels: 8},
	"aac":    {name: "AAC", encoder: "aac -aac_coder fast", kbps: 128, rates: slices.Concat(mp3Rates, []int{64000, 88200, 96000}), channels: 16},
	"mp3":    {name: "MP3", encoder: "libmp3lame -q:a 2", rates: mp3Rates, channels: 2},
	"opus":   {name: "Opus", encoder: "libopus", kbps: 64, rates: []int{48000}, channels: maxChannels},
	"vorbis": {name: "Vorbis", encoder: "libvorbis -q:a 6", channels: maxChannels},
}

// hasVorbis is false of some builds of ffmpeg, such as Homebrew's.
var hasVorbis = sync.OnceValue(func() bool {
	encoders, _ := newProcess("ffmpeg", words("-encoders")).Output()
	return strings.Contains(string(encoders), " libvorbis ")
})

// codecFor keeps the input's codec if the container holds it, and else at least keeps it lossless.
func (t target) codecFor(own string) codec {
	held := strings.Fields(t.codecs)
	choice := slices.Index(held, own)
	if choice < 0 && (codecs[own].lossless || slices.Contains([]string{"wavpack", "tta", "truehd"}, own)) {
		choice = slices.IndexFunc(held, func(name string) bool { return codecs[name].lossless })
	}
	return codecs[held[max(choice, 0)]]
}

// rateFor is the lowest rate that the codec has and that loses nothing, or else its highest.
func (c codec) rateFor(rate int) int {
	if c.rates == nil {
		return rate
	}
	i, _ := slices.BinarySearch(c.rates, rate)
	return c.rates[min(i, len(c.rates)-1)]
}
