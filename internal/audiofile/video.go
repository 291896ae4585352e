package audiofile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/media"
)

// video is a file with a picture, from which a Writer copies all but one audio track.
type video struct {
	src    *source
	report *probe
	audio  probedStream
	// origin is the time on the file's own clock at which it starts to play, and so that of the Reader's first sample.
	origin float64
}

func findVideo(src *source, report *probe, audio probedStream) *video {
	v, hasPicture := &video{src, report, audio, math.Inf(1)}, false
	for _, s := range report.Streams {
		if !s.isCoverArt() && (s.Type == "video" || s.Type == "audio") {
			v.origin, hasPicture = min(v.origin, max(s.Start, 0)), hasPicture || s.Type == "video"
		}
	}
	if !hasPicture {
		return nil
	}
	return v
}

// isFalseWebM reports H.264 in a file that is named as WebM, as Chrome records it. Only Matroska holds that.
func (v *video) isFalseWebM() bool {
	return strings.HasSuffix(strings.ToLower(v.src.file.Name()), ".webm") && slices.ContainsFunc(v.report.Streams, func(s probedStream) bool { return s.Codec == "h264" })
}

// textSubtitles are those that ffmpeg can turn into one another.
var textSubtitles = []string{"mov_text", "subrip", "webvtt", "ass", "ssa", "text"}

// arguments have ffmpeg copy the file around the samples, which are its input 0. The track of
// the samples is returned as a stream specifier, with the names of what the container cannot take.
func (v *video) arguments(t target, c codec) (args []string, track string, lost []string) {
	// ffmpeg would run ahead in the picture to reach the next subtitle, so those have an input of their own.
	source := append(words("-itsoffset %f", -v.origin), input(v.src)...)
	args = slices.Concat(words("-copyts"), source)
	if slices.ContainsFunc(v.report.Streams, func(s probedStream) bool { return s.Type == "subtitle" }) {
		args = append(args, source...)
	}
	args = append(args, words("-map_metadata 1 -map_chapters 1 -c copy -copyinkf")...)
	out := 0
	for _, s := range v.report.Streams {
		from := fmt.Sprint("1:", s.Index)
		switch {
		case s.Index == v.audio.Index:
			from, track = "0:0", fmt.Sprint(out)
			args = append(args, "-disposition:"+track, s.dispositions())
		case s.Tag == "tmcd" && t.video == media.MP4, s.Type == "data" && s.Tag == "text":
			continue // a timecode and chapters are written anew
		case s.isCoverArt() && (t.muxer != "mp4" || s.Disposition["timed_thumbnails"] == 1):
			lost = append(lost, coverArt)
			continue
		case s.Type == "attachment" && t.muxer != "matroska", s.Type == "data" && (s.Tag != "gpmd" || t.video != media.MP4), s.Type == "audio" && s.Codec == "":
			lost = append(lost, fmt.Sprintf("the %s track (%s)", s.Type, cmp.Or(s.Tags["filename"], s.Tag)))
			continue
		case s.Type == "subtitle":
			from = fmt.Sprint("2:", s.Index)
			if slices.Contains(textSubtitles, s.Codec) && s.Codec != t.subtitles && (t.muxer != "matroska" || s.Codec == "mov_text") {
				args = append(args, words("-c:%d %s", out, t.subtitles)...)
			}
		}
		args = append(args, words("-map %s -map_metadata:s:%d 1:s:%d", from, out, s.Index)...)
		out++
	}
	if t.video == media.MP4 {
		args = append(args, "-movflags", "+faststart"+v.tagFlag(t))
	}
	// Matroska plays the 1024 samples that an AAC encoder puts first, unless it is told of them. The
	// input's make way for the output's, so that no track moves.
	if c.name == "AAC" && v.audio.Codec == "aac" && v.report.is("matroska") && t.video == media.Matroska && v.audio.Padding == 0 && v.audio.Start >= 0 {
		args = append(args, "-filter:"+track, "atrim=start_sample=1024")
	}
	return args, track, lost
}

// tagFlag has an MP4 file take tags of any name, such as a phone's. Fewer programs read them in that form.
func (v *video) tagFlag(t target) string {
	for name := range v.report.Format.Tags {
		if name = strings.ToLower(name); !t.keeps(name) && !slices.Contains(encodingTags, name) {
			return "+use_metadata_tags"
		}
	}
	return ""
}

// dispositions are a track's flags, such as "default", as ffmpeg takes them.
func (s probedStream) dispositions() string {
	var set []string
	for name, value := range s.Disposition {
		if value == 1 {
			set = append(set, name)
		}
	}
	return cmp.Or(strings.Join(set, "+"), "0")
}
