package safefile

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var errInjected = errors.New("injected failure")

// failAt fails one step.
func failAt(stop int, reached *bool) func() error {
	return func() error {
		if stop--; stop == -1 {
			*reached = true
			return errInjected
		}
		return nil
	}
}

// failFrom fails a step and all after it, which leaves the disk as a crash would.
func failFrom(stop int) func() error {
	return func() error {
		if stop--; stop < 0 {
			return errInjected
		}
		return nil
	}
}

func mustRecover(t testing.TB, root string) string {
	t.Helper()
	message, err := Recover(root)
	must(t, err)
	if Pending(root) {
		t.Fatal("still pending")
	}
	return message
}

// expectWhole checks that every file holds one of the scenario's contents in full, and that none has gone missing.
func (s scenario) expectWhole(t *testing.T, root string) {
	t.Helper()
	got := readTree(t, root)
	whole := slices.AppendSeq(slices.AppendSeq([]string{"/"}, maps.Values(s.before)), maps.Values(s.after))
	for name, content := range got {
		if !strings.HasPrefix(name, workName) && !slices.Contains(whole, content) {
			t.Fatalf("%s holds %q", name, content)
		}
	}
	if slices.ContainsFunc(s.changes, func(c Change) bool { return c.From != "" }) {
		return
	}
	for name := range s.before {
		_, stays := s.after[name]
		if _, there := got[name]; stays && !there {
			t.Fatalf("%s is missing", name)
		}
	}
}

func TestFailureAtEveryStep(t *testing.T) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			for stop, reached := 0, true; reached; stop++ {
				reached = false
				root := s.before.build(t)
				err := disk{before: failAt(stop, &reached)}.commit(t.Context(), root, under(root, s.changes...))
				if err == nil {
					mustRecover(t, root)
					expect(t, root, s.after)
					continue
				}
				if !errors.Is(err, errInjected) || strings.Contains(err.Error(), workName) {
					t.Errorf("step %d: %v", stop, err)
				}
				expect(t, root, s.before)
			}
		})
	}
}

func TestCrashAtEveryStep(t *testing.T) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) {
			for stop := 0; ; stop++ {
				root := s.before.build(t)
				err := disk{before: failFrom(stop)}.commit(t.Context(), root, under(root, s.changes...))
				s.expectWhole(t, root)
				if err == nil && !Pending(root) {
					expect(t, root, s.after)
					return
				}
				// Recovery crashes too, one step later each time.
				for again := 0; Pending(root); again++ {
					w, openErr := disk{before: failFrom(again)}.workspace(root)
					must(t, openErr)
					message, err := w.recover()
					if err != nil && !errors.Is(err, errInjected) || strings.Contains(message, "left") {
						t.Fatalf("step %d, then %d: %q, %v", stop, again, message, err)
					}
					s.expectWhole(t, root)
				}
				if err == nil {
					expect(t, root, s.after)
				} else {
					expect(t, root, s.before)
				}
			}
		})
	}
}

func TestSeveralProjects(t *testing.T) {
	a, b := scenarios["several"], scenarios["move a folder"]
	for stop, reached := 0, true; reached; stop++ {
		reached = false
		for _, crashes := range []bool{false, true} {
			d := disk{before: failAt(stop, &reached)}
			if crashes {
				d.before = failFrom(stop)
			}
			first, second := a.before.build(t), b.before.build(t)
			err := d.commitEach(t.Context(), map[string][]Change{first: under(first, a.changes...), second: under(second, b.changes...)})
			for root, s := range map[string]scenario{first: a, second: b} {
				// A crash between the last renames finishes one project and undoes the other.
				if message := mustRecover(t, root); err == nil || crashes && strings.HasPrefix(message, "finished") {
					expect(t, root, s.after)
				} else {
					expect(t, root, s.before)
				}
			}
		}
	}
}

func TestAnotherUsersJournalInASharedFolder(t *testing.T) {
	root := tree{"a": "1", workName + "/journal": journalLine(moveStep, "a", "taken", "", "") + "\n"}.build(t)
	if err := os.Chown(filepath.Join(root, workName), os.Geteuid()+1, -1); err != nil {
		t.Skip("only root can act as another user")
	}
	must(t, os.Chmod(root, 0o777|os.ModeSticky))
	mustRecover(t, root)
	expect(t, root, tree{"a": "1"})
}

// crashOnceChanged stops a commit as soon as the file last exists.
func crashOnceChanged(t *testing.T, root string, changes ...Change) {
	t.Helper()
	d := disk{before: func() error {
		if exists(filepath.Join(root, "last")) {
			return errInjected
		}
		return nil
	}}
	if d.commit(t.Context(), root, under(root, append(changes, create("last", ""))...)) == nil || !Pending(root) {
		t.Fatal("the commit was not cut short")
	}
}

