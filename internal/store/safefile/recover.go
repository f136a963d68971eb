package safefile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/robustio"
)

// Pending reports whether a commit is under way or was cut short. Take the lock and call Recover to settle it.
func Pending(root string) bool { return exists(filepath.Join(root, workName)) }

// Recover undoes a commit that was cut short, or tidies up after one that was complete. The caller holds the lock.
// The message is for the user, and is empty when no file of theirs was concerned.
func Recover(root string) (message string, err error) {
	if !Pending(root) {
		return "", nil
	}
	w, err := disk{}.workspace(root)
	if err != nil {
		return "", err
	}
	return w.recover()
}

func (w *workspace) recover() (string, error) {
	switch {
	case w.holds(doneName):
		if err := w.load(doneName); err != nil {
			return "", err
		}
		if err := w.finish(w.isOurs); err != nil {
			return "", err
		}
		return "finished a change that was interrupted", nil
	case w.holds(journalName):
		if err := w.load(journalName); err != nil {
			return "", err
		}
		left, err := w.undo(w.isOurs)
		if err != nil {
			return "", fmt.Errorf("an interrupted change is not yet undone: %w", err)
		}
		const mostNamed = 10
		if len(left) > mostNamed {
			left = append(left[:mostNamed], fmt.Sprintf("and %d more", len(left)-mostNamed))
		}
		return strings.Join(append([]string{"undid a change that was interrupted"}, left...), "; "), nil
	}
	return "", w.discard()
}

// trust says which paths a journal may touch.
type trust func(path string) bool

func trustAll(string) bool { return true }

// isOurs guards against a journal that came with a cloned repository. It admits only paths under the root
// that pass through no link, and stays out of Git's folder, where a planted hook would run.
func (w *workspace) isOurs(path string) bool {
	if path == w.root || !within(path, w.root) || !filepath.IsLocal(w.relative(path)) {
		return false
	}
	git, _ := os.Lstat(filepath.Join(w.root, ".git"))
	work, _ := os.Lstat(w.dir)
	for at := path; at != w.root; at = filepath.Dir(at) {
		if strings.EqualFold(filepath.Base(at), ".git") {
			return false
		}
		info, err := os.Lstat(at)
		if isAbsence(err) {
			continue
		}
		if err != nil || os.SameFile(info, git) || os.SameFile(info, work) {
			return false
		}
		// A Windows junction is neither a folder, a file nor a symbolic link.
		if at != path && !info.IsDir() && !info.Mode().IsRegular() {
			return false
		}
	}
	return true
}

// errChangedSince stops the undoing of one step, not of the rest.
var errChangedSince = errors.New("it was changed since")

// undo takes back the journalled steps, and returns a remark for each that it had to leave.
// It can itself be cut short and run again.
func (w *workspace) undo(trusted trust) (left []string, err error) {
	for _, b := range slices.Backward(w.batches) {
		for _, s := range slices.Backward(b.steps) {
			if slices.ContainsFunc(s.paths(), func(path string) bool { return !trusted(path) }) {
				left = append(left, fmt.Sprintf("left %q alone, as the change reaches outside the project", w.relative(s.path)))
				continue
			}
			if err := w.undoStep(s); errors.Is(err, errChangedSince) {
				left = append(left, fmt.Sprintf("left %q alone, as %v", w.relative(s.path), err))
			} else if err != nil {
				return nil, failure("restore", s.path, err)
			}
		}
		w.syncFolders(trusted)
		// Undoing an earlier batch puts other files at these paths, so this one must never be undone twice.
		if err := w.do(func() error { return os.Truncate(w.file(journalName), b.offset) }); err != nil {
			return nil, failure("write in", w.root, err)
		}
		w.batches = w.batches[:len(w.batches)-1]
	}
	return left, w.discard()
}

func (w *workspace) undoStep(s step) error {
	switch s.kind {
	case folderStep:
		_, err := w.removeIfEmpty(s.path)
		return err
	case moveStep:
		return w.undoMove(s)
	case discardStep:
		return w.bringBack(discarded(w.dir, s.id), s.path)
	default:
		return w.undoWrite(s)
	}
}

func (w *workspace) undoMove(s step) error {
	switch {
	case !exists(s.path):
		return nil
	case blocks(s.from, s.path):
		return errChangedSince
	}
	if err := w.restoreFolder(s.from); err != nil {
		return err
	}
	return w.rename(s.path, s.from)
}

func (w *workspace) undoWrite(s step) error {
	w.clearBeside(s.path)
	switch now, err := sumAt(s.path); {
	case err != nil:
		return err
	case now == s.oldSum, s.newSum == "" && sameLink(s.path, w.backup(s.id)):
		return nil
	case now != s.newSum:
		return errChangedSince
	case s.oldSum == "":
		return w.remove(s.path)
	}
	if info, err := os.Lstat(w.backup(s.id)); err != nil || info.IsDir() {
		return errChangedSince
	}
	if err := w.restoreFolder(s.path); err != nil {
		return err
	}
	return w.put(w.backup(s.id), s.path)
}

// sameLink also holds once the backup is gone, which is when it has been put back.
func sameLink(path, backup string) bool {
	target, err := os.Readlink(path)
	kept, keptErr := os.Readlink(backup)
	return err == nil && (isAbsence(keptErr) || target == kept)
}

// restoreFolder makes the folder of path again, as Git removes folders that it finds empty.
func (w *workspace) restoreFolder(path string) error {
	return w.do(func() error { return os.MkdirAll(filepath.Dir(path), 0o777) })
}

// finish removes the folders that the moves left empty, and then the workspace.
func (w *workspace) finish(trusted trust) error {
	tried := map[string]bool{}
	for _, b := range w.batches {
		for _, s := range b.steps {
			if s.kind != moveStep || !within(s.from, w.root) || tried[filepath.Dir(s.from)] {
				continue
			}
			tried[filepath.Dir(s.from)] = true
			for dir := filepath.Dir(s.from); len(dir) > len(w.root) && trusted(dir); dir = filepath.Dir(dir) {
				if gone, err := w.removeIfEmpty(dir); err != nil {
					return failure("remove", dir, err)
				} else if !gone {
					break
				}
			}
		}
	}
	return w.discard()
}

func (w *workspace) discard() error {
	if err := w.do(func() error { return robustio.RemoveAll(w.dir) }); err != nil {
		return failure("remove", w.dir, err)
	}
	return nil
}
