package audiofile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/stillroom-audio/stillroom/internal/staged"
)

// ffmpegTarget is how ffmpeg writes one container.
type ffmpegTarget struct {
	arguments string
	// kbps is the bit rate for each channel at 48 kHz; 0 when the arguments set the quality.
	kbps int
	// tags lists the tags that the container has a place for; empty if it takes any.
	tags string
}

const (
	opusCodec = "-c:a libopus"
	aiffCodec = "-f aiff -write_id3v2 1"
	mp4Tags   = "title artist album_artist album composer date comment genre copyright grouping lyrics track disc creation_time"
)

var ffmpegTargets = map[Container]ffmpegTarget{
	"aif":  {arguments: aiffCodec},
	"aiff": {arguments: aiffCodec},
	"m4a":  {arguments: "-f ipod -c:a aac", kbps: 128, tags: mp4Tags},
	"mp3":  {arguments: "-f mp3 -c:a libmp3lame -q:a 2"},
	"ogg":  {arguments: "-f ogg -c:a libvorbis -q:a 6"},
	"opus": {arguments: "-f opus " + opusCodec, kbps: 64},
	"webm": {arguments: "-f webm " + opusCodec, kbps: 64},
}

func (t ffmpegTarget) keeps(name string) bool {
	return isPlainName(name) && (t.tags == "" || slices.Contains(strings.Fields(t.tags), name))
}

func startFFmpeg(file *staged.File, c Container, info Info) (*Writer, error) {
	if !haveFFmpeg() {
		return nil, needsFFmpeg("WAV and FLAC are built in, but writing " + string(c) + " needs")
	}
	if c == "m4a" && !file.Staged() {
		return nil, errors.New("M4A cannot go through a pipe; name a file, or choose another format")
	}
	target := ffmpegTargets[c]
	isOpus := strings.Contains(target.arguments, opusCodec)
	rate := info.SampleRate
	if isOpus {
		rate = 48000
	}
	// Naming the rate and channels makes ffmpeg refuse what it would otherwise convert in silence.
	args := append(strings.Fields("-y -f wav -ignore_length 1 -i pipe:0 "+target.arguments),
		"-ar", strconv.Itoa(rate), "-ac", strconv.Itoa(info.Channels))
	if target.kbps > 0 {
		args = append(args, "-b:a", strconv.Itoa(target.kbps*info.Channels*min(rate, 48000)/48))
	}
	format := info.Format
	format.Encoding = Float32
	if target.arguments == aiffCodec {
		format.Encoding = losslessEncoding(info.Encoding)
		args = append(args, "-c:a", fmt.Sprintf("pcm_s%dbe", 8*format.Encoding.width()))
	}
	kept, lost := info.Metadata.split(target.keeps)
	for _, t := range kept {
		args = append(args, "-metadata", t.name+"="+t.value)
	}
	encoder, err := startEncoder(file, args, format)
	if err != nil {
		return nil, err
	}
	encoder.needsSamples = target.arguments != aiffCodec
	w := newWriter(encoder, format.Encoding, lost)
	if rate != info.SampleRate {
		w.warnings = append(w.warnings, fmt.Sprintf("Opus is always 48000 Hz, so the output is resampled from %d Hz", info.SampleRate))
	}
	return w, nil
}

// ffmpegEncoder feeds a WAV stream to ffmpeg.
type ffmpegEncoder struct {
	in     io.Writer
	finish func() error
	// needsSamples is set until the first ones, where ffmpeg would make an unreadable file of none.
	needsSamples bool
}

func startEncoder(file *staged.File, args []string, format Format) (*ffmpegEncoder, error) {
	output := "pipe:1"
	if file.Staged() {
		output = fileURL(file.Name())
	}
	p := newProcess("ffmpeg", append(args, output)...)
	if !file.Staged() {
		p.Stdout = file.File
	}
	in, err := p.StdinPipe()
	if err != nil {
		return nil, err
	}
	if err := p.Start(); err != nil {
		return nil, err
	}
	e := &ffmpegEncoder{in: in, finish: sync.OnceValue(func() error {
		_ = in.Close()
		// Some versions of ffmpeg report a failed write, and still exit with 0.
		if err := p.Wait(); err != nil || p.complaint() != "" {
			return p.failure(err)
		}
		return nil
	})}
	_, err = e.Write(wavHeader{Format: format}.bytes(-1))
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
