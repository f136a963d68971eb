package safefile

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/refold/refold/internal/store/moved"
)

// plan is a commit with its links resolved and its expectations checked. Making one writes nothing.
type plan struct {
	reserved string
	moves    []move
	// The moves so far, by the paths that the caller named and by those with links resolved.
	named, resolved moved.Paths
	edits           []*edit
	folders         []string         // to make, although nothing goes into them
	byPath          map[string]*edit // with those of the commit's other plans
}

// move has its paths as the caller named them, and with links resolved. One into the workspace has an id and no namedTo.
type move struct {
	namedFrom, namedTo, from, to string
	id                           int
}

// edit is a write or a deletion.
type edit struct {
	Change
	// source is where the file is now, or "" where a move will have made room. path is where the moves leave it.
	source, path string
	// info is the old file's, or nil.
	info fs.FileInfo
}

func newPlan(ctx context.Context, reserved string, changes []Change, byPath map[string]*edit) (*plan, error) {
	p := &plan{reserved: reserved, byPath: byPath}
	for _, c := range changes {
		if c.Discard {
			if err := p.addDiscard(c.Path); err != nil {
				return nil, failure("delete", c.Path, err)
			}
		} else if c.From != "" {
			if err := p.addMove(c); err != nil {
				return nil, failure("move "+c.From+" to", c.Path, err)
			}
		}
	}
	for _, c := range changes {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if c.Folder {
			_, folder, err := p.locate(c.Path, true)
			if err != nil {
				return nil, failure("create the folder", c.Path, err)
			}
			p.folders = append(p.folders, folder)
		} else if c.From == "" && !c.Discard {
			e := &edit{Change: c}
			if err := p.addEdit(e); err != nil {
				return nil, e.fail(err)
			}
		}
	}
	return p, nil
}

func (p *plan) addMove(c Change) error {
	if c.Delete || c.New != nil {
		return errors.New("a move cannot also write or delete")
	}
	source, from, err := p.locate(c.From, false)
	if err != nil {
		return err
	}
	occupant, to, err := p.locate(c.Path, false)
	switch {
	case err != nil:
		return err
	case !exists(source) && !p.resolved.Makes(from):
		return &ChangedError{c.From}
	case from == to:
		return nil
	case within(to, from):
		return errors.New("a folder cannot move into itself")
	case within(p.reserved, from):
		return errors.New("the project folder cannot move")
	case blocks(occupant, source):
		return fs.ErrExist
	}
	if c.Old != nil {
		if _, err := verify(source, c.From, c.Old); err != nil {
			return err
		}
	}
	m := move{namedFrom: filepath.Clean(c.From), namedTo: filepath.Clean(c.Path), from: from, to: to}
	p.moves = append(p.moves, m)
	p.named.Add(m.namedFrom, m.namedTo)
	p.resolved.Add(from, to)
	return nil
}

func (p *plan) addEdit(e *edit) (err error) {
	if e.source, e.path, err = p.locate(e.Path, !e.Delete); err != nil {
		return err
	}
	switch {
	case e.Existed && e.source == "":
		return errors.New("the same change moves it away")
	case e.Existed:
		if e.info, err = verify(e.source, e.Path, e.Old); err != nil {
			return err
		}
	case exists(e.source):
		return &ChangedError{e.Path}
	}
	if e.Delete && !e.Existed || !e.Delete && e.Existed && bytes.Equal(e.Old, e.New) {
		return nil
	}
	if e.Existed && (e.info.Mode()&0o200 == 0 || !mayWrite(e.source)) {
		return errors.New("the file is read-only")
	}
	// A link and its target are one file, and may well be given the same edit.
	if other := p.byPath[e.path]; other != nil {
		if other.Delete == e.Delete && bytes.Equal(other.New, e.New) {
			return nil
		}
		return fmt.Errorf("the same file gets a different change as %s", other.Path)
	}
	p.byPath[e.path] = e
	p.edits = append(p.edits, e)
	return nil
}

// locate takes a name as it will be after the moves so far, and returns the file's real place before and after them.
// The first is "" when a move empties that place.
func (p *plan) locate(name string, follow bool) (before, after string, err error) {
	if !filepath.IsAbs(name) {
		return "", "", errors.New("the path is not absolute")
	}
	name = filepath.Clean(name)
	if before = p.named.Origin(name); before == "" {
		_, dir, err := p.locate(filepath.Dir(name), true)
		return "", filepath.Join(dir, filepath.Base(name)), err
	}
	if before, err = resolve(before, follow); err != nil {
		return "", "", err
	}
	if within(before, p.reserved) {
		return "", "", errors.New("that name is reserved")
	}
	return before, p.resolved.Destination(before), nil
}

// independentRuns splits the moves wherever one touches the place of an earlier one in its run.
func independentRuns(moves []move) [][]move {
	var runs [][]move
	var taken places
	for _, m := range moves {
		if runs == nil || taken.overlaps(m.from) || taken.overlaps(m.to) {
			runs, taken = append(runs, nil), places{}
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], m)
		taken.add(m.from)
		taken.add(m.to)
	}
	return runs
}

// places holds paths as true, and the folders above them as false.
type places map[string]bool

func (p places) add(path string) {
	for p[path] = true; filepath.Dir(path) != path; {
		path = filepath.Dir(path)
		if _, known := p[path]; known {
			return
		}
		p[path] = false
	}
}

// overlaps reports whether a path is one of the places, or lies above or below one.
func (p places) overlaps(path string) bool {
	_, found := p[path]
	for ; !found && filepath.Dir(path) != path; path = filepath.Dir(path) {
		found = p[filepath.Dir(path)]
	}
	return found
}

// confirm looks once more, just before the file is replaced, as staging and syncing take time.
func (e *edit) confirm() error {
	info, err := os.Lstat(e.path)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case e.Existed != (err == nil):
		return &ChangedError{e.Path}
	case !e.Existed, e.Delete && info.Mode()&fs.ModeSymlink != 0:
		return nil
	case os.SameFile(info, e.info) && info.Size() == e.info.Size() && info.ModTime().Equal(e.info.ModTime()):
		return nil
	}
	_, err = verify(e.path, e.Path, e.Old)
	return err
}

func (e *edit) step(id int) step {
	s := step{kind: writeStep, id: id, path: e.path}
	if e.Existed {
		s.oldSum = sum(e.Old)
	}
	if !e.Delete {
		s.newSum = sum(e.New)
	}
	return s
}

func (e *edit) fail(err error) error {
	if e.Delete {
		return failure("delete", e.Path, err)
	}
	return failure("write", e.Path, err)
}
