package main

import (
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/dsp"
	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

// What the two settings do to a sound is tested in dsp. The command must give just that.
func TestFocusAndAVoiceReachTheEngine(t *testing.T) {
	d := newDesk(t)
	format := media.Format{SampleRate: 16000, Channels: 1, Encoding: media.Float32}
	sample := slices.Repeat(sound.Voice(16000), 3)
	in := slices.Concat(scene(16000, 5), sound.Voice(20000).At(-40))
	d.save("me.wav", format, sample)
	d.save("in/a.wav", format, in)
	d.save("in/b.wav", format, in)
	d.run(`export GOMAXPROCS=1; $S denoise in/a.wav plain.wav && $S denoise --focus in focus && $S learn --voice me.wav me.voice &&
		$S denoise --voice me.voice in voice && $S denoise --voice me.wav in/a.wav recorded.wav &&
		$S learn --voice - - <me.wav | $S denoise --focus --voice - in/a.wav piped.wav`, 0)
	d.expectSame("focus/a.wav", "focus/b.wav")
	d.expectSame("voice/a.wav", "voice/b.wav", "recorded.wav", "piped.wav")
	_, plain := d.load("plain.wav")
	for name, voice := range map[string]*dsp.Voice{"focus/a.wav": nil, "voice/a.wav": must(dsp.LearnVoice(sample, 16000, 1))} {
		denoiser := must(dsp.New(dsp.Config{SampleRate: 16000, Voice: voice}))
		d.check(denoiser.SetFocus(voice == nil))
		want := make([]float32, len(in))
		denoiser.Process(want, in)
		_, got := d.load(name)
		if want = want[denoiser.Latency():]; !(got[:len(want)].SNR(want) > 60) || slices.Equal(got, plain) {
			t.Errorf("%s is %.0f dB from the library's result, and %.0f dB from the default's", name, got[:len(want)].SNR(want), got.SNR(plain))
		}
	}
}

func TestMistakesWithVoicesAreExplained(t *testing.T) {
	d := newDesk(t)
	d.save("me.wav", mono, slices.Repeat(sound.Voice(16000), 3))
	d.save("noise.wav", mono, scene(16000, 2))
	d.run("$S learn --voice me.wav me.voice && $S learn noise.wav room && head -c 100 me.voice >cut.voice", 0)
	for _, flags := range []string{"--engine plca --focus", "--engine rnr --voice me.voice", "--speech me.wav --focus"} {
		d.run("$S denoise "+flags+" me.wav out.wav", statusUsage, "--focus and --voice need the default engine")
	}
	for arguments, message := range map[string]string{
		"denoise --voice room me.wav out.wav":        "room: " + dsp.ErrVoiceIsProfile.Error(),
		"denoise --profile me.voice me.wav out.wav":  "me.voice: " + dsp.ErrProfileIsVoice.Error(),
		"denoise --voice cut.voice me.wav out.wav":   "cut.voice: " + dsp.ErrVoiceDamaged.Error(),
		"denoise --noise me.voice me.wav out.wav":    "me.voice: it is a saved voice or a noise profile, not a recording",
		"denoise -f --voice me.wav noise.wav me.wav": "which is never replaced",
		"learn --force --voice noise.wav me.voice":   "noise.wav: " + dsp.ErrNoVoice.Error(),
	} {
		d.run("$S "+arguments, statusFailed, message)
	}
	d.run("$S denoise --voice me.voice noise.wav out.wav", 0) // the last good voice is intact
}
