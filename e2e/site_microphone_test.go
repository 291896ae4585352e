package e2e

import (
	"slices"
	"testing"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

const sceneSeconds = harness.Lead + 3

// quietThenTalking is a room that is quiet for long enough to learn, and then loops harness.Scene.
func quietThenTalking(t testing.TB) harness.Options {
	room := append(harness.Noise(rate, 7), slices.Repeat(first(harness.Scene(rate)), 30)...)
	return harness.Options{Microphone: harness.Microphone(t, room, rate)}
}

func TestSiteMicrophone(t *testing.T) {
	t.Parallel()
	site := visitSite(t, quietThenTalking(t))
	site.click("microphone")
	// The capture must start while the room is still quiet, however slow the test's own clicks are.
	site.run(`void until(() => $('#capture').matches(':enabled')).then(() => $('#capture').click())`)
	site.clickTimes("#microphone", 2)
	site.until(`/^Stay quiet… [1-5]$/.test($('#capture').innerText)`)
	wantSilent(t, "before monitoring is on", site.listen(0.3).Output)
	site.until(`$('#room').selectedOptions[0].text.includes('microphone') && $('#device').length > 1`)
	site.until(`lightness('#after', 0.95) < lightness('#before', 0.95) - 20`)
	site.click("#monitor")

	t.Run("the noise falls, the voice stays, and τ changes the result with no click", func(t *testing.T) {
		v := site.in(t)
		v.until(`$('#input-level').value > -28`) // the talking has begun
		got := harness.Must[struct {
			Heard heard
			Moved float64
		}](t, v.page, `async (scene) => {
			let start, moving;
			const heard = await listen(2 * scene + 2, () => {
				set('#tau', 2);
				start = context.currentTime;
				moving = after(scene + 0.4).then(() => (set('#tau', 20), context.currentTime));
			});
			return { heard, moved: (await moving) - start };
		}`, sceneSeconds)
		out := got.Heard.Output
		gentle, strong := out[:sceneSeconds*rate], out[len(out)-sceneSeconds*rate:]
		wantCleaned(t, "τ = 2", gentle)
		wantCleaned(t, "τ = 20", strong)
		if change := first(harness.FloorAndVoice(gentle, rate)) - first(harness.FloorAndVoice(strong, rate)); change < 1 {
			t.Errorf("τ lowered the noise by only %.1f dB", change)
		}
		// A busy machine makes the fake microphone skip, so the input may have clicks of its own.
		before, after := treblePeak(between(got.Heard.Input, got.Moved-0.6, got.Moved+0.2)), treblePeak(between(out, got.Moved-0.5, got.Moved+0.2))
		t.Logf("as τ moves, the peak above the voice's band is %.1g in and %.1g out", before, after)
		if after > 2*before+1e-4 {
			t.Error("the output clicks")
		}
	})

	t.Run("another engine keeps the room", func(t *testing.T) {
		v := site.in(t)
		v.run(`set('#tau', 5), useEngine('plca')`)
		wantCleaned(t, "plca", v.listen(sceneSeconds).Output)
		v.run(`useEngine('live')`)
	})

	t.Run("another device keeps the room", func(t *testing.T) {
		v := site.in(t)
		v.run(`globalThis.other = $('#device').options[1].value, set('#device', other)`)
		v.until(`$('#device').checkVisibility() && $('#device').value === other && $('#input-level').value > -45`)
		v.until(`$('#room').selectedOptions[0].text.includes('microphone')`)
	})

	t.Run("a take plays back cleaned, with the microphone off", func(t *testing.T) {
		v := site.in(t)
		v.until(`$('#input-level').value > -28`) // the talking has begun again
		v.click("removed")
		v.clickTimes("#record", 2)
		v.run(`after(5.2)`)
		v.clickTimes("#record", 2)
		v.until(`$('#play').innerText === 'Pause' && $('#microphone').innerText.includes('Turn on')`)
		if got := v.listen(0.3); got.Output.Level() < -190 {
			t.Error("the take is not heard")
		}
		v.want(`$('#takes').children.length === 1 && $('[value=cleaned]').checked && warnsOnLeaving()`)
		wantCleaned(t, "the take", harness.Decode(t, v.download("#download"), rate))
		v.want(`!warnsOnLeaving() && $('[href="call/"]').target === '_blank'`)
	})

	t.Run("the device and the takes stay", func(t *testing.T) {
		v := site.in(t)
		v.click("#microphone")
		v.until(`!$('#microphone-steps').disabled && $('#device').value === other`)
		v.click("#record")
		v.run(`after(1)`)
		v.click("examples") // in the middle of a take
		v.until(`$('#takes').children.length === 2`)
		v.click("microphone")
		v.until(`$('#recording-name').innerText === 'Take 2'`)
		v.click("#takes button")
		v.until(`$('#recording-name').innerText === 'Take 1' && $('#play').innerText === 'Pause'`)
		v.click("#takes > :last-child")
		v.download("#download")
	})
}
