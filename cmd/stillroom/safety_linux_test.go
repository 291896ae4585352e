package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestInputsAreNeverReplaced(t *testing.T) {
	d := newDesk(t)
	for _, name := range []string{"original.wav", "top/in/a.wav", "top/in/in/a.wav"} {
		d.save(name, mono, scene(16000, 1))
	}
	d.run("cp original.wav in.wav && ln in.wav hard.wav && ln -s in.wav soft.wav", 0)
	for _, arguments := range []string{
		"denoise -f in.wav in.wav", "denoise -f in.wav hard.wav", "denoise -f in.wav soft.wav", "denoise -f in.wav .",
		"denoise -f - in.wav <in.wav", "denoise -f in.wav - >>in.wav", "denoise -f --residue in.wav in.wav out.wav",
		"denoise -f --noise in.wav original.wav in.wav", "denoise -f top top/", "denoise -f top/in top",
		"learn -f in.wav in.wav", "plot -f original.wav in.wav in.wav",
	} {
		d.run("$S "+arguments, statusFailed, "which is never replaced")
	}
	d.expectSame("original.wav", "in.wav", "top/in/a.wav")
}

// earlierOutput is a desk with an input, and an output that must outlive whatever happens next.
func earlierOutput(t *testing.T, name string) (d desk, expectIntact func()) {
	d = newDesk(t)
	d.save("in.wav", mono, slices.Repeat(scene(16000, 2), 15))
	d.run("mkdir out && echo earlier >out/"+name, 0)
	return d, func() {
		d.expectFiles("out", name)
		d.run("cat out/"+name, 0, "earlier")
	}
}

func TestKilledMidWrite(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		for _, name := range []string{"a.wav", "a.mp3"} {
			t.Run(fmt.Sprint(signal, name), func(t *testing.T) {
				d, expectIntact := earlierOutput(t, name)
				// A test that runs in the background inherits an ignored SIGINT.
				cmd := d.shell("exec env --default-signal=INT $S denoise --force --residue - - out/" + name)
				in, residue := must(cmd.StdinPipe()), must(cmd.StdoutPipe())
				d.check(cmd.Start())
				half := must(os.ReadFile(d.path("in.wav")))[:480000]
				go func() { _, _ = in.Write(half) }()
				must(io.ReadFull(residue, make([]byte, 400000))) // so as much has gone to the output
				d.check(cmd.Process.Signal(signal))
				_ = cmd.Wait()
				if status := cmd.ProcessState.ExitCode(); signal != syscall.SIGKILL && status != statusSignal+int(signal) {
					t.Errorf("status %d", status)
				}
				if fd, err := unix.Open(d.dir, unix.O_TMPFILE|unix.O_RDWR, 0o600); err == nil {
					unix.Close(fd)
				} else if signal == syscall.SIGKILL { // this file system cannot hide the part written
					d.run("rm out/.stillroom-*.part", 0)
				}
				expectIntact()
			})
		}
	}
}

func TestDiskFillsMidWrite(t *testing.T) {
	for _, name := range []string{"a.wav", "a.flac", "a.mp3"} {
		t.Run(name, func(t *testing.T) {
			d, expectIntact := earlierOutput(t, name)
			// The limit leaves noise in the output, which would otherwise compress to almost nothing.
			d.run("ulimit -f 32 && $S denoise --limit 6 --force in.wav out/"+name, statusFailed, "cannot write out/"+name)
			d.run("$S denoise --force --residue /dev/full in.wav out/"+name, statusFailed, "no space left on device; free some space")
			expectIntact()
			if exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "none", d.path("out")).Run() != nil {
				t.Log("no small disk can be mounted here; the size limit stood in for one")
				return
			}
			d.run(`unshare -rm bash -c 'mount -t tmpfs -o size=32k none out && echo earlier >out/$0 &&
				! $S denoise --limit 6 --force in.wav out/$0 && echo "[$(ls -A out) $(cat out/$0)]"' `+name, 0, "space left on device", "["+name+" earlier]")
		})
	}
}

func TestMemoryIsFlat(t *testing.T) {
	d := newDesk(t)
	// 115 MB of float samples, mostly silence so that the engine has little to do.
	cmd := d.shell(`exec $S denoise --learn 0:2 --residue /dev/null - - < <(
		ffmpeg -v error -f lavfi -i anoisesrc=d=2:a=0.1,apad=whole_dur=610 -c:a pcm_f32le -f wav -)`)
	out := must(cmd.StdoutPipe())
	d.check(cmd.Start())
	must(io.CopyN(io.Discard, out, 600*48000*4))
	_, status, _ := strings.Cut(string(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid)))), "VmHWM:")
	must(io.Copy(io.Discard, out))
	d.check(cmd.Wait())
	var peak int
	must(fmt.Sscan(status, &peak))
	if peak > 64<<10 {
		t.Errorf("the peak was %d kB", peak)
	}
}

func TestProgressBarOnATerminal(t *testing.T) {
	d := newDesk(t)
	d.save("in.wav", mono, scene(16000, 3))
	d.run(`script -qec "$S denoise in.wav out.wav" /dev/null`, 0, "Cleaning", "%")
	d.run(`script -qec "$S denoise in.wav -" /dev/null`, statusFailed, "standard output: it is a terminal")
}
