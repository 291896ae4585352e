package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/stillroom-audio/stillroom/internal/harness"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

func TestSiteVoices(t *testing.T) {
	t.Parallel()
	site := visitSite(t, harness.Options{Microphone: harness.Microphone(t, sound.Recording("woman", rate), rate)})

	t.Run("the switch removes the colleague, in that example alone", func(t *testing.T) {
		v := site.in(t)
		// colleague is how much quieter the last two seconds are, in which only he talks.
		colleague := func() float64 {
			got, given := harness.Decode(t, v.download("#download"), rate), harness.Decode(t, harness.Path("www", "clips", "talker.mp3"), rate)
			return between(given, 10.2, 12.2).Level() - between(got, 10.2, 12.2).Level()
		}
		v.click("talker")
		v.want(`$('#focus').checked`)
		focused := colleague()
		v.want(`denoiser.focus`)
		v.click("fan")
		v.want(`!$('#focus').checked`)
		v.click("talker")
		v.click("#focus")
		plain := colleague()
		v.want(`!denoiser.focus`)
		t.Logf("the colleague falls by %.1f dB, and by %.1f dB with the switch on", plain, focused)
		if focused < plain+6 {
			t.Error("want him 6 dB lower with the switch on")
		}
	})

	t.Run("a voice is learned, saved, used and forgotten", func(t *testing.T) {
		v := site.in(t)
		v.click("microphone")
		v.click("#microphone")
		v.click("#capture-voice")
		v.want(`inSight('#passage') && $('#capture').disabled`)
		v.awaitNotice("Learned your voice")
		v.want(`localStorage.length === 0 && $('#focus').checked && $('#passage').hidden`)
		v.saveAs("voice", hostileName)

		v.do(chromedp.Reload())
		v.awaitCleaned()
		file := sceneFile(t)
		v.openFile(file)
		v.run(`set('#voice', offered('#voice')[1])`)
		voice := v.download("#voice-export")
		v.wantLikeCommand(t, v.download("#download"), file, "--voice", voice)

		v.run(`set('#engine', 'plca')`)
		v.awaitCleaned()
		v.want(`$('#voice').matches(':disabled') && $('#focus').disabled && !$('#focus').checked && $('#notice').hidden`)
		v.run(`set('#engine', 'live')`)
		v.click("examples")
		v.awaitPicked("#voice", "None")
		v.click("file")

		v.click("#voice-delete")
		v.want(`localStorage.length === 0 && !$('#focus').checked`)
		v.choose("#room-import", v.move(voice, "me.stillroom")) // the wrong button, but the file says what it is
		v.awaitPicked("#voice", "me")
	})
}
