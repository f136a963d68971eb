package snapshot

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func write(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

// describe gives every file at or below a path with its contents.
func describe(s *Snapshot, path string) string {
	if isFolder, _ := s.Kind(path); !isFolder {
		content, _ := s.Source(path).Bytes()
		return filepath.Base(path) + "=" + string(content)
	}
	var parts []string
	for _, name := range s.List(path).Names() {
		parts = append(parts, describe(s, filepath.Join(path, name)))
	}
	return "(" + strings.Join(parts, " ") + ")"
}

func TestDerivedSnapshots(t *testing.T) {
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, name) }
	expect := func(s *Snapshot, want string) {
		t.Helper()
		if got := describe(s, root); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	write(t, at("a"), "1")
	write(t, at("d/b"), "2")
	write(t, at("da"), "3")
	first := New()
	expect(first, "(a=1 (b=2) da=3)")

	typed := first.WithText(at("a"), []byte("typed")).WithText(at("n/c"), []byte("new"))
	write(t, at("a"), "saved")
	write(t, at("d/b"), "changed")
	write(t, at("e/f/g"), "made")
	expect(typed, "(a=typed (b=2) da=3 (c=new))")
	expect(typed.WithoutText(at("n/c")), "(a=typed (b=2) da=3)")

	later := typed.WithChanged(at("a"), at("d"), at("e/f/g"))
	expect(later, "(a=typed (b=changed) da=3 ((g=made)) (c=new))")
	expect(later.WithoutText(at("a")), "(a=saved (b=changed) da=3 ((g=made)) (c=new))")
	expect(first, "(a=1 (b=2) da=3)")
	if later.Source(at("da")) != first.Source(at("da")) || later.Source(at("a")) != typed.Source(at("a")) {
		t.Error("what did not change is not shared")
	}
}

func TestMemoWorksEachKeyOutOnce(t *testing.T) {
	type other int
	source, runs := Of(nil), 0
	count := func() int { runs++; return runs }
	if got := [4]int{Memo(source, 1, count), Memo(source, 2, count), Memo(source, other(1), count), Memo(source, 1, count)}; got != [4]int{1, 2, 3, 1} {
		t.Errorf("got %v", got)
	}
}
