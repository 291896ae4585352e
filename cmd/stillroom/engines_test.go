package main

import (
	"fmt"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/engine"
	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

func TestEveryEngineCleansAtEveryRate(t *testing.T) {
	d := newDesk(t)
	rates := []int{8000, 16000, 44100, 48000}
	for _, rate := range rates {
		d.save(fmt.Sprintf("in/%d.wav", rate), media.Format{SampleRate: rate, Channels: 1}, scene(rate, 3))
	}
	d.save("voice.wav", mono, sound.Voice(16000)[16000:])
	choices := []string{"--speech=voice.wav"}
	for _, m := range methods {
		choices = append(choices, "--engine="+m.name)
	}
	for i, choice := range choices {
		d.run(fmt.Sprintf("$S denoise --learn 0:1.5 %s in %d", choice, i), 0)
		for _, rate := range rates {
			_, in := d.load(fmt.Sprintf("in/%d.wav", rate))
			format, out := d.load(fmt.Sprintf("%d/%d.wav", i, rate))
			if format.SampleRate != rate || len(out) != len(in) {
				t.Fatalf("%s: %d samples at %d Hz became %d at %d Hz", choice, len(in), rate, len(out), format.SampleRate)
			}
			// A volume cut would lower the noise and the speech alike, and a late output could not stay near its input.
			fall, loss := in[rate:2*rate].Level()-out[rate:2*rate].Level(), in[2*rate:].Level()-out[2*rate:].Level()
			if likeness := out[2*rate:].SNR(in[2*rate:]); !(fall > loss+3 && likeness > 3) {
				t.Errorf("%s at %d Hz: the noise fell by %.1f dB and the speech by %.1f, which is %.1f dB from its change", choice, rate, fall, loss, likeness)
			}
		}
	}
}

func TestWholeClipEngines(t *testing.T) {
	d := newDesk(t)
	d.save("in.wav", mono, scene(16000, 2.5))
	d.save("empty.wav", mono, nil)
	d.save("long.wav", mono, make([]float32, engine.MaxClipSeconds*16000+1))
	d.run("ffmpeg -v error -f lavfi -i anullsrc=r=8000:cl=mono -t 300 longer.flac && $S learn <(head -c 48080 in.wav) room 2>/dev/null", 0)
	for _, name := range []string{"klt", "plca-offline"} {
		command, refusal := "$S denoise --force --engine "+name, "it is too long for "+name
		d.run(command+" --profile room --limit 0 in.wav same.wav && "+command+" --profile room empty.wav none.wav", 0)
		d.expectSame("in.wav", "same.wav")
		d.expectSame("empty.wav", "none.wav")
		d.run(command+" --profile room long.wav out.wav", statusFailed, refusal, "two minutes")
		// The refusal comes before the learning, which would complain of silence.
		d.run(command+" --learn 0:5 longer.flac out.wav", statusFailed, refusal)
		// A pipe with no end is refused too.
		d.run("ffmpeg -v quiet -f lavfi -i anullsrc=r=8000:cl=mono -f wav - | "+command+" --profile room - out.wav", statusFailed, refusal)
	}
}
