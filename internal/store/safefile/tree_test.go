package safefile

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// tree maps paths to contents. "/" stands for an empty folder, and "-> target" for a symbolic link.
type tree map[string]string

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (tr tree) build(t testing.TB) string {
	t.Helper()
	root := t.TempDir()
	tr.write(t, root)
	return root
}

func (tr tree) write(t testing.TB, root string) {
	t.Helper()
	for name, content := range tr {
		path := filepath.Join(root, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o777))
		if target, ok := strings.CutPrefix(content, "-> "); ok {
			if err := os.Symlink(target, path); err != nil {
				t.Skipf("no symbolic links here: %v", err)
			}
		} else if content == "/" {
			must(t, os.Mkdir(path, 0o777))
		} else {
			must(t, os.WriteFile(path, []byte(content), 0o666))
		}
	}
}

func readTree(t testing.TB, root string) tree {
	t.Helper()
	tr := tree{}
	must(t, filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || path == root {
			return err
		}
		name := filepath.ToSlash(path[len(root)+1:])
		delete(tr, filepath.ToSlash(filepath.Dir(name)))
		if target, err := os.Readlink(path); err == nil {
			tr[name] = "-> " + filepath.ToSlash(target)
		} else if d.IsDir() {
			tr[name] = "/"
		} else {
			data, err := os.ReadFile(path)
			tr[name] = string(data)
			return err
		}
		return nil
	}))
	return tr
}

func expect(t testing.TB, root string, want tree) {
	t.Helper()
	if got := readTree(t, root); !maps.Equal(got, want) {
		t.Fatalf("got  %q\nwant %q", got, want)
	}
}

// commit is Commit within one project.
func (d disk) commit(ctx context.Context, root string, changes []Change) error {
	return d.commitEach(ctx, map[string][]Change{root: changes})
}

func commit(ctx context.Context, root string, changes []Change) error {
	return Commit(ctx, map[string][]Change{root: changes})
}

func replace(path, old, with string) Change {
	return Change{Path: path, Old: []byte(old), Existed: true, New: []byte(with)}
}

func create(path, content string) Change { return Change{Path: path, New: []byte(content)} }
func rename(from, to string) Change      { return Change{From: from, Path: to} }

func discard(path string) Change { return Change{Path: path, Discard: true} }

func remove(path, old string) Change {
	return Change{Path: path, Old: []byte(old), Existed: true, Delete: true}
}

// under makes the changes' paths absolute.
func under(root string, changes ...Change) []Change {
	out := make([]Change, len(changes))
	for i, c := range changes {
		c.Path = filepath.Join(root, c.Path)
		if c.From != "" {
			c.From = filepath.Join(root, c.From)
		}
		out[i] = c
	}
	return out
}

type scenario struct {
	before  tree
	changes []Change
	after   tree
}

var scenarios = map[string]scenario{
	"one write":    {tree{"d/a": "old"}, []Change{replace("d/a", "old", "new")}, tree{"d/a": "new"}},
	"one new file": {tree{}, []Change{create("a", "")}, tree{"a": ""}},
	"one deletion": {tree{"d/a": "old"}, []Change{remove("d/a", "old")}, tree{"d": "/"}},
	"new folders":  {tree{"d": "/"}, []Change{create("d/e/f/a", "new")}, tree{"d/e/f/a": "new"}},
	"several": {
		tree{"a": "1", "b c": "2", "d/é": "3", "same": "4"},
		[]Change{
			replace("a", "1", "one"), remove("b c", "2"), replace("d/é", "3", ""), replace("same", "4", "4"),
			create("n/x", "x"), create("n/m/y", "y"),
		},
		tree{"a": "one", "d/é": "", "same": "4", "n/x": "x", "n/m/y": "y"},
	},
	"move a folder": {
		tree{"p/q/d/a": "1", "p/q/d/b": "2", "p/q/d/c": "3", "user": "d"},
		[]Change{
			replace("r/e/a", "1", "one"), rename("p/q/d", "r/e"), remove("r/e/c", "3"), create("r/e/f/g", "g"),
			replace("user", "d", "e"),
		},
		tree{"r/e/a": "one", "r/e/b": "2", "r/e/f/g": "g", "user": "e"},
	},
	"reuse a moved file's name": {
		tree{"d/a": "1"},
		[]Change{rename("d/a", "b"), replace("b", "1", "2"), create("d/a", "1")},
		tree{"d/a": "1", "b": "2"},
	},
	"discard one file": {tree{"d/a": "1"}, []Change{discard("d/a")}, tree{"d": "/"}},
	"discard folders and links": {
		tree{"d/e/a": "1", "d/empty": "/", "d/link": "-> ../kept", "kept/b": "2", "folder": "-> kept", "empty": "/", "user": "d"},
		[]Change{discard("d"), discard("folder"), discard("empty"), replace("user", "d", "")},
		tree{"kept/b": "2", "user": ""},
	},
	"reuse what was discarded": {
		tree{"d/a": "1", "e/b": "2", "f": "3"},
		[]Change{rename("e/b", "d/b"), discard("d/a"), discard("e"), rename("d", "e"), discard("f"), create("f/g", "4"), create("e/a", "5")},
		tree{"e/a": "5", "e/b": "2", "f/g": "4"},
	},
	"empty folders": {tree{}, []Change{{Path: "d/e", Folder: true}, create("d/a", "1")}, tree{"d/a": "1", "d/e": "/"}},
	"swap": {
		tree{"a": "1", "b": "2"},
		[]Change{rename("a", "t/t"), rename("b", "a"), rename("t/t", "b"), replace("a", "2", "1")},
		tree{"a": "1", "b": "1"},
	},
	"letter case": {
		tree{"d/a": "1", "b": "2"},
		[]Change{rename("d", "D"), rename("b", "B"), replace("D/a", "1", "one")},
		tree{"D/a": "one", "B": "2"},
	},
	"links": {
		tree{"d/a": "1", "d/b": "2", "file": "-> d/a", "folder": "-> d", "dangling": "-> d/c", "gone": "-> d/b"},
		[]Change{
			replace("file", "1", "one"), replace("d/a", "1", "one"), replace("folder/b", "2", "two"),
			create("dangling", "three"), remove("gone", "2"),
		},
		tree{"d/a": "one", "d/b": "two", "d/c": "three", "file": "-> d/a", "folder": "-> d", "dangling": "-> d/c"},
	},
}
