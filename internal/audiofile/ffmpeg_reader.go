package audiofile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/media"
)

func openFFmpeg(src *source, track int) (*stream, error) {
	report, err := runProbe(src)
	if err != nil {
		return nil, err
	}
	tracks := slices.DeleteFunc(slices.Clone(report.Streams), func(s probedStream) bool { return s.Type != "audio" })
	index := max(track-1, 0)
	if index >= len(tracks) {
		return nil, noSuchTrack(track, len(tracks))
	}
	audio := tracks[index]
	if audio.Codec == "" || audio.SampleRate == 0 && audio.Channels == 0 {
		return nil, errors.New("it is damaged, or its samples are in an encoding that ffmpeg cannot decode; save it again as WAV or FLAC")
	}
	s := &stream{wire: media.Float32}
	s.Format = media.Format{SampleRate: audio.SampleRate, Channels: audio.Channels, Encoding: audio.encoding(), Speakers: speakers[audio.Layout]}
	s.Frames, s.Metadata = s.framesIn(report.Format.Duration), report.metadata(audio)
	if err := s.check(); err != nil {
		return nil, err
	}
	if report.is("mov", "matroska", "ogg", "caf", "avi") {
		s.codec, _, _ = strings.Cut(audio.Codec, "_")
	}
	if track == 0 && len(tracks) > 1 {
		s.warnings = []string{fmt.Sprintf("the first of its %d audio tracks is used; --track chooses another", len(tracks))}
	}
	clock := timing{slack: exactSlack}
	if report.is("mov", "matroska", "mpegts", "asf") {
		clock.slack = jitterSlack
	}
	if s.video = findVideo(src, report, audio); s.video != nil {
		clock.picture, clock.origin = true, s.video.origin
	}
	s.pcm, err = s.decode(src, index, clock)
	return s, err
}

// decode starts ffmpeg on an audio track, counted from 0, and returns its samples in the wire's encoding.
func (s *stream) decode(src *source, index int, clock timing) (io.Reader, error) {
	keepTimes := words("-copyts")
	kind, _ := media.Sniff(src)
	if clock.fromZero = kind == media.MP4 || kind == media.Matroska; kind == media.Ogg {
		// Each link counts its time from anywhere. ffmpeg mends that, though only roughly, unless it keeps the timestamps.
		if h, _ := media.Read(src, src.size); h.Joined && !h.Gaps {
			clock.slack = math.Inf(1)
		}
		keepTimes = nil
	}
	p := newProcess("ffmpeg", words("-nostdin"), keepTimes, input(src),
		words("-map 0:a:%d -map_metadata -1 -map_chapters -1 -c:a %s -output_ts_offset %d", index, pcmCodec(s.wire, "le"), timelineLead),
		words("-flush_packets 0 -write_crc32 0 -f matroska pipe:1"))
	out, err := p.StdoutPipe()
	if err == nil {
		err = p.Start()
	}
	if err != nil {
		return nil, err
	}
	src.lend(p.stop)
	// The header has the format of the first frames, to which ffmpeg converts any later ones.
	in := bufio.NewReaderSize(out, 1<<16)
	head, _ := in.Peek(1 << 10)
	h, ok := media.Read(bytes.NewReader(head), int64(len(head)))
	if !ok || s.pcm != nil && (h.SampleRate != s.SampleRate || h.Channels != s.Channels) {
		p.stop()
		return nil, fmt.Errorf("it cannot be decoded (%w)", p.failure(errors.New("its format is unclear")))
	}
	s.SampleRate, s.Channels, s.byFFmpeg, s.closers = h.SampleRate, h.Channels, true, append(s.closers, p.stop)
	samples := &timeline{timing: clock, stream: s, in: in}
	return readerFunc(func(b []byte) (int, error) {
		n, err := samples.Read(b)
		if err == nil || isFailure(err) {
			return n, err
		}
		if err := p.wait(); err != nil {
			return n, p.failure(err)
		}
		switch complaint := p.complaint(); {
		case complaint == "":
		case len(samples.gaps) > 0:
			s.damaged = samples.gaps
		case len(s.damaged) == 0 && !s.cutShort:
			s.warnings = append(s.warnings, fmt.Sprintf("the file is damaged, and sound may be missing (ffmpeg: %s)", complaint))
		}
		return n, io.EOF
	}), nil
}

// pcmCodec is ffmpeg's name for a signed encoding, in the byte order "le" or "be".
func pcmCodec(e media.Encoding, order string) string {
	if e.IsFloat() {
		return fmt.Sprint("pcm_f", 8*e.Width(), order)
	}
	return fmt.Sprint("pcm_s", 8*e.Width(), order)
}