func TestRecoverKeepsLaterWork(t *testing.T) {
	root := tree{"a": "1", "b": "2", "c": "3", "m": "4"}.build(t)
	crashOnceChanged(t, root,
		replace("a", "1", "one"), replace("b", "2", "two"), remove("c", "3"), create("n/d", "new"), rename("m", "o"))
	tree{"b": "mine", "c": "mine", "n/d": "mine", "m": "mine"}.write(t, root)
	if err := commit(t.Context(), root, under(root, create("z", ""))); err == nil {
		t.Error("committed on top of an interrupted change")
	}
	message := mustRecover(t, root)
	expect(t, root, tree{"a": "1", "b": "mine", "c": "mine", "n/d": "mine", "m": "mine", "o": "4"})
	if !strings.HasPrefix(message, "undid") || strings.Count(message, "changed since") != 4 {
		t.Errorf("message: %s", message)
	}
}

func TestRecoverRefillsADiscardedFolderThatWasMadeAgain(t *testing.T) {
	root := tree{"d/a": "1", "d/e/b": "2", "d/e/c": "3"}.build(t)
	crashOnceChanged(t, root, discard("d"))
	tree{"d/e/b": "mine"}.write(t, root)
	message := mustRecover(t, root)
	expect(t, root, tree{"d/a": "1", "d/e/b": "mine", "d/e/c": "3"})
	if !strings.Contains(message, "changed since") {
		t.Errorf("message: %s", message)
	}
}

func TestRecoverAfterProjectMoved(t *testing.T) {
	base := tree{"old/a": "1"}.build(t)
	crashOnceChanged(t, filepath.Join(base, "old"), replace("a", "1", "one"))
	must(t, os.Rename(filepath.Join(base, "old"), filepath.Join(base, "new")))
	mustRecover(t, filepath.Join(base, "new"))
	expect(t, base, tree{"new/a": "1"})
}

func TestCommitClearsKilledWrite(t *testing.T) {
	root := tree{workName: "half"}.build(t)
	must(t, commit(t.Context(), root, under(root, create("a", "1"))))
	expect(t, root, tree{"a": "1"})
}

func journalLine(kind stepKind, path, from, oldSum, newSum string) string {
	return fmt.Sprintf(stepFormat, kind, 0, path, from, oldSum, newSum)
}

var guarded = tree{
	"victim": "safe", "empty": "/", "p/a": "1", "p/out": "-> ..", "p/.git/config": "safe", "p/git": "-> .git",
}

func TestForeignJournalStaysInside(t *testing.T) {
	safe := sum([]byte("safe"))
	for _, name := range []string{journalName, doneName} {
		base := guarded.build(t)
		var journal string
		for _, dir := range []string{"..", "out", "a/../..", base, ".git", ".GIT", "git", ".git/hooks"} {
			journal += journalLine(writeStep, dir+"/victim", "", "x", safe) +
				journalLine(writeStep, dir+"/config", "", "", safe) +
				journalLine(writeStep, dir+"/planted", "", "x", "") +
				journalLine(moveStep, "a", dir+"/planted", "", "") +
				journalLine(moveStep, dir+"/victim", "taken", "", "") +
				journalLine(moveStep, "absent", dir+"/empty/x", "", "") +
				journalLine(folderStep, dir+"/empty", "", "", "") + "\n"
		}
		tree{name: journal, "0.old": "planted"}.write(t, filepath.Join(base, "p", workName))
		mustRecover(t, filepath.Join(base, "p"))
		expect(t, base, guarded)
	}
}

func TestWorkspaceLinkIsNotFollowed(t *testing.T) {
	journal := journalLine(writeStep, "a", "", "", sum([]byte("1"))) + "\n"
	for name, target := range map[string]string{workName: "../elsewhere", workName + "/journal": "../../elsewhere/journal"} {
		base := tree{"elsewhere/journal": journal, "p/a": "1", "p/" + name: "-> " + target}.build(t)
		mustRecover(t, filepath.Join(base, "p"))
		expect(t, base, tree{"elsewhere/journal": journal, "p/a": "1"})
	}
}

func TestDamagedJournal(t *testing.T) {
	torn := tree{"a": "1", workName + "/journal": journalLine(writeStep, "a", "", "", sum([]byte("1")))}.build(t)
	mustRecover(t, torn)
	expect(t, torn, tree{"a": "1"})

	damaged := tree{workName + "/journal": "nonsense\n\n", workName + "/0.old": "precious"}
	root := damaged.build(t)
	if _, err := Recover(root); err == nil || !strings.Contains(err.Error(), workName) {
		t.Errorf("got %v", err)
	}
	expect(t, root, damaged)
}

// FuzzJournal only parses: acting on arbitrary paths is not for a fuzzer to try.
func FuzzJournal(f *testing.F) {
	f.Add("d/a b", "../\"c\"\n\xff", 7)
	w := &workspace{root: f.TempDir()}
	f.Fuzz(func(t *testing.T, path, from string, id int) {
		want := step{moveStep, id, w.absolute(path), w.absolute(from), "", "ab"}
		line := fmt.Sprintf(stepFormat, want.kind, id, w.relative(want.path), w.relative(want.from), "", "ab")
		if got, ok := w.parseStep(strings.TrimSuffix(line, "\n")); !ok || got != want {
			t.Fatalf("%q read as %+v", line, got)
		}
		if got, ok := w.parseStep(path); ok && !filepath.IsAbs(got.path) {
			t.Fatalf("%q read as %+v", path, got)
		}
	})
}
