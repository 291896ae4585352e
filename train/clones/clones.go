// Package clones reads files from public sources, through a folder that holds a copy of each:
// a GitHub repository as a clone named owner+name, and a Debian package as its .deb file.
package clones

import (
	"archive/tar"
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Debian stands in place of a commit for a source that is a Debian package.
const Debian = "Debian"

// A Visitor takes one file. Its data is nil if the clone lacks it, as a filtered clone may.
type Visitor func(path string, data []byte) error

// Each visits the wanted files of a source at a commit, in a fixed order. If the folder has no copy
// of the source, Each fetches one.
func Each(folder, source, commit string, wanted func(path string) bool, visit Visitor) (err error) {
	if err = os.MkdirAll(folder, 0o755); err == nil && commit == Debian {
		err = eachInPackage(folder, source, wanted, visit)
	} else if err == nil {
		err = eachInClone(folder, source, commit, wanted, visit)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", source, err)
	}
	return nil
}

func command(dir string, words ...string) *exec.Cmd {
	c := exec.CommandContext(context.Background(), words[0], words[1:]...)
	c.Dir, c.Stderr = dir, os.Stderr
	return c
}

// stream hands a command's output to read.
func stream(c *exec.Cmd, read func(*bufio.Reader) error) error {
	out, err := c.StdoutPipe()
	if err = errors.Join(err, c.Start()); err != nil {
		return err
	}
	if err = read(bufio.NewReader(out)); err == nil {
		_, err = io.Copy(io.Discard, out)
	}
	return errors.Join(err, out.Close(), c.Wait())
}

func eachInClone(folder, source, commit string, wanted func(string) bool, visit Visitor) error {
	name := strings.Replace(source, "/", "+", 1)
	dir := filepath.Join(folder, name)
	if _, err := os.Stat(dir); err != nil {
		if err := command(folder, "git", "clone", "--bare", "https://github.com/"+source, name).Run(); err != nil {
			return err
		}
	}
	listing, err := command(dir, "git", "ls-tree", "-rz", commit).Output()
	if err != nil {
		return err
	}
	var objects, paths []string
	for entry := range strings.SplitSeq(string(listing), "\x00") {
		if about, path, ok := strings.Cut(entry, "\t"); ok && wanted(path) {
			objects, paths = append(objects, strings.Fields(about)[2]+"\n"), append(paths, path)
		}
	}
	cat := command(dir, "git", "cat-file", "--batch=%(objectsize)")
	cat.Stdin = strings.NewReader(strings.Join(objects, ""))
	return stream(cat, func(r *bufio.Reader) error {
		for _, path := range paths {
			data, err := readObject(r)
			if err == nil {
				err = visit(path, data)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
		}
		return nil
	})
}

func readObject(r *bufio.Reader) ([]byte, error) {
	header, err := r.ReadString('\n')
	if err != nil || strings.HasSuffix(header, " missing\n") {
		return nil, err
	}
	var size int
	if _, err := fmt.Sscan(header, &size); err != nil {
		return nil, err
	}
	data := make([]byte, size+len("\n"))
	_, err = io.ReadFull(r, data)
	return data[:size], err
}

func eachInPackage(folder, name string, wanted func(string) bool, visit Visitor) error {
	pattern := filepath.Join(folder, name+"_*.deb")
	found, _ := filepath.Glob(pattern)
	if found == nil {
		if err := command(folder, "apt-get", "download", name).Run(); err != nil {
			return err
		}
		found, _ = filepath.Glob(pattern)
	}
	return stream(command("", "dpkg-deb", "--fsys-tarfile", found[0]), func(r *bufio.Reader) error {
		for archive := tar.NewReader(r); ; {
			header, err := archive.Next()
			if errors.Is(err, io.EOF) {
				return nil
			}
			if err == nil && header.Typeflag == tar.TypeReg && wanted(header.Name) {
				var data []byte
				if data, err = io.ReadAll(archive); err == nil {
					err = visit(header.Name, data)
				}
			}
			if err != nil {
				return err
			}
		}
	})
}
