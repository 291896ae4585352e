package main

import (
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/stillroom-audio/stillroom/internal/audiofile"
	"github.com/stillroom-audio/stillroom/internal/media"
	"github.com/stillroom-audio/stillroom/internal/sound"
)

func TestLimitZeroKeepsEveryLength(t *testing.T) {
	d := newDesk(t)
	lengths := []int{0, 1, 100, 319, 320, 321, blockSamples, blockSamples + 1}
	samples := scene(16000, 3)
	for _, n := range lengths {
		d.save(fmt.Sprintf("in/%d.wav", n), mono, samples[:n])
	}
	d.run("$S denoise --limit 0 in wav && $S denoise --limit 0 --format flac in flac", 0)
	for _, n := range lengths {
		d.expectSame(fmt.Sprintf("in/%d.wav", n), fmt.Sprintf("wav/%d.wav", n), fmt.Sprintf("flac/%d.flac", n))
	}
}

func TestStereoImageHoldsAndResidueIsTheRest(t *testing.T) {
	d := newDesk(t)
	format := media.Format{SampleRate: 44100, Channels: 2, Encoding: media.Float32}
	var in sound.Sound
	for _, x := range scene(44100, 3) {
		in = append(in, x, -x/4)
	}
	in[150000], in[150001] = float32(math.NaN()), float32(math.Inf(1))
	d.save("in.wav", format, in)
	in[150000], in[150001] = 0, 0
	d.run("$S denoise --learn 0:2 --residue rest.wav in.wav out.wav", 0)
	got, out := d.load("out.wav")
	_, rest := d.load("rest.wav")
	if got != format || len(out) != len(in) || len(rest) != len(in) {
		t.Fatalf("%+v with %d and %d samples, want %+v with %d", got, len(out), len(rest), format, len(in))
	}
	for i := range in {
		if !(math.Abs(float64(out[i]+rest[i]-in[i])) < 1e-6 && math.Abs(float64(out[i&^1]+4*out[i|1])) < 1e-5) {
			t.Fatalf("sample %d: %v became %v and %v", i, in[i], out[i], rest[i])
		}
	}
	if fall := in[44100:3*44100].Level() - out[44100:3*44100].Level(); fall < 6 {
		t.Errorf("the noise fell by %.1f dB", fall)
	}
}

func TestEveryWayOfGivingTheNoiseAgrees(t *testing.T) {
	d := newDesk(t)
	in := scene(16000, 3)
	d.save("in.wav", mono, in)
	d.save("noise.wav", mono, in[8000:24000])
	d.run(`$S denoise --learn 0.5:1.5 in.wav learn.wav && $S denoise --noise noise.wav in.wav noise-out.wav &&
		$S learn noise.wav room.stillroom && $S denoise --profile room.stillroom in.wav profile.wav &&
		$S learn - - <noise.wav | $S denoise --profile - in.wav piped-profile.wav &&
		cat in.wav | $S denoise --learn 0.5:1.5 - - | cat >piped.wav &&
		$S denoise --learn 0.5:1.5 --tau 20 in.wav harder.wav`, 0)
	d.expectSame("learn.wav", "noise-out.wav", "profile.wav", "piped-profile.wav", "piped.wav")
	d.run("cmp -s learn.wav harder.wav", 1)
	d.run("$S learn noise.wav room.stillroom", statusFailed, "room.stillroom: it already exists; add --force")
}

func TestPipes(t *testing.T) {
	d := newDesk(t)
	d.save("in.wav", mono, scene(16000, 1))
	d.run(`$S denoise in.wav want.wav &&
		ffmpeg -v error -i in.wav -f wav - | $S denoise - - | cat >no-length.wav &&
		ffmpeg -v error -i in.wav -f wav - | $S denoise - - >>appended.wav &&
		ffmpeg -v error -i in.wav -f flac - | $S denoise --format flac --residue rest.wav - - | cat >piped.flac &&
		[[ $(head -c 4 piped.flac)$(head -c 4 rest.wav) == fLaCRIFF ]] &&
		ffmpeg -v error -i in.wav -c:a alac in.m4a && $S denoise <(cat in.m4a) substituted.wav &&
		$S denoise in.wav /dev/null && mkdir folder && $S denoise in.m4a folder`, 0)
	d.expectSame("want.wav", "no-length.wav", "appended.wav", "piped.flac", "substituted.wav", "folder/in.wav")
}

