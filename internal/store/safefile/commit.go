// Package safefile changes files so that no failure or kill loses work.
//
// New contents are staged in full and then renamed into place. Several changes also keep the old files and a
// journal, so that they can be undone. All of that lives under one name in the project folder, and only while
// a commit runs: a file for a single write, a folder otherwise.
package safefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/refold/refold/internal/base/progress"
)

const workName = ".refold-commit"

// Change is a write of New, a deletion, or a move from From to Path. Paths are absolute.
//
// Moves run first, in order, and the other changes name files by where the moves leave them.
// A write follows a symbolic link; a deletion or a move acts on the link itself.
type Change struct {
	Path string
	// Old and Existed are what the caller read. A move checks Old only when it is not nil.
	Old     []byte
	Existed bool
	New     []byte
	Delete  bool
	From    string
	// Mode is the permissions that a new file asks for, before the umask. Zero gives the usual ones.
	Mode fs.FileMode
	// Discard removes whatever is at Path without reading it, be it a folder, a link or a file of any size. It runs in turn with the moves.
	Discard bool
	// Folder makes an empty folder at Path, after the moves.
	Folder bool
}

// ChangedError says that a file is no longer what the caller read.
type ChangedError struct{ Path string }

func (e *ChangedError) Error() string {
	return e.Path + " was changed by something else after it was read; nothing was written"
}

// Commit makes all of the changes or none. They are listed by the project folder that they are in, which the caller
// has locked, having called Recover before reading. Each folder gets its own journal, since Recover trusts no other.
// It gives up if ctx is done before the first file is touched, which leaves only renames to wait for.
func Commit(ctx context.Context, byRoot map[string][]Change) error {
	return disk{}.commitEach(ctx, byRoot)
}

// A share is one project folder's part of a commit.
type share struct {
	*workspace
	*plan
}

func (d disk) commitEach(ctx context.Context, byRoot map[string][]Change) error {
	var shares []share
	byPath := map[string]*edit{}
	for _, root := range slices.Sorted(maps.Keys(byRoot)) {
		w, err := d.clearWorkspace(root)
		if err != nil {
			return err
		}
		p, err := newPlan(ctx, w.dir, byRoot[root], byPath)
		if err != nil {
			return err
		}
		if len(p.moves)+len(p.edits)+len(p.folders) > 0 {
			shares = append(shares, share{w, p})
		}
	}
	if len(shares) == 1 {
		if s := shares[0]; len(s.moves)+len(s.folders) == 0 && len(s.edits) == 1 && isDir(filepath.Dir(s.edits[0].path)) {
			// Only a journal can lead Recover to a file staged on another volume.
			if err := s.commitOne(s.edits[0]); !isCrossDevice(err) {
				return err
			}
		}
	}
	return commitAll(ctx, shares)
}

func (d disk) clearWorkspace(root string) (*workspace, error) {
	w, err := d.workspace(root)
	if err != nil || !Pending(w.root) {
		return w, err
	}
	// Undoing it here would go unreported, and the caller has read the half-changed files.
	if w.holds(journalName) {
		return nil, fmt.Errorf("an interrupted change in %s must be undone first; run the command again", root)
	}
	_, err = w.recover()
	return w, err
}

// commitOne needs no journal, as one rename or removal is already atomic.
func (w *workspace) commitOne(e *edit) error {
	var err error
	if e.Delete {
		if err = e.confirm(); err == nil {
			err = w.remove(e.path)
		}
	} else {
		err = fs.ErrPermission
		if within(e.path, w.root) {
			err = w.writeThrough(w.dir, e.path, e.New, e.info, e.Mode, e.confirm)
		}
		// The project folder may be closed to us although the file's own is not.
		if errors.Is(err, fs.ErrPermission) {
			err = w.writeThrough(w.clearBeside(e.path), e.path, e.New, e.info, e.Mode, e.confirm)
		}
	}
	if err != nil {
		return e.fail(err)
	}
	syncFolder(filepath.Dir(e.path))
	return nil
}

func commitAll(ctx context.Context, shares []share) (err error) {
	var begun []share
	for _, s := range shares {
		if err = s.mkdir(s.dir); err != nil {
			err = failure("write in", s.root, err)
			break
		}
		if begun, err = append(begun, s), s.stage(ctx, s.edits); err != nil {
			break
		}
	}
	if err == nil {
		err = replaceAll(ctx, begun)
	}
	for _, s := range slices.Backward(begun) {
		if err == nil {
			// The change stands now. What is left to tidy, Recover can do as well.
			_ = s.finish(trustAll)
		} else if undoErr := s.takeBack(); undoErr != nil {
			err = fmt.Errorf("%w; the next command will try again to undo the change: %w", err, undoErr)
		}
	}
	return err
}

// replaceAll ends with the renames that make the change final.
func replaceAll(ctx context.Context, shares []share) error {
	defer progress.Begin(ctx, "putting files in place", 0).End()
	for _, s := range shares {
		if err := s.apply(s.plan); err != nil {
			return err
		}
	}
	for _, s := range shares {
		if err := s.rename(s.file(journalName), s.file(doneName)); err != nil {
			return failure("write in", s.root, err)
		}
		syncFolder(s.dir)
	}
	return nil
}

