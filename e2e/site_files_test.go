package e2e

import (
	"bytes"
	"encoding/binary"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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
		v.awaitCleaned()
		v.drag(0.3, 0.1)
		v.awaitNotice("Learned")
		v.until(`$('#from').value === '0.5' && $('#to').value === '1.5' && $('#stretch').checkVisibility()`)

		v.wantLikeCommand(t, v.download("#download"), scene, "--learn", "0.5:1.5")

		// No download is offered between the choice of a stretch and its result.
		v.run(`set('#tau', 12)`)
		v.awaitCleaned()
		v.want(`(set('#from', 0), set('#to', 2), $('#stretch-submit').click(), $('#download').disabled)`)
		v.wantLikeCommand(t, v.download("#download"), scene, "--learn", "0:2", "--tau", "12")
		v.run(`set('#tau', 5)`)

		v.drag(0.1, 0.13)
		v.awaitNotice("too short")
		v.until(`$('#to').value === '2.0'`)
	})

	t.Run("the choice of a room outlasts a visit to the examples", func(t *testing.T) {
		v := site.in(t)
		for _, index := range []string{"0", "1"} {
			v.run(`set('#room', offered('#room')[` + index + `])`)
			v.click("examples")
			v.awaitPicked("#room", "This recording, 0.0 to 3.0 s")
			v.click("file")
			v.want(`$('#room').selectedIndex === ` + index)
		}
	})

	t.Run("a save and a reading outlast whatever the visitor does next", func(t *testing.T) {
		v := site.in(t)
		v.awaitCleaned()
		v.want(`($('#download').click(), set('#tau', 20), $('[value=examples]').click(), $('#job-name').textContent === 'Saving…' && warnsOnLeaving())`)
		v.wantLikeCommand(t, v.downloaded(), scene, "--learn", "0:2")

		v.run(`set('#tau', 5), holdUp(Blob.prototype, 'arrayBuffer')`)
		v.choose("#file", scene)
		v.until(`$('#job-name').textContent === 'Reading…' && $('[value=file]').checked`)
		v.click("microphone")
		v.run(`release()`)
		v.click("file")
		v.awaitCleaned()
		v.want(`$('#room').length === 1`) // the file that was open before had a stretch
	})

	t.Run("whole-number samples are read as the command line reads them", func(t *testing.T) {
		v := site.in(t)
		for _, path := range []string{v.convert(scene, "16.wav"), v.convert(scene, "16.flac", "-sample_fmt", "s16")} {
			v.openFile(path)
			v.wantLikeCommand(t, v.download("#download"), path)
		}
	})

	t.Run("stereo with opposite polarity is heard and drawn, and the meter follows the mix", func(t *testing.T) {
		v := site.in(t)
		v.openFile(v.convert(scene, "opposed.wav", "-af", "pan=stereo|c0=c0|c1=-1*c0"))
		v.want(`lightness('#before') > 40`)
		for _, mix := range []string{"original", "cleaned"} {
			v.click(mix)
			if level := v.listenFrom(harness.Lead, 0.5).Output.Level(); level < -40 {
				t.Errorf("%s: the voice plays at %.0f dB", mix, level)
			}
		}
		for _, mix := range []string{"original", "removed"} {
			v.click(mix)
			v.until(`(await playFrom(0.2), await after(0.4), $('#seek').value < 1.8) && $('#input-level').value > -45 && $('#output-level').value > $('#input-level').value - 3`)
		}
		v.openFile(scene)
		v.want(`$('[value=cleaned]').checked`)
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

	t.Run("stretches are left untouched, as with --keep", func(t *testing.T) {
		v := site.in(t)
		v.openFile(scene)
		v.click("keep")
		v.typeStretch("0.2", "1")
		v.drag(0.16, 0.3)
		v.typeStretch("4", "4.5")
		v.want(`$('#kept').children.length === 2 && Math.abs(lightness('#after', 0.05, 0.29) - lightness('#before', 0.05, 0.29)) < 0.1`)
		v.wantLikeCommand(t, v.download("#download"), scene, "--keep", "0.2:1.5", "--keep", "4:4.5")
		v.wantDelayed(t, "an untouched stretch", v.listenFrom(0.2, 0.3))
		v.click("#kept button")
		if fall := v.listenFrom(0.2, 0.3).fall(); fall < 6 {
			t.Errorf("a stretch that is no longer kept falls by only %.1f dB", fall)
		}
		v.wantLikeCommand(t, v.download("#download"), scene, "--keep", "4:4.5")
		v.click("learn")
	})

	t.Run("a long file shows progress, and can be cancelled", func(t *testing.T) {
		v := site.in(t)
		long := harness.WAV(t, slices.Repeat(first(harness.Scene(8000)), 24), 8000, 1, "pcm_s16le")
		v.run(`new MutationObserver((_, observer) => {
			if ($('#job-name').textContent !== 'Cleaning…' || !($('#job-progress').position > 0)) return;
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

	t.Run("times are typed as the axis shows them", func(t *testing.T) {
		v := site.in(t)
		for _, c := range [][3]string{
			{"1:15", "1:16,5", "Learned the noise from 1:15.0 to 1:16.5"},
			{"5 s", "6.5", "Learned the noise from 5.0 to 6.5 s"},
			{"1:75", "2:00", "“1:75” is not a time"},
			{"3:00", "3:05", "past the end, at 2:00"},
		} {
			v.typeStretch(c[0], c[1])
			v.awaitNotice(c[2])
		}
	})
}

// cut returns the first half of a file.
func (v visitor) cut(path string) string {
	v.Helper()
	whole, err := os.ReadFile(path)
	v.check(nil, err)
	return v.write("cut-"+filepath.Base(path), whole[:len(whole)/2])
}

func TestSiteSaysWhatIsAmissInAFile(t *testing.T) {
	t.Parallel()
	site, scene := visitSite(t, harness.Options{}), sceneFile(t)
	picture := []string{"-f", "lavfi", "-i", "color=duration=9:size=32x32:rate=1"}
	video := func(name string, options ...string) string {
		path := filepath.Join(t.TempDir(), name)
		site.check(exec.Command("ffmpeg", slices.Concat(picture, options, []string{"-i", scene, path})...).Output())
		return path
	}
	caveatOf := func(v visitor, path string) string {
		v.openFile(path)
		return harness.Must[string](v, v.page, `() => $('#caveat').innerText`)
	}

	t.Run("a file that was cut short is cleaned, with a warning", func(t *testing.T) {
		v := site.in(t)
		for _, name := range []string{"a.wav", "a.flac", "a.ogg", "a.mp3", "a.webm"} {
			if got := caveatOf(v, v.cut(v.convert(scene, name))); !strings.Contains(got, "cut short: its audio ends at ") {
				t.Errorf("%s: the page says %q", name, got)
			}
		}
	})

	t.Run("a whole file gets none", func(t *testing.T) {
		v := site.in(t)
		quietStart := []string{"-af", "adelay=3000", "-q:a", "2"} // so that the first frames' size misleads
		for _, path := range []string{
			v.convert(scene, "b.aac", quietStart...),
			v.convert(scene, "b.mp3", append(quietStart, "-write_xing", "0")...),
			v.convert(scene, "b.m4a"),
			v.convert(scene, "b.webm", "-live", "1"),
		} {
			if got := caveatOf(v, path); got != "" {
				t.Errorf("%s: the page says %q", filepath.Base(path), got)
			}
		}
	})

	t.Run("a video's sound keeps its offset, and the picture is said to be left out", func(t *testing.T) {
		v := site.in(t)
		v.run(`set('#limit', 0)`)
		onset := func(path string) float64 {
			return float64(slices.IndexFunc(harness.Decode(t, path, rate), func(x float32) bool { return x > 0.01 })) / rate
		}
		for _, name := range []string{"late.mp4", "late.mkv"} {
			if got := caveatOf(v, video(name, "-itsoffset", "0.5")); !strings.HasPrefix(got, "The download is the sound alone") {
				t.Errorf("%s: the page says %q", name, got)
			}
			if got := onset(v.download("#download")) - onset(scene); math.Abs(got-0.5) > 0.01 {
				t.Errorf("%s: the sound starts %.3f s late, want 0.5", name, got)
			}
		}
	})

	t.Run("what the browser leaves unread is named", func(t *testing.T) {
		v := site.in(t)
		whole, err := os.ReadFile(v.convert(scene, "c.wav"))
		v.check(nil, err)
		binary.LittleEndian.PutUint32(whole[bytes.Index(whole, []byte("data"))+4:], 2*rate) // its recorder died
		if got := caveatOf(v, v.write("unfinished.wav", whole)); !strings.Contains(got, "only 1.0 s of the file’s 5.0 s") {
			t.Errorf("the page says %q", got)
		}
	})

	t.Run("a refusal fits its file", func(t *testing.T) {
		v := site.in(t)
		for path, reason := range map[string]string{
			v.cut(v.convert(scene, "d.m4a")):              "is cut short",
			video("mute.mp4", "-an"):                      "has no audio track",
			v.convert(scene, "d.wav", "-c:a", "adpcm_ms"): "Save it with 16-bit",
		} {
			v.choose("#file", path)
			v.awaitNotice(filepath.Base(path), reason)
		}
	})
}