func TestPipeIsCleanedAsItArrives(t *testing.T) {
	d := newDesk(t)
	d.save("in.wav", mono, scene(16000, 1))
	cmd := d.shell("$S denoise - -")
	in, out := must(cmd.StdinPipe()), must(cmd.StdoutPipe())
	d.check(cmd.Start())
	must(in.Write(must(os.ReadFile(d.path("in.wav")))[:8000]))
	must(io.ReadFull(out, make([]byte, 4000))) // blocks for good unless the command streams
	in.Close()
	must(io.Copy(io.Discard, out))
	d.check(cmd.Wait())
}

func TestFolders(t *testing.T) {
	d := newDesk(t)
	d.save("in/a.wav", mono, scene(16000, 2.5))
	d.save("in/deep/er/B.WAV", mono, scene(16000, 2.6))
	d.save("in/deep/no extension", mono, scene(16000, 2.7))
	d.run(`cd in && ffmpeg -v error -i a.wav a.mp3 a.flac && echo words | tee notes.txt ._a.wav >deep/bad.wav`, 0)
	const summary = "1 of 6 recordings were not cleaned"
	d.run("GOMAXPROCS=1 $S denoise --residue rest in in/out", statusFailed, "in/deep/bad.wav: it is not a recording", "notes.txt: skipped", summary)
	cleaned := []string{"a.wav", "a.mp3.wav", "a.flac", "deep/er/B.WAV", "deep/no extension.wav"}
	d.expectFiles("in/out", cleaned...)
	d.expectFiles("rest", cleaned...)
	// A file's result does not depend on those before it.
	d.run("$S denoise in/a.wav alone.wav && $S denoise in/deep/er/B.WAV alone-b.wav", 0)
	d.expectSame("alone.wav", "in/out/a.wav", "in/out/a.flac")
	d.expectSame("alone-b.wav", "in/out/deep/er/B.WAV")
	// A second run does not take the first one's outputs for inputs.
	d.run("$S denoise in in/out", statusFailed, "in/out/a.wav: it already exists", "6 of 6")
	d.run("$S denoise --force in in/out", statusFailed, summary)
	d.expectFiles("in/out", cleaned...)
	d.run("$S denoise in alone.wav", statusFailed, "the output must be a folder too")
	d.run("mkdir bare && $S denoise bare out", statusFailed, "bare: it holds no recordings")
}

func TestLearningInAFolderStartsAfresh(t *testing.T) {
	d := newDesk(t)
	d.save("in/long.wav", mono, scene(16000, 3))
	d.save("in/short.wav", mono, scene(16000, 2.5))
	d.run("GOMAXPROCS=1 $S denoise --learn 0:1 in out && $S denoise --learn 0:1 in/short.wav alone.wav", 0)
	d.expectSame("alone.wav", "out/short.wav")
}

func TestNoTwoInputsShareAnOutput(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		inputs := rapid.SliceOfDistinct(rapid.StringMatching(`[aA](\.(wav|WAV|mp3|flac)){0,3}`), rapid.ID).Draw(t, "inputs")
		containers := rapid.SliceOfN(rapid.SampledFrom([]audiofile.Container{"flac", "wav", "mp3"}), len(inputs), len(inputs)).Draw(t, "containers")
		taken := map[string]bool{}
		for i, name := range distinctOutputs(inputs, containers) {
			if name = strings.ToLower(name); taken[name] || filepath.Ext(name) != "."+string(containers[i]) {
				t.Fatalf("%s went to %s", inputs[i], name)
			}
			taken[name] = true
		}
	})
}

func TestWarningsReachTheUser(t *testing.T) {
	d := newDesk(t)
	d.save("in.wav", mono, scene(16000, 1))
	d.run("head -c 16080 in.wav >cut.wav && $S denoise cut.wav out.wav", 0, "warning: cut.wav: the file is cut short: its audio ends at 500ms")
	d.run("ffmpeg -v error -i in.wav -metadata mood=calm in.flac && $S denoise -f in.flac out.wav", 0, "in.flac: not copied to the output: mood")
}

