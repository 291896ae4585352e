package audiofile

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	wavpcm "github.com/tphakala/go-wav/pcm"
)

// demuxers are the containers that ffmpeg may open. Playlists are not among
// them, so a file cannot make it read any other file or address.
const demuxers = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,eac3,flac,matroska,mov,mp3,mpegts,nistsphere,ogg,w64,wav,wv"

func inputArguments(src *source) []string {
	return []string{"-protocol_whitelist", "file", "-format_whitelist", demuxers, "-i", fileURL(src.file.Name())}
}

// probe is the part of ffprobe's report that matters here.
type probe struct {
	Streams  []probedStream
	Chapters []struct{}
	Format   struct {
		Name     string `json:"format_name"`
		Duration string
		Tags     map[string]string
	}
}

type probedStream struct {
	Type         string `json:"codec_type"`
	Codec        string `json:"codec_name"`
	SampleFormat string `json:"sample_fmt"`
	SampleRate   int    `json:"sample_rate,string"`
	Bits         int    `json:"bits_per_raw_sample,string"`
	Channels     int
	Duration     string
	Tags         map[string]string
	Disposition  struct {
		Picture int `json:"attached_pic"`
	}
}

func runProbe(src *source) (report probe, err error) {
	p := newProcess("ffprobe", append(inputArguments(src), "-of", "json", "-show_streams", "-show_format", "-show_chapters")...)
	out, err := p.Output()
	switch {
	case err == nil:
		err = json.Unmarshal(out, &report)
		return report, err
	case strings.Contains(string(p.log), "moov atom not found"):
		return report, errors.New("it is cut short before its index, without which an MP4 file cannot be read; download it again")
	case strings.Contains(string(p.log), "not on whitelist"):
		return report, errors.New("it is not a recording in a supported format")
	}
	return report, fmt.Errorf("it is not a recording, or is damaged (%w)", p.failure(err))
}

// encoding is the nearest to how the stream stores a sample.
func (s probedStream) encoding() Encoding {
	if e, ok := map[string]Encoding{
		"pcm_f32": Float32, "pcm_f64": Float64, "pcm_ala": ALaw, "pcm_mul": MuLaw, "pcm_u8": Uint8, "pcm_s64": Int32,
	}[s.Codec[:min(7, len(s.Codec))]]; ok {
		return e
	}
	if strings.HasPrefix(s.SampleFormat, "s32") {
		return integerEncoding(cmp.Or(s.Bits, 32))
	}
	return Int16
}

// metadata gathers the tags of the file and of its first audio stream, and names all else in it.
func (p probe) metadata(audio int) (m Metadata) {
	for _, tags := range []map[string]string{p.Format.Tags, p.Streams[audio].Tags} {
		for _, name := range slices.Sorted(maps.Keys(tags)) {
			m.add(name, tags[name])
		}
	}
	for i, s := range p.Streams {
		switch {
		case s.Disposition.Picture == 1:
			m.other = append(m.other, coverArt)
		case s.Type == "audio" && i != audio:
			m.other = append(m.other, "audio tracks after the first")
		case s.Type == "video", s.Type == "subtitle":
			m.other = append(m.other, "the "+s.Type+" track")
		}
	}
	if len(p.Chapters) > 0 {
		m.other = append(m.other, "chapters")
	}
	return m
}

func openFFmpeg(src *source) (*stream, error) {
	if !haveFFmpeg() {
		return nil, needsFFmpeg("reading its format needs")
	}
	report, err := runProbe(src)
	if err != nil {
		return nil, err
	}
	index := slices.IndexFunc(report.Streams, func(s probedStream) bool { return s.Type == "audio" })
	if index < 0 {
		return nil, errors.New("it has no audio track")
	}
	audio := report.Streams[index]
	if audio.Codec == "" || audio.SampleRate == 0 && audio.Channels == 0 {
		return nil, errors.New("it is damaged, or its samples are in an encoding that ffmpeg cannot decode; save it again as WAV or FLAC")
	}
	s := &stream{wire: Float32}
	s.Format = Format{SampleRate: audio.SampleRate, Channels: audio.Channels, Encoding: audio.encoding()}
	if err := s.check(0); err != nil {
		return nil, err
	}
	s.Metadata = report.metadata(index)
	seconds, _ := strconv.ParseFloat(cmp.Or(audio.Duration, report.Format.Duration), 64)
	s.Frames = int64(min(seconds, 2*maxHours*3600) * float64(s.SampleRate))
	if report.Format.Name == "aiff" { // other containers estimate their length, or ffmpeg reports their cuts
		s.promised = s.Frames - s.FrameAt(time.Millisecond)
	}
	return s, s.startDecoder(src)
}

// startDecoder has ffmpeg write the first audio stream to s.pcm.
func (s *stream) startDecoder(src *source) error {
	p := newProcess("ffmpeg", slices.Concat([]string{"-nostdin"}, inputArguments(src),
		[]string{"-map", "0:a:0", "-map_metadata", "-1", "-c:a", "pcm_f32le", "-flush_packets", "0", "-f", "wav", "pipe:1"})...)
	out, err := p.StdoutPipe()
	if err != nil {
		return err
	}
	if err := p.Start(); err != nil {
		return err
	}
	stop := func() {
		_ = p.Process.Kill()
		_ = p.Wait()
	}
	decoder, err := wavpcm.NewDecoder(out, wavpcm.WithIgnoreLength())
	if err != nil {
		stop()
		return fmt.Errorf("it cannot be decoded (%w)", p.failure(err))
	}
	// The header has the format of the first frames, to which ffmpeg converts any later ones.
	info := decoder.Info()
	s.SampleRate, s.Channels, s.Speakers, s.stop = info.SampleRate, info.Channels, info.ChannelMask, stop
	s.pcm = &endingWith{Reader: decoder, translate: func(err error) error {
		if !errors.Is(err, io.EOF) {
			return err
		}
		if err := p.Wait(); err != nil {
			return p.failure(err)
		}
		if complaint := p.complaint(); complaint != "" {
			return blemish(fmt.Sprintf("the file is damaged or cut short (ffmpeg: %s)", complaint))
		}
		return io.EOF
	}}
	return nil
}
