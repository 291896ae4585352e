package clones

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestReadsTheWantedFilesAtACommit(t *testing.T) {
	folder := t.TempDir()
	dir := filepath.Join(folder, "some+sounds")
	git := func(words ...string) {
		t.Helper()
		if err := command(dir, append([]string{"git", "-c", "user.name=x", "-c", "user.email=x@example.org"}, words...)...).Run(); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	git("init", "-q", "-b", "main")
	for _, version := range []string{"old\n", "new"} {
		for _, name := range []string{"a b.wav", "é.wav", "notes.txt"} {
			if err := os.WriteFile(filepath.Join(dir, name), []byte(version+name), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		git("add", ".")
		git("commit", "-qm", version)
	}
	got := map[string]string{}
	err := Each(folder, "some/sounds", "main~1", func(path string) bool { return strings.HasSuffix(path, ".wav") }, func(path string, data []byte) error {
		got[path] = string(data)
		return nil
	})
	if want := map[string]string{"a b.wav": "old\na b.wav", "é.wav": "old\né.wav"}; err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}
