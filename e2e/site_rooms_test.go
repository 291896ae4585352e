package e2e

import (
	"bytes"
	"encoding/json/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/stillroom-audio/stillroom/internal/harness"
)

// saveAs names the room or the voice in use.
func (v visitor) saveAs(kind, name string) {
	v.Helper()
	harness.Must[any](v, v.page, `(kind, name) => (set('#' + kind + '-name', name), $('#' + kind + '-form button').click())`, kind, name)
	v.awaitPicked("#"+kind, name)
}

func TestSiteRooms(t *testing.T) {
	t.Parallel()
	site, scene := visitSite(t, harness.Options{}), sceneFile(t)
	office := filepath.Join(t.TempDir(), "office.stillroom")
	stillroom(t, "learn", harness.WAV(t, harness.Noise(16000, 2), 16000, 1, "pcm_s16le"), office)

	t.Run("a saved room can be picked while the first example loads", func(t *testing.T) {
		v := site.in(t)
		v.do(chromedp.SendKeys(chromedp.CSS("#room-name"), hostileName+"\r"))
		v.awaitNotice("Saved", hostileName)
		v.before(`if (location.search) {
			const { fetch } = globalThis;
			const picked = new Promise((done) => addEventListener('change', done));
			globalThis.fetch = async (url, ...rest) => (/mp3$/.test(url) && (await picked), fetch(url, ...rest));
		}`)
		v.do(chromedp.Navigate(harness.Must[string](t, v.page, `() => location.href + '?slow'`)))
		v.until(`!$('#studio').inert && $('#job').checkVisibility() && $('#recording-name').innerText === 'Fan example'`)
		v.run(`set('#room', offered('#room')[1]), history.replaceState(null, '', '/')`)
		v.awaitCleaned()
		v.awaitPicked("#room", hostileName)
		v.openFile(scene)
		v.awaitPicked("#room", hostileName)
		v.wantLikeCommand(t, v.download("#download"), scene, "--profile", v.download("#room-export"))
	})

	t.Run("a room is imported, even when it is given as a recording", func(t *testing.T) {
		v := site.in(t)
		v.choose("#room-import", office)
		v.awaitPicked("#room", "office")
		v.choose("#file", office)
		v.awaitPicked("#room", "office (2)")
		v.wantLikeCommand(t, v.download("#download"), scene, "--profile", office)

		profile, err := os.ReadFile(office)
		v.check(nil, err)
		v.choose("#room-import", v.write("cut.stillroom", profile[:len(profile)/2]))
		v.awaitNotice("cut.stillroom", "not imported", "damaged")
		v.awaitPicked("#room", "office (2)")
	})

	t.Run("each deletion can be undone, after another and after a file", func(t *testing.T) {
		v := site.in(t)
		v.click("#room-delete")
		v.run(`set('#room', 'office')`)
		v.click("#room-delete")
		v.openFile(scene)
		v.want(`localStorage.length === 1 && $('#room').selectedIndex === 0`)
		for _, name := range []string{"office", "office (2)"} {
			v.click("#room-deleted button")
			v.awaitPicked("#room", name)
		}
		v.want(`localStorage.length === 3`)
	})

	t.Run("tabs see each other's changes", func(t *testing.T) {
		v := site.in(t)
		second := v.secondTab()
		second(`set('#room', 'office')`)
		v.run(`set('#room', 'office'), $('#room-delete').click()`)
		second(`await until(() => $('#notice').innerText.includes('deleted in another tab') && $('#room').selectedIndex === 0)`)
		v.typeStretch("0", "1")
		v.until(`picked('#room').startsWith('This recording')`)
		v.saveAs("room", "office")
		saved := harness.Must[string](t, v.page, `() => localStorage['stillroom.room.office']`)

		second(`await until(() => offered('#room').includes('office'))`)
		second(`set('#room', 'office'), $('#room-delete').click()`)
		v.until(`!offered('#room').includes('office')`)
		second(`$('#room-deleted button').click()`)
		v.until(`offered('#room').includes('office') && localStorage['stillroom.room.office'] === '` + saved + `'`)
	})

	// The file is the browser's storage, as the first release's page left it.
	t.Run("the first release's rooms open whole", func(t *testing.T) {
		v := site.in(t)
		storage := readFile(t, "e2e", "testdata", "site", "rooms-0.1.json")
		var rooms map[string][]byte
		v.check(nil, json.Unmarshal([]byte(storage), &rooms))
		v.run(`localStorage.clear(), Object.assign(localStorage, ` + storage + `)`)
		v.do(chromedp.Reload())
		v.awaitCleaned()
		v.openFile(scene)
		v.want(`$('#room').length === 4`)
		for key, profile := range rooms {
			name := key[len("stillroom.room."):]
			harness.Must[any](t, v.page, `(name) => set('#room', name)`, name)
			v.awaitPicked("#room", name)
			path := v.download("#room-export")
			if exported, err := os.ReadFile(path); err != nil || !bytes.Equal(exported, profile) {
				t.Errorf("%s was exported as %d other bytes: %v", name, len(exported), err)
			}
			v.wantLikeCommand(t, v.download("#download"), scene, "--profile", path)
		}
	})

	t.Run("with storage blocked, an imported room is still used", func(t *testing.T) {
		v := site.in(t)
		v.before(`Object.defineProperty(globalThis, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })`)
		v.do(chromedp.Reload())
		v.awaitCleaned()
		v.openFile(scene)
		v.choose("#room-import", office)
		v.awaitNotice("office", "in use, but not saved")
		v.wantLikeCommand(t, v.download("#download"), scene, "--profile", office)
	})
}
