package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
)

// This file removes files and folders by moving them into the workspace, which is itself removed once the commit is final.

func discarded(workspace string, id int) string {
	return filepath.Join(workspace, strconv.Itoa(id)+".gone")
}

func (p *plan) addDiscard(path string) error {
	source, from, err := p.locate(path, false)
	switch {
	case err != nil:
		return err
	case !exists(source) && !p.resolved.Makes(from):
		return &ChangedError{path}
	case within(p.reserved, from):
		return errors.New("it is the project folder")
	}
	if err := checkRemovable(source); err != nil {
		return err
	}
	m := move{namedFrom: filepath.Clean(path), from: from, to: discarded(p.reserved, len(p.moves)), id: len(p.moves)}
	p.moves = append(p.moves, m)
	p.named.Add(m.namedFrom, m.to)
	p.resolved.Add(from, m.to)
	return nil
}

// checkRemovable refuses what is read-only or holds such a thing. A rename would take it all the same, and the workspace might then never go.
func checkRemovable(top string) error {
	if !exists(top) { // an earlier move makes it
		return nil
	}
	return filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Type()&fs.ModeSymlink != 0 {
			return err
		}
		info, err := entry.Info()
		if err == nil && (info.Mode()&0o200 == 0 || !mayWrite(path)) {
			err = fmt.Errorf("%s is read-only", filepath.Base(path))
		}
		return err
	})
}

// bringBack undoes a discard. If a folder has been made in its place since, it gets back all that it lacks.
func (w *workspace) bringBack(kept, path string) error {
	info, err := os.Lstat(kept)
	if err != nil {
		return nil // the step was never made, or is undone
	}
	there, err := os.Lstat(path)
	if err != nil {
		if err := w.restoreFolder(path); err != nil {
			return err
		}
		return w.rename(kept, path)
	} else if !info.IsDir() || !there.IsDir() {
		return errChangedSince
	}
	entries, err := os.ReadDir(kept)
	for _, entry := range entries {
		inner := errChangedSince
		if to := filepath.Join(path, entry.Name()); w.isOurs(to) {
			inner = w.bringBack(filepath.Join(kept, entry.Name()), to)
		}
		if inner != nil && !errors.Is(inner, errChangedSince) {
			return inner
		} else if inner != nil {
			err = inner
		}
	}
	return err
}
