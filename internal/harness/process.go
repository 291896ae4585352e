package harness

import (
	"context"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"time"
)

// foreignTimeout bounds the life of Firefox and of WebKit.
const foreignTimeout = 10 * time.Minute

// launch starts a program in a new home folder that holds the given files. The context is done, and
// the program and its children are gone, once stop returns.
func launch(files map[string]string, program string, args ...string) (ctx context.Context, stop func(), err error) {
	home, err := os.MkdirTemp("", "browser")
	if err != nil {
		return nil, nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), foreignTimeout)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Env = home, append(os.Environ(), "HOME="+home, "TMPDIR="+home)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	stop = func() {
		cancel()
		_ = cmd.Wait()         // it was killed
		_ = os.RemoveAll(home) // its children may still write there as they end
	}
	for name, content := range files {
		if err == nil {
			err = os.WriteFile(filepath.Join(home, name), []byte(content), 0o600)
		}
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		stop()
	}
	return ctx, stop, err
}

// FreePort returns a port of loopback on which nothing listens.
func FreePort() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	return port, err
}

// AwaitPort waits until something listens on a port of loopback.
func AwaitPort(ctx context.Context, port string) error {
	for ; ctx.Err() == nil; time.Sleep(100 * time.Millisecond) {
		if connection, err := net.Dial("tcp", "127.0.0.1:"+port); err == nil {
			return connection.Close()
		}
	}
	return ctx.Err()
}
