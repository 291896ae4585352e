package staged

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// expectOnly asserts that path is alone in its folder, with this content.
func expectOnly(t *testing.T, path, content string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if entries, _ := os.ReadDir(filepath.Dir(path)); string(got) != content || len(entries) != 1 {
		t.Errorf("found %q among %v, want %q alone", got, entries, content)
	}
}

func TestBothWaysOfStaging(t *testing.T) {
	for name, stage := range map[string]func(string, string, fs.FileMode, bool) (*File, error){"best": stage, "named": stageNamed} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "out")
			start := func(content string, replace bool) *File {
				f, err := stage(filepath.Dir(path), path, 0o666, replace)
				check(t, err)
				_, err = f.WriteString(content)
				check(t, err)
				return f
			}
			first, rival := start("first", false), start("rival", false)
			if _, err := os.Stat(path); err == nil {
				t.Error("the file is visible before Commit")
			}
			check(t, first.Commit())
			if err := rival.Commit(); !errors.Is(err, fs.ErrExist) {
				t.Errorf("committing over a file that has appeared: %v", err)
			}
			start("dropped", true).Discard()
			expectOnly(t, path, "first")
			check(t, start("second", true).Commit())
			expectOnly(t, path, "second")
		})
	}
}

func TestReplacingFollowsLinksAndKeepsPrivacy(t *testing.T) {
	path, link := filepath.Join(t.TempDir(), "out"), filepath.Join(t.TempDir(), "link")
	check(t, os.WriteFile(path, []byte("old"), 0o600))
	check(t, os.Symlink(path, link))
	if _, err := Create(link, false); !errors.Is(err, fs.ErrExist) {
		t.Errorf("without replace: %v", err)
	}
	f, err := Create(link, true)
	check(t, err)
	check(t, f.Commit())
	expectOnly(t, path, "")
	if info, _ := os.Stat(path); info.Mode() != 0o600 {
		t.Errorf("the mode became %v", info.Mode())
	}
}

func TestAbandonRemovesNamedFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	check(t, os.WriteFile(path, []byte("old"), 0o600))
	_, err := stageNamed(filepath.Dir(path), path, 0o666, true)
	check(t, err)
	Abandon()
	named.Unlock()
	expectOnly(t, path, "old")
}

func TestABorrowerEndsBeforeTheFileIsRemoved(t *testing.T) {
	dir := t.TempDir()
	f, err := stageNamed(dir, filepath.Join(dir, "out"), 0o666, false)
	check(t, err)
	stillThere := errors.New("the borrower was not ended")
	f.Lend(func() { _, stillThere = os.Stat(f.Name()) })
	f.Discard()
	check(t, stillThere)
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("left %v", entries)
	}
}
