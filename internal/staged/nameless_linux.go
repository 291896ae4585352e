package staged

import (
	"fmt"
	"io/fs"
	"os"

	"golang.org/x/sys/unix"
)

// openNameless opens a file on dir's file system that is in no folder, and so
// vanishes with the process. Some file systems have no such files.
func openNameless(dir string, mode fs.FileMode) (*os.File, error) {
	fd, err := unix.Open(dir, unix.O_TMPFILE|unix.O_RDWR|unix.O_CLOEXEC, uint32(mode))
	if err != nil {
		return nil, err
	}
	self, _ := os.Readlink("/proc/self")
	f := os.NewFile(uintptr(fd), fmt.Sprintf("/proc/%s/fd/%d", self, fd))
	if _, err := os.Stat(f.Name()); err != nil {
		_ = f.Close()
		return nil, err
	}
	return f, nil
}

// link gives a nameless file its name. It fails if the name is taken.
func link(f *os.File, path string) error {
	return unix.Linkat(unix.AT_FDCWD, f.Name(), unix.AT_FDCWD, path, unix.AT_SYMLINK_FOLLOW)
}
