package audiofile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/staged"
)

// opusSpeakers has the one layout that Opus takes for each number of channels.
var opusSpeakers = map[int]string{3: "3.0", 4: "quad", 5: "5.0", 6: "5.1", 7: "6.1", 8: "7.1"}

func startFFmpeg(file *staged.File, container Container, info Info) (*Writer, error) {
	if !haveFFmpeg() {
		return nil, needsFFmpeg("WAV and FLAC are built in, but writing " + string(container) + " needs")
	}
	t := targets[container]
	c := t.codecFor(info.codec)
	var warnings []string
	if c.name == "Vorbis" && !hasVorbis() {
		c, warnings = codecs["opus"], []string{"this ffmpeg has no Vorbis encoder, so the Ogg file holds Opus"}
	}
	switch {
	case t.tags != "" && !file.Staged():
		return nil, fmt.Errorf("%s cannot go through a pipe; name a file, or choose another format", strings.ToUpper(string(container)))
	case info.Channels > c.channels:
		return nil, fmt.Errorf("%s holds at most %d channels, not %d; write a WAV", c.name, c.channels, info.Channels)
	}
	format, rate := info.Format, c.rateFor(info.SampleRate)
	if format.Encoding = media.Float32; c.lossless {
		format.Encoding = losslessEncoding(info.Encoding)
	} else if c.name == "Opus" {
		format.Speakers = speakers[opusSpeakers[info.Channels]]
	}
	if rate != info.SampleRate {
		warnings = append(warnings, fmt.Sprintf("%s has no rate of %d Hz, so the output is resampled to %d Hz", c.name, info.SampleRate, rate))
	}

	var args, lost []string
	track := "0"
	if info.video != nil && t.video != "" {
		if container == "webm" && info.video.isFalseWebM() {
			t.muxer = "matroska"
		}
		args, track, lost = info.video.arguments(t, c)
	} else {
		var kept []textTag
		kept, lost = info.Metadata.split(t.keeps)
		for _, tag := range kept {
			args = append(args, "-metadata", tag.name+"="+tag.value)
		}
	}
	order := map[bool]string{false: "le", true: "be"}[t.codecs == "pcm"]
	args = append(args, words("-c:%s %s -ar:%[1]s %[3]d", track, cmp.Or(c.encoder, pcmCodec(format.Encoding, order)), rate)...)
	if c.kbps > 0 {
		args = append(args, words("-b:%s %d", track, c.kbps*info.Channels*min(rate, 48000)*1000/48000)...)
	}
	// "experimental" lets an MP4 file keep Dolby Vision, and in older versions FLAC and Opus.
	encoder, err := startEncoder(file, format, append(args, words("-strict experimental -f %s", t.muxer)...))
	if err != nil {
		return nil, err
	}
	if info.video != nil {
		info.video.src.lend(encoder.process.stop)
	}
	encoder.needsSamples = c.name != "PCM"
	w := newWriter(encoder, format.Encoding, lost)
	w.warnings = append(w.warnings, warnings...)
	return w, nil
}

// ffmpegEncoder feeds a WAV stream to ffmpeg.
type ffmpegEncoder struct {
	process *process
	in      io.WriteCloser
	// needsSamples is set until the first ones, where ffmpeg would make an unreadable file of none.
	needsSamples bool
}

func startEncoder(file *staged.File, format media.Format, args []string) (e *ffmpegEncoder, err error) {
	output := "pipe:1"
	if file.Staged() {
		output = "file:" + file.Name()
	}
	e = &ffmpegEncoder{process: newProcess("ffmpeg", words("-y -f wav -ignore_length 1 -i pipe:0"), args, []string{output})}
	if !file.Staged() {
		e.process.Stdout = file.File
	}
	if e.in, err = e.process.StdinPipe(); err == nil {
		err = e.process.Start()
	}
	if err != nil {
		return nil, err
	}
	file.Lend(e.process.stop)
	_, err = e.Write(media.WAVHeader{Format: format}.Bytes(-1))
	return e, err
}

func (e *ffmpegEncoder) Write(p []byte) (int, error) {
	e.needsSamples = false
	n, err := e.in.Write(p)
	if err != nil {
		err = cmp.Or(e.finish(), err)
	}
	return n, err
}

func (e *ffmpegEncoder) Close() error {
	err := e.finish()
	if e.needsSamples {
		return errors.New("the recording is empty, which this format cannot be; write a WAV or a FLAC")
	}
	return err
}

func (e *ffmpegEncoder) finish() error {
	_ = e.in.Close()
	switch p, err := e.process, e.process.wait(); {
	case err != nil && p.logged("not currently supported in container", "supported for WebM", "only supported in"):
		return errors.New("this format cannot hold the video's picture or other tracks as they are; " +
			"write the input's own format or MKV, or an audio format for the sound alone")
	// Some versions of ffmpeg report a failed write, and still exit with 0.
	case err != nil || p.logged("Error writing", "Error closing", "Error muxing", "write_frame()", "No space left", "File too large"):
		return p.failure(err)
	}
	return nil
}
