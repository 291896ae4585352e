package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/harness"
	"github.com/stillroom-audio/stillroom/internal/media"
)

// convert saves a recording in another format.
func (v visitor) convert(path, name string, options ...string) string {
	v.Helper()
	converted := filepath.Join(v.TempDir(), name)
	v.check(exec.Command("ffmpeg", append(append([]string{"-v", "error", "-i", path}, options...), converted)...).Output())
	return converted
}

// silence makes a sparse WAV file, which takes no room on the disk.
func (v visitor) silence(name string, sampleRate, channels, minutes int) string {
	v.Helper()
	frames := sampleRate * 60 * minutes
	header := media.WAVHeader{Format: media.Format{SampleRate: sampleRate, Channels: channels}}.Bytes(int64(2 * channels * frames))
	path := v.write(name, header)
	v.check(nil, os.Truncate(path, int64(len(header)+2*channels*frames)))
	return path
}

// drag moves the mouse across the pictures, between two fractions of their width.
func (v visitor) drag(from, to float64) {
	v.Helper()
	box := harness.Must[struct{ X, Y, Width float64 }](v, v.page, `() => $('#before').getBoundingClientRect()`)
	v.do(chromedp.DragAndDropXY(box.X+from*box.Width, box.Y+50, box.X+to*box.Width, box.Y+50))
}

func TestSiteFiles(t *testing.T) {
	t.Parallel()
	site, scene := visitSite(t, harness.Options{}), sceneFile(t)

	t.Run("a download has the recording's rate and channels", func(t *testing.T) {
		v := site.in(t)
		for name, c := range map[string]struct {
			options []string
			want    media.Format
		}{
			"memo.mp3":    {[]string{"-ar", "22050"}, media.Format{SampleRate: 22050, Channels: 1, Encoding: media.Int16}},
			"phone.m4a":   {[]string{"-ar", "44100", "-ac", "2"}, media.Format{SampleRate: 44100, Channels: 2, Encoding: media.Int16}},
			"studio.flac": {[]string{"-ar", "96000", "-ac", "2"}, media.Format{SampleRate: 96000, Channels: 2, Encoding: media.Float32}},
			"live.webm":   {[]string{"-live", "1"}, media.Format{SampleRate: 48000, Channels: 1, Encoding: media.Int16}},
		} {
			v.openFile(v.convert(scene, name, c.options...))
			path := v.download("#download")
			saved, err := audiofile.Open(path)
			v.check(nil, err)
			if seconds := saved.Duration(saved.Frames).Seconds(); saved.Format != c.want || seconds < sceneSeconds-0.01 || seconds > sceneSeconds+0.1 {
				t.Errorf("%s: saved %.3f s as %+v, want %+v", name, seconds, saved.Format, c.want)
			}
			saved.Close()
			wantCleaned(t, name, harness.Decode(t, v.convert(path, "mono.wav", "-ac", "1", "-c:a", "pcm_f32le", "-rematrix_maxval", "1.414"), rate))
		}
	})

	t.Run("a dropped file learns from a dragged stretch, as the command line does", func(t *testing.T) {
		v := site.in(t)
		v.click("examples")
		for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
			v.check(chromedp.Call(v.page.Ctx, input.DispatchDragEvent, input.DispatchDragEventParams{
				Type: kind, X: 300, Y: 100, Data: &input.DragData{Items: []*input.DragDataItem{}, Files: []string{scene}, DragOperationsMask: 1},
			}))
		}
		v.until(`$('#recording-name').innerText === 'sound.wav'`)
		v.drag(0.3, 0.1)
		v.awaitNotice("Learned")
		v.until(`$('#from').value === '0.5' && $('#to').value === '1.5' && $('#stretch').checkVisibility()`)

		v.run(`set('#from', 0), set('#to', 2), set('#tau', 12), $('#stretch-form').requestSubmit()`)
		v.awaitNotice("Learned")
		want := filepath.Join(t.TempDir(), "want.wav")
		stillroom(t, "denoise", "--learn", "0:2", "--tau", "12", scene, want)
		wantSame(t, "the download", harness.Decode(t, v.download("#download"), rate), harness.Decode(t, want, rate), -40)

		v.drag(0.1, 0.13)
		v.awaitNotice("too short")
		v.until(`$('#to').value === '2.0'`)
	})

	t.Run("a refused file is named, and the last one stays", func(t *testing.T) {
		v := site.in(t)
		for path, reason := range map[string]string{
			v.write("minutes.mp3", []byte("Minutes of the meeting")): "is not audio",
			v.write("empty.wav", nil):                                "is not audio",
			v.write(hostileName, []byte("text")):                     "is not audio",
			v.convert(scene, "mac.aiff"):                             "cannot decode",
			v.silence("lecture.wav", 48000, 2, 180):                  "limit is 75 minutes",
			v.silence("slow.wav", 4000, 1, 1):                        "from 8 to 192 kHz",
		} {
			v.choose("#file", path)
			v.awaitNotice(filepath.Base(path), reason)
			v.until(`$('#recording-name').checkVisibility() && $('#recording-name').innerText === 'sound.wav'`)
		}
		v.openFile(v.move(sceneFile(t), hostileName))
		v.until(`!$('img[src=x]')`)
	})

	t.Run("a file that was cut short is cleaned, with a warning", func(t *testing.T) {
		v := site.in(t)
		whole, err := os.ReadFile(v.convert(scene, "whole.flac"))
		v.check(nil, err)
		v.openFile(v.write("cut.flac", whole[:len(whole)/2]))
		v.awaitNotice("cut.flac", "ends at 0:02", "cut short")
	})

	t.Run("a long file shows progress, and can be cancelled", func(t *testing.T) {
		v := site.in(t)
		long := harness.WAV(t, slices.Repeat(first(harness.Scene(8000)), 24), 8000, 1, "pcm_s16le")
		v.run(`new MutationObserver((_, observer) => {
			if (!($('#job-progress').position > 0)) return;
			globalThis.shown = $('#job-progress').checkVisibility() && $('#job-progress').position;
			observer.disconnect();
			$('#cancel').click();
		}).observe($('#job-progress'), { attributes: true })`)
		v.choose("#file", long)
		v.until(`$('#clean').checkVisibility() && $('#download').disabled && shown > 0 && shown < 1`)
		v.click("#clean")
		v.awaitCleaned()
		v.run(`set('#seek', 70)`)
		v.click("#zoom")
		v.until(`$('#times').firstChild.textContent === '1:00' && $('#times').lastChild.textContent === '1:30'`)
	})
}