func TestKeptStretchesAreUntouched(t *testing.T) {
	d := newDesk(t)
	d.save("in.wav", mono, scene(16000, 4))
	d.run(`$S denoise in.wav all.wav && $S denoise --keep 0:0,5 --keep 0:02-0:03 --residue rest.wav in.wav out.wav &&
		$S denoise --engine klt --learn 0:1 --keep 0:9 in.wav clip.wav`, 0)
	d.expectSame("in.wav", "clip.wav")
	_, in := d.load("in.wav")
	_, all := d.load("all.wav")
	_, out := d.load("out.wav")
	_, rest := d.load("rest.wav")
	for i := range in {
		kept, cleaned := i < 8000 || i >= 32000 && i < 48000, i > 8800 && i < 31200 || i > 48800
		if kept && (out[i] != in[i] || rest[i] != 0) || cleaned && out[i] != all[i] || out[i] < min(in[i], all[i]) || out[i] > max(in[i], all[i]) {
			t.Fatalf("sample %d was %v, is %v when cleaned, and came out as %v", i, in[i], all[i], out[i])
		}
	}
	d.run("$S denoise --keep 5:6 in.wav late.wav", 0, "--keep 5:6 has no effect: the recording ends at 4s")
}

func TestDamagedWAVsAreCleanedWhole(t *testing.T) {
	d := newDesk(t)
	in := scene(16000, 4)
	format := media.Format{SampleRate: 16000, Channels: 1, Encoding: media.Float32}
	for name, samples := range map[string][]float32{"in.wav": in, "a.wav": in[:16000], "b.wav": in[16000:]} {
		d.save(name, format, samples)
	}
	d.run(`$S denoise in.wav want.wav && cat a.wav b.wav >joined.wav && cat a.wav <(tail -c 192000 b.wav) >died.wav`, 0)
	for name, warning := range map[string]string{"joined": "another WAV is joined on at 1s", "died": "its header says that it ends at 1s"} {
		d.run(fmt.Sprintf("$S denoise %s.wav %[1]s-file.wav && cat %[1]s.wav | $S denoise - - | cat >%[1]s-pipe.wav", name), 0, name+".wav: "+warning, "standard input: "+warning)
		d.expectSame("want.wav", name+"-file.wav", name+"-pipe.wav")
		d.run(fmt.Sprintf("$S denoise %s-pipe.wav /dev/null", name), 0) // its header tells no lie
	}
	d.save("huge.wav", format, in.At(in.Level()+20*math.Log10(1<<31)))
	d.run("$S denoise huge.wav huge-out.wav && $S denoise huge.wav huge.flac", 0)
	_, want := d.load("want.wav")
	for _, name := range []string{"huge-out.wav", "huge.flac"} {
		if _, got := d.load(name); !(got.SNR(want) > 30) {
			t.Errorf("%s is %.0f dB from the result at the usual scale", name, got.SNR(want))
		}
	}
}

func TestAMicrophoneOnEachChannelIsCleanedAsIfAlone(t *testing.T) {
	d := newDesk(t)
	const rate = 16000
	voice, pause := sound.Voice(rate), make(sound.Sound, 3*rate)
	host := sound.Pink(1, rate, 8).At(-70).Plus(slices.Concat(pause[:rate], voice.At(-38), pause, pause)[:8*rate])
	guest := sound.Pink(2, rate, 8).At(-32).Plus(slices.Concat(pause, pause[:rate], voice, pause)[:8*rate])
	var both []float32
	for i := range 8 * rate {
		both = append(both, host[i], guest[i])
	}
	format := media.Format{SampleRate: rate, Channels: 1, Encoding: media.Float32}
	d.save("in/0.wav", format, host)
	d.save("in/1.wav", format, guest)
	format.Channels = 2
	d.save("in/both.wav", format, both)
	d.run("$S denoise in out", 0)
	_, together := d.load("out/both.wav")
	for c := range 2 {
		_, alone := d.load(fmt.Sprintf("out/%d.wav", c))
		channel := make(sound.Sound, 8*rate)
		for i := range channel {
			channel[i] = together[2*i+c]
		}
		if likeness := channel[rate:].SNR(alone[rate : 8*rate]); !(likeness > 15) {
			t.Errorf("channel %d is %.1f dB from how it is cleaned alone", c, likeness)
		}
	}
}
