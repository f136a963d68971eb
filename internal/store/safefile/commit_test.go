package safefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestCommit(t *testing.T) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			root := s.before.build(t)
			must(t, commit(t.Context(), root, under(root, s.changes...)))
			expect(t, root, s.after)
		})
	}
}

func TestRootBehindLink(t *testing.T) {
	s := scenarios["move a folder"]
	root := s.before.build(t)
	link := filepath.Join(tree{"link": "-> " + root}.build(t), "link")
	must(t, commit(t.Context(), link, under(link, s.changes...)))
	expect(t, root, s.after)
}

func TestChangedFileIsNotOverwritten(t *testing.T) {
	long := strings.Repeat("x", 3*chunkSize)
	before := tree{"a": "1", "b": "2", "long": long + "a"}
	for name, c := range map[string]Change{
		"other bytes":     replace("b", "3", "new"),
		"other length":    replace("b", "22", "new"),
		"last chunk":      replace("long", long+"b", "new"),
		"vanished":        replace("c", "", "new"),
		"appeared":        create("b", "new"),
		"before deletion": remove("b", "3"),
		"before a move":   {From: "b", Path: "c", Old: []byte("3")},
		"nothing to move": rename("c", "d"),
	} {
		t.Run(name, func(t *testing.T) {
			root := before.build(t)
			d := disk{before: func() error { t.Error("touched the disk"); return nil }}
			err := d.commit(t.Context(), root, under(root, replace("a", "1", "one"), c))
			want := c.Path
			if c.From != "" {
				want = c.From
			}
			if changed, ok := errors.AsType[*ChangedError](err); !ok || changed.Path != filepath.Join(root, want) {
				t.Errorf("got %v", err)
			}
			expect(t, root, before)
		})
	}
}

func TestChangeDuringStagingIsNotOverwritten(t *testing.T) {
	for _, changes := range [][]Change{
		{replace("b", "2", "two")},
		{replace("a", "1", "one"), replace("b", "2", "two")},
	} {
		root := tree{"a": "1", "b": "2"}.build(t)
		saved := false
		d := disk{before: func() error {
			if !saved {
				saved = true
				tree{"b": "theirs"}.write(t, root)
			}
			return nil
		}}
		if _, ok := errors.AsType[*ChangedError](d.commit(t.Context(), root, under(root, changes...))); !ok {
			t.Error("the change went unnoticed")
		}
		expect(t, root, tree{"a": "1", "b": "theirs"})
	}
}

func TestCancelAtEveryStep(t *testing.T) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			for stop := 0; ; stop++ {
				root := s.before.build(t)
				ctx, cancel := context.WithCancel(t.Context())
				steps := 0
				count := func() error {
					if steps++; steps > stop {
						cancel()
					}
					return nil
				}
				_ = count()
				if err := (disk{before: count}).commit(ctx, root, under(root, s.changes...)); err == nil && stop > 0 {
					expect(t, root, s.after) // too late to stop
					return
				} else if !errors.Is(err, context.Canceled) {
					t.Fatalf("step %d: %v", stop, err)
				}
				expect(t, root, s.before)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	before := tree{"a": "1", "d/b": "2", "locked": "3"}
	for want, changes := range map[string][]Change{
		"locked: the file is read-only": {replace("a", "1", "x"), replace("locked", "3", "x")},
		"already exists":                {rename("a", "d/b")},
		"into itself":                   {rename("d", "d/e")},
		"project folder cannot move":    {rename(".", "../elsewhere")},
		"moves it away":                 {rename("d", "e"), replace("d/b", "2", "x")},
		"different change":              {replace("a", "1", "x"), replace("a", "1", "y")},
		"not an ordinary file":          {replace("d", "", "x")},
		"reserved":                      {create(workName, "x")},
		"cannot also write":             {{From: "a", Path: "c", New: []byte("x")}},
		filepath.Join("a", "c"):         {create("n/m", "x"), create("a/c", "x")},
	} {
		root := before.build(t)
		must(t, os.Chmod(filepath.Join(root, "locked"), 0o444))
		if err := commit(t.Context(), root, under(root, changes...)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		expect(t, root, before)
	}
	if err := commit(t.Context(), t.TempDir(), []Change{create("a", "")}); err == nil || !strings.Contains(err.Error(), "not absolute") {
		t.Errorf("a relative path gave %v", err)
	}
}

func TestModesAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("no modes")
	}
	modes := map[string]fs.FileMode{"a": 0o600, "b": 0o777, "c": 0o664}
	root := tree{"a": "", "b": "", "c": ""}.build(t)
	for name, mode := range modes {
		must(t, os.Chmod(filepath.Join(root, name), mode))
	}
	must(t, commit(t.Context(), root, under(root, replace("a", "", "x"), replace("b", "", "x"))))
	must(t, commit(t.Context(), root, under(root, replace("c", "", "x"))))
	for name, mode := range modes {
		info, err := os.Stat(filepath.Join(root, name))
		must(t, err)
		if info.Mode() != mode {
			t.Errorf("%s: mode %v, want %v", name, info.Mode(), mode)
		}
	}
}

