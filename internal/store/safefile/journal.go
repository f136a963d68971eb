package safefile

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

type stepKind string

const (
	folderStep stepKind = "folder"
	moveStep   stepKind = "move"
	writeStep  stepKind = "write"
	// What is discarded waits in the workspace, under its id, until the commit is final.
	discardStep stepKind = "discard"
)

// step is one line of the journal.
type step struct {
	kind stepKind
	// id names a write's staged file and backup.
	id         int
	path, from string
	// An empty sum means no file, so a write also covers creating and deleting.
	oldSum, newSum string
}

const stepFormat = "%s %d %q %q %q %q\n"

func (s step) paths() []string {
	if s.kind == moveStep {
		return []string{s.path, s.from}
	}
	return []string{s.path}
}

// batch is a group of steps that is journalled, with a blank line after it, before any of them is made.
// Its moves and writes do not depend on each other, so the disk alone shows which of them were made.
type batch struct {
	offset int64
	steps  []step
}

func (w *workspace) record(steps []step) error {
	var lines []byte
	for _, s := range steps {
		lines = fmt.Appendf(lines, stepFormat, s.kind, s.id, w.relative(s.path), w.relative(s.from), s.oldSum, s.newSum)
	}
	return w.do(func() error {
		f, err := os.OpenFile(w.file(journalName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
		if err != nil {
			return err
		}
		info, err := f.Stat()
		if err == nil {
			_, err = f.Write(append(lines, '\n'))
		}
		if err == nil {
			w.batches = append(w.batches, batch{info.Size(), steps})
			syncFolder(w.root)
			syncFolder(w.dir)
			err = f.Sync()
		}
		return closeAfter(f, err)
	})
}

// load ignores a last batch that was cut short, as none of its steps can have been made.
func (w *workspace) load(name string) error {
	data, err := os.ReadFile(w.file(name))
	if err != nil {
		return failure("read", w.file(name), err)
	}
	for rest := string(data); ; {
		b := batch{offset: int64(len(data) - len(rest))}
		lines, after, whole := strings.Cut(rest, "\n\n")
		if !whole {
			return nil
		}
		for line := range strings.SplitSeq(lines, "\n") {
			s, ok := w.parseStep(line)
			if !ok {
				return fmt.Errorf("cannot read the record of an interrupted change; check the project, then delete %s", w.dir)
			}
			b.steps = append(b.steps, s)
		}
		w.batches, rest = append(w.batches, b), after
	}
}

func (w *workspace) parseStep(line string) (s step, ok bool) {
	_, err := fmt.Sscanf(line+"\n", stepFormat, &s.kind, &s.id, &s.path, &s.from, &s.oldSum, &s.newSum)
	s.path, s.from = w.absolute(s.path), w.absolute(s.from)
	return s, err == nil && (s.kind == folderStep || s.kind == moveStep || s.kind == writeStep || s.kind == discardStep)
}

// relative keeps a journal good when the project folder is moved or copied.
func (w *workspace) relative(path string) string {
	if within(path, w.root) {
		path = strings.TrimPrefix(path[len(w.root):], string(filepath.Separator))
	}
	return filepath.ToSlash(path)
}

func (w *workspace) absolute(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(w.root, path)
}