// takeBack undoes a share of a commit that failed, even if the share itself was complete.
func (w *workspace) takeBack() error {
	if w.holds(doneName) {
		if err := w.rename(w.file(doneName), w.file(journalName)); err != nil {
			return failure("write in", w.root, err)
		}
	}
	_, err := w.undo(trustAll)
	return err
}

// stage does everything that needs disk space before any file is touched.
func (w *workspace) stage(ctx context.Context, edits []*edit) error {
	if err := w.create(w.file(".gitignore"), []byte("*\n"), nil, 0); err != nil {
		return failure("write in", w.root, err)
	}
	stage := progress.Begin(ctx, "writing files", len(edits))
	defer stage.End()
	var written []string
	for id, e := range edits {
		if err := ctx.Err(); err != nil {
			return err
		}
		if !e.Delete {
			if err := w.create(w.staged(id), e.New, e.info, e.Mode); err != nil {
				return e.fail(err)
			}
			written = append(written, w.staged(id))
		}
		if e.Existed {
			if err := w.keep(e, w.backup(id)); err != nil {
				return e.fail(err)
			}
		}
		stage.Step()
	}
	sync := func(path string) error {
		if ctx.Err() != nil {
			return nil
		}
		return syncData(path)
	}
	if err := w.do(func() error { return inParallel(written, sync) }); err != nil {
		return failure("write in", w.root, err)
	}
	return ctx.Err()
}

// keep prefers a hard link, which costs no space and brings back the very same file.
func (w *workspace) keep(e *edit, backup string) error {
	if target, err := os.Readlink(e.source); err == nil {
		return w.do(func() error { return os.Symlink(target, backup) })
	}
	if w.do(func() error { return os.Link(e.source, backup) }) == nil {
		return nil
	}
	if err := w.create(backup, e.Old, e.info, 0); err != nil {
		return err
	}
	return w.do(func() error { return syncData(backup) })
}

func (w *workspace) apply(p *plan) error {
	for _, moves := range independentRuns(p.moves) {
		if err := w.applyMoves(moves); err != nil {
			return err
		}
	}
	if err := w.applyEdits(p.edits, p.folders); err != nil {
		return err
	}
	w.syncFolders(trustAll)
	return nil
}

func (w *workspace) applyMoves(moves []move) error {
	steps := make([]step, len(moves))
	for i, m := range moves {
		if steps[i] = (step{kind: moveStep, path: m.to, from: m.from}); m.namedTo == "" {
			steps[i] = step{kind: discardStep, id: m.id, path: m.from}
		}
	}
	if err := w.begin(steps); err != nil {
		return err
	}
	for _, m := range moves {
		if blocks(m.to, m.from) {
			return &ChangedError{m.namedTo}
		}
		if err := w.rename(m.from, m.to); err != nil && m.namedTo == "" {
			return failure("delete", m.namedFrom, err)
		} else if err != nil {
			return failure("move "+m.namedFrom+" to", m.namedTo, err)
		}
	}
	return nil
}

func (w *workspace) applyEdits(edits []*edit, folders []string) error {
	steps := make([]step, len(edits))
	for id, e := range edits {
		steps[id] = e.step(id)
	}
	if err := w.begin(steps, folders...); err != nil {
		return err
	}
	for id, e := range edits {
		err := e.confirm()
		switch {
		case err != nil:
		case e.Delete:
			err = w.remove(e.path)
		default:
			err = w.put(w.staged(id), e.path)
		}
		if err != nil {
			return e.fail(err)
		}
	}
	return nil
}

// begin journals the steps, together with the folders that they lack and the empty ones, and makes those folders.
func (w *workspace) begin(steps []step, empty ...string) error {
	if len(steps)+len(empty) == 0 {
		return nil
	}
	var folders []step
	seen := map[string]bool{}
	var need func(dir string)
	need = func(dir string) {
		if seen[dir] {
			return
		}
		seen[dir] = true
		if !exists(dir) {
			need(filepath.Dir(dir))
			folders = append(folders, step{kind: folderStep, path: dir})
		}
	}
	for _, s := range steps {
		need(filepath.Dir(s.path))
	}
	for _, folder := range empty {
		need(folder)
	}
	if len(folders)+len(steps) == 0 {
		return nil
	}
	if err := w.record(append(folders, steps...)); err != nil {
		return failure("write in", w.root, err)
	}
	for _, s := range folders {
		// Two spellings are one folder where letter case is ignored.
		if err := w.mkdir(s.path); err != nil && !isDir(s.path) {
			return failure("create the folder", s.path, err)
		}
	}
	return nil
}

func (w *workspace) syncFolders(trusted trust) {
	var folders []string
	seen := map[string]bool{}
	for _, b := range w.batches {
		for _, s := range b.steps {
			for _, path := range s.paths() {
				if dir := filepath.Dir(path); !seen[dir] && trusted(path) {
					seen[dir] = true
					folders = append(folders, dir)
				}
			}
		}
	}
	_ = inParallel(folders, func(dir string) error { syncFolder(dir); return nil })
}

// failure words an error around the path that the user knows, not a staged file's.
func failure(verb, path string, err error) error {
	if changed, ok := errors.AsType[*ChangedError](err); ok {
		return changed
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, path, err)
}
