package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// usage is what a process cost, with its children.
type usage struct {
	cpu, wall time.Duration
	peakMB    float64 // its own alone
	output    []byte
}

func execute(program string, args ...string) (usage, error) {
	var u usage
	var output bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Stdout, cmd.Stderr = &output, &output
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return u, err
	}
	done := make(chan error)
	go func() { done <- cmd.Wait() }()
	for tick := time.Tick(50 * time.Millisecond); ; {
		select {
		case <-tick:
			u.peakMB = max(u.peakMB, peakMB(cmd.Process.Pid))
		case err := <-done:
			if err != nil {
				return u, fmt.Errorf("%s: %w: %s", program, err, &output)
			}
			u.cpu, u.wall, u.output = cmd.ProcessState.UserTime()+cmd.ProcessState.SystemTime(), time.Since(start), output.Bytes()
			return u, nil
		}
	}
}

// peakMB is the most memory that a running process has held, or 0 once it has ended.
// The figure that wait reports would include this program's own, from before the exec.
func peakMB(pid int) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	_, rest, _ := bytes.Cut(status, []byte("VmHWM:"))
	var kibibytes float64
	_, _ = fmt.Sscan(string(rest), &kibibytes)
	return kibibytes * 1024 / 1e6
}

func milliseconds(d time.Duration) float64 { return d.Seconds() * 1000 }