func TestSiteRooms(t *testing.T) {
	t.Parallel()
	v, scene := visitSite(t, harness.Options{}), sceneFile(t)
	inUse := func(name string) {
		t.Helper()
		harness.Must[any](t, v.page, `(name) => until(() => $('#room').selectedOptions[0].text === name && !$('img[src=x]'))`, name)
	}
	// cleansLikeTheCommand checks the open scene against the command line with the same profile.
	cleansLikeTheCommand := func(profile string) {
		t.Helper()
		want := filepath.Join(t.TempDir(), "want.wav")
		stillroom(t, "denoise", "--profile", profile, scene, want)
		wantSame(t, filepath.Base(profile), harness.Decode(t, v.download("#download"), rate), harness.Decode(t, want, rate), -40)
	}

	v.do(chromedp.SendKeys(chromedp.CSS("#room-name"), hostileName+"\r"))
	v.awaitNotice("Saved", hostileName)
	v.do(chromedp.Reload())
	v.awaitCleaned()
	v.openFile(scene)
	v.run(`set('#room', $('#room').options[1].value)`)
	inUse(hostileName)
	cleansLikeTheCommand(v.download("#export"))

	office := filepath.Join(t.TempDir(), "office.stillroom")
	stillroom(t, "learn", harness.WAV(t, harness.Noise(16000, 2), 16000, 1, "pcm_s16le"), office)
	for _, name := range []string{"office", "office (2)"} {
		v.choose("#import", office)
		inUse(name)
	}
	cleansLikeTheCommand(office)

	profile, err := os.ReadFile(office)
	v.check(nil, err)
	v.choose("#import", v.write("cut.stillroom", profile[:len(profile)/2]))
	v.awaitNotice("cut.stillroom", "not imported", "damaged")
	inUse("office (2)")

	v.click("#delete")
	v.until(`localStorage.length === 2 && $('#room').selectedIndex === 0`)
	v.click("#notice-action")
	inUse("office (2)")
	v.until(`localStorage.length === 3`)
}