func TestReadOnlyFolder(t *testing.T) {
	if runtime.GOOS == "windows" || os.Geteuid() == 0 {
		t.Skip("a folder's mode does not bind this user")
	}
	root := tree{"open/a": "1", "shut/b": "2"}.build(t)
	shut := func(dir string) {
		must(t, os.Chmod(dir, 0o555))
		t.Cleanup(func() { must(t, os.Chmod(dir, 0o755)) })
	}
	shut(filepath.Join(root, "shut"))
	err := commit(t.Context(), root, under(root, replace("open/a", "1", "x"), replace("shut/b", "2", "x")))
	if !errors.Is(err, fs.ErrPermission) || !strings.Contains(err.Error(), "shut/b") {
		t.Errorf("got %v", err)
	}
	shut(root)
	must(t, commit(t.Context(), root, under(root, replace("open/a", "1", "one"))))
	expect(t, root, tree{"open/a": "one", "shut/b": "2"})
}

func TestOutsideRoot(t *testing.T) {
	places := map[string]string{"same volume": t.TempDir()}
	if shm, err := os.MkdirTemp("/dev/shm", "safefile"); err == nil {
		t.Cleanup(func() { must(t, os.RemoveAll(shm)) })
		places["other volume"] = shm
	}
	for name, outside := range places {
		t.Run(name, func(t *testing.T) {
			root := tree{"a": "1"}.build(t)
			for stop := range 3 {
				if (disk{before: failFrom(stop)}).commit(t.Context(), root, under(outside, create("b", "2"))) == nil {
					t.Fatal("the write was not stopped")
				}
			}
			must(t, commit(t.Context(), root, under(outside, create("b", "2"))))
			expect(t, outside, tree{"b": "2"})

			changes := append(under(outside, replace("b", "2", "two"), create("n/c", "3")), under(root, replace("a", "1", "one"))...)
			for stop, reached := 0, true; reached; stop++ {
				reached = false
				if (disk{before: failAt(stop, &reached)}).commit(t.Context(), root, changes) == nil {
					expect(t, outside, tree{"b": "two", "n/c": "3"})
					mustRecover(t, root)
					expect(t, root, tree{"a": "one"})
					must(t, os.RemoveAll(filepath.Join(outside, "n")))
					tree{"b": "2"}.write(t, outside)
					tree{"a": "1"}.write(t, root)
				}
				expect(t, root, tree{"a": "1"})
				expect(t, outside, tree{"b": "2"})
			}
		})
	}
}

func BenchmarkCommit(b *testing.B) {
	for _, files := range []int{1, 2000} {
		b.Run(fmt.Sprint(files), func(b *testing.B) {
			before, changes := tree{}, make([]Change, files)
			for i := range changes {
				name := fmt.Sprintf("%d/%d", i/20, i)
				before[name] = strings.Repeat("a", 4096)
				changes[i] = replace(name, before[name], strings.Repeat("b", 4096))
			}
			root := before.build(b)
			changes = under(root, changes...)
			for b.Loop() {
				must(b, commit(b.Context(), root, changes))
				for i := range changes {
					changes[i].Old, changes[i].New = changes[i].New, changes[i].Old
				}
			}
		})
	}
}

func BenchmarkCommitMoves(b *testing.B) {
	for _, files := range []int{2000, 20000} {
		b.Run(fmt.Sprint(files), func(b *testing.B) {
			before := tree{}
			for i := range files {
				before[fmt.Sprint("all/", i)] = ""
			}
			root, changes := before.build(b), make([]Change, files)
			for i := range changes {
				from := filepath.Join(root, "all", fmt.Sprint(i))
				changes[i] = Change{From: from, Path: from + ".new"}
			}
			for b.Loop() {
				must(b, commit(b.Context(), root, changes))
				for i := range changes {
					changes[i].From, changes[i].Path = changes[i].Path, changes[i].From
				}
			}
		})
	}
}
