package main

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

const ffmpeg = "ffmpeg -v error "

func (d desk) output(script string) string {
	d.Helper()
	out, err := d.shell(script).Output()
	d.check(err)
	return strings.TrimSpace(string(out))
}

// film makes a video with two audio tracks and subtitles. The first track starts half a second late.
func (d desk) film(name, codecs string) {
	d.Helper()
	d.save("sound.wav", media.Format{SampleRate: 48000, Channels: 1}, scene(48000, 3))
	d.check(os.WriteFile(d.path("words.srt"), []byte("1\n00:00:01,000 --> 00:00:02,000\nHello\n"), 0o600))
	d.run(ffmpeg+`-f lavfi -i testsrc=s=32x32:d=4:r=10 -itsoffset 0.5 -i sound.wav -f lavfi -i sine=d=1 -i words.srt -map 0 -map 1 -map 2 -map 3 \
		-metadata title=Été -metadata:s:a:0 language=fra -metadata:s:a:1 language=deu -disposition:a:0 0 -disposition:a:1 default `+codecs+" "+name, 0)
}

// played is a video's first audio track as ffmpeg plays it, from the first picture on.
func (d desk) played(name string) sound.Sound {
	d.Helper()
	start := d.output("ffprobe -v error -select_streams v -show_entries stream=start_time -of default=nw=1:nk=1 " + name)
	d.run(fmt.Sprintf(ffmpeg+"-copyts -itsoffset -%s -i %s -map 0:a:0 -af aresample=8000:min_comp=0.001:min_hard_comp=0.1:first_pts=0 %[2]s.wav 2>/dev/null", start, name), 0)
	_, samples := d.load(name + ".wav")
	return samples
}

// expectInStep asserts that the voice in one video is within 8 ms of where it is in another, and that the noise is less.
// Versions of ffmpeg before 6 write Opus 7 ms early.
func (d desk) expectInStep(original, cleaned string) {
	d.Helper()
	in, out := d.played(original), d.played(cleaned)
	best, lag := math.Inf(-1), 0
	for shift := -400; shift <= 400; shift++ {
		if snr := out[21000+shift : 27000+shift].SNR(in[21000:27000]); snr > best {
			best, lag = snr, shift
		}
	}
	if fall := in[12000:19000].Level() - out[12000:19000].Level(); best < 5 || max(lag, -lag) > 64 || fall < 6 {
		d.Errorf("%s is %d samples late, with a likeness of %.1f dB, and its noise fell by %.1f dB", cleaned, lag, best, fall)
	}
}

func TestVideoRoundTrip(t *testing.T) {
	for name, codecs := range map[string]string{
		"a.mp4": "-c:v mpeg4 -bf 2 -c:s mov_text", "a.mov": "-c:v mpeg4 -c:a pcm_s16le -c:s mov_text",
		"a.mkv": "-c:v mpeg4 -c:a aac -c:s ass", "a.webm": "-c:v libvpx -c:a libopus",
	} {
		t.Run(name, func(t *testing.T) {
			d, out := newDesk(t), "clean-"+name
			d.film(name, codecs)
			d.run("$S denoise --track 1 "+name+" "+out, 0)
			for _, query := range []string{
				ffmpeg + "-i %s -map 0:v -map 0:a:1 -map 0:s -c copy -f streamhash - 2>/dev/null",
				"ffprobe -v error -show_entries stream=codec_name:stream_tags=language:stream_disposition=default:format_tags=title -of csv %s",
			} {
				if before, after := d.output(fmt.Sprintf(query, name)), d.output(fmt.Sprintf(query, out)); before != after {
					t.Errorf("before:\n%s\nafter:\n%s", before, after)
				}
			}
			d.expectInStep(name, out)
		})
	}
}

func TestVideoChangesItsContainer(t *testing.T) {
	d := newDesk(t)
	d.film("a.mp4", "-c:v mpeg4 -c:s mov_text")
	d.run("cat a.mp4 | $S denoise --format mkv - - | cat >b.mkv", 0, "the first of its 2 audio tracks is used; --track chooses another")
	d.expectInStep("a.mp4", "b.mkv")
	d.run(ffmpeg+"-i b.mkv -f srt -", 0, "Hello")
	d.run("$S denoise a.mp4 c.webm", statusFailed, "cannot write c.webm: this format cannot hold the video's picture")
}

func TestTrackIsChosen(t *testing.T) {
	d := newDesk(t)
	d.film("a.mkv", "-c:v mpeg4 -c:a flac")
	d.run("$S denoise --track 2 a.mkv b.mkv", 0)
	hashes := ffmpeg + "-i %s -map 0:a -f streamhash -"
	before, after := strings.Fields(d.output(fmt.Sprintf(hashes, "a.mkv"))), strings.Fields(d.output(fmt.Sprintf(hashes, "b.mkv")))
	if before[0] != after[0] || before[1] == after[1] {
		t.Errorf("before: %s\nafter: %s", before, after)
	}
	d.run("$S denoise --track 3 a.mkv c.mkv", statusFailed, "it has no audio track 3; it has 2")
	d.run("$S denoise --track 2 sound.wav c.wav", statusFailed, "it has no audio track 2; it has 1")
	d.run("$S denoise --track 0 a.mkv c.mkv", statusUsage, "--track counts from 1")
}

func TestVideosInAFolderStayVideos(t *testing.T) {
	d := newDesk(t)
	d.save("sound.wav", mono, scene(16000, 1))
	const picture = " -map 0 -map 1 -c:v mpeg4 "
	d.run("mkdir in && cd in && "+ffmpeg+"-i ../sound.wav -f lavfi -i testsrc=s=32x32:d=1:r=10"+
		picture+"a.MOV"+picture+"-f mp4 b -map 0 c.webm", 0)
	d.run("$S denoise in out && $S denoise --format flac in sounds", 0, "in/a.MOV: not copied to the output: the video track")
	d.expectFiles("out", "a.MOV", "b.mp4", "c.wav")
	d.expectFiles("sounds", "a.flac", "b.flac", "c.flac")
	d.run("ffprobe -v error -show_entries stream=codec_name out/b.mp4", 0, "mpeg4", "aac")
}

// Each case puts a script ahead of the real ffmpeg, to act as another build does.
func TestOtherBuildsOfFFmpeg(t *testing.T) {
	d := newDesk(t)
	d.save("in.wav", media.Format{SampleRate: 48000, Channels: 1}, scene(48000, 1))
	d.check(os.Mkdir(d.path("bin"), 0o777))
	d.check(os.WriteFile(d.path("bin/ffmpeg"), []byte(`#!/bin/bash
		[[ $* == *libvorbis* ]] && { echo "Unknown encoder 'libvorbis'" >&2; exit 1; }
		[[ $* == *-encoders* ]] && { "$REAL" "$@" | grep -v libvorbis; exit; }
		echo "[opus @ 0x1] [error] Error parsing Opus packet header." >&2
		exec "$REAL" "$@"`), 0o700))
	const other = "export REAL=$(command -v ffmpeg) PATH=$PWD/bin:$PATH; "
	d.run(other+"$S denoise in.wav out.ogg", 0, "this ffmpeg has no Vorbis encoder, so the Ogg file holds Opus")
	d.run(other+"$S denoise out.ogg out.webm && $S denoise out.webm again.wav", 0)
}
