package audiofile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/media"
)

// probe is the part of ffprobe's report that matters here.
type probe struct {
	Streams  []probedStream
	Chapters []struct{}
	Format   struct {
		Name     string  `json:"format_name"`
		Duration float64 `json:",string"`
		Tags     map[string]string
	}
}

type probedStream struct {
	Index        int
	Type         string  `json:"codec_type"`
	Codec        string  `json:"codec_name"`
	Tag          string  `json:"codec_tag_string"`
	SampleFormat string  `json:"sample_fmt"`
	SampleRate   int     `json:"sample_rate,string"`
	Bits         int     `json:"bits_per_raw_sample,string"`
	Layout       string  `json:"channel_layout"`
	Start        float64 `json:"start_time,string"`
	Padding      int     `json:"initial_padding"`
	Channels     int
	Tags         map[string]string
	Disposition  map[string]int
}

// speakers has the WAV channel masks of ffmpeg's layouts.
var speakers = map[string]uint32{
	"2.1": 0xb, "3.0": 0x7, "4.0": 0x107, "quad": 0x33, "quad(side)": 0x603, "3.1": 0xf, "4.1": 0x10f, "5.0": 0x37, "5.0(side)": 0x607,
	"5.1": 0x3f, "5.1(side)": 0x60f, "6.0": 0x707, "6.1": 0x70f, "7.0": 0x637, "7.1": 0x63f, "7.1(wide)": 0xff,
}

func runProbe(src *source) (report *probe, err error) {
	p := newProcess("ffprobe", input(src), words("-of json -show_streams -show_format -show_chapters"))
	out, err := p.Output()
	switch {
	case err == nil:
		report = new(probe)
		return report, json.Unmarshal(out, report)
	case p.logged("not on whitelist"):
		return nil, errors.New("it is not a recording in a supported format")
	}
	return nil, fmt.Errorf("it is not a recording, or is damaged (%w)", p.failure(err))
}

// is reports whether the container is one of those that ffmpeg names so.
func (p *probe) is(names ...string) bool {
	name, _, _ := strings.Cut(p.Format.Name, ",")
	return slices.Contains(names, name)
}

func (s probedStream) isCoverArt() bool { return s.Disposition["attached_pic"] == 1 }

// encoding is the nearest to how the stream stores a sample.
func (s probedStream) encoding() media.Encoding {
	if e, ok := map[string]media.Encoding{
		"pcm_f32": media.Float32, "pcm_f64": media.Float64, "pcm_ala": media.ALaw, "pcm_mul": media.MuLaw, "pcm_u8": media.Uint8, "pcm_s64": media.Int32,
	}[s.Codec[:min(7, len(s.Codec))]]; ok {
		return e
	}
	if strings.HasPrefix(s.SampleFormat, "s32") {
		return media.IntegerEncoding(cmp.Or(s.Bits, 32))
	}
	return media.Int16
}

// metadata gathers the tags of the file and of one audio stream, and names all else in it.
func (p *probe) metadata(audio probedStream) (m Metadata) {
	for _, tags := range []map[string]string{p.Format.Tags, audio.Tags} {
		for _, name := range slices.Sorted(maps.Keys(tags)) {
			m.add(name, tags[name])
		}
	}
	for _, s := range p.Streams {
		switch {
		case s.isCoverArt():
			m.other = append(m.other, coverArt)
		case s.Type == "audio" && s.Index != audio.Index:
			m.other = append(m.other, "the other audio tracks")
		case s.Type == "video", s.Type == "subtitle":
			m.other = append(m.other, "the "+s.Type+" track")
		}
	}
	if len(p.Chapters) > 0 {
		m.other = append(m.other, "chapters")
	}
	return m
}
