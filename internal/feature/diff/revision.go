package diff

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/store/git"
	"github.com/refold/refold/internal/store/project"
)

// A changedFile is a file whose bytes are not those of the revision.
type changedFile struct {
	file            *project.File
	before, after   []byte
	existed, exists bool
}

// WithRevision compares the files at or under some paths with a Git revision. It also returns why any of them is unreadable.
func WithRevision(ctx context.Context, w *project.Workspace, revision string, named []*project.File) (_ Differences, unreadable []error, _ error) {
	byPath := map[string]*changedFile{}
	for _, f := range named {
		if err := findChanged(ctx, w, revision, f, byPath); err != nil {
			return Differences{}, nil, err
		}
	}
	files := slices.SortedFunc(maps.Values(byPath), func(a, b *changedFile) int { return strings.Compare(a.file.Path, b.file.Path) })
	files = slices.DeleteFunc(files, func(r *changedFile) bool {
		return project.IsForeign(r.file.Path, r.before) || project.IsForeign(r.file.Path, r.after)
	})
	diffs, failures := make([]FileDiff, len(files)), make([]error, len(files))
	if err := parallel.Each(ctx, "comparing files", len(files), func(i int) { diffs[i], failures[i] = files[i].compare(revision) }); err != nil {
		return Differences{}, nil, err
	}
	unreadable = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	noteMoves(files, diffs)
	return Differences{Files: slices.DeleteFunc(diffs, func(d FileDiff) bool { return d.Status == "" })}, unreadable, nil
}

// RevisionIn returns the commit that a word names, or that starts the range it names, as git diff would take it.
func RevisionIn(ctx context.Context, dir, word string) (revision string, found bool) {
	revision, _, _ = strings.Cut(word, "..")
	_, err := git.Folder{Ctx: ctx, Dir: dir}.Commit(revision)
	return revision, err == nil
}

// findChanged adds the Defold files at or under a path that differ from the revision.
func findChanged(ctx context.Context, w *project.Workspace, revision string, named *project.File, found map[string]*changedFile) error {
	repository := git.Folder{Ctx: ctx, Dir: named.Path}
	for !w.IsFolder(repository.Dir) && filepath.Dir(repository.Dir) != repository.Dir {
		repository.Dir = filepath.Dir(repository.Dir)
	}
	path, _ := project.Within(repository.Dir, named.Path)
	commit, err := repository.Commit(revision)
	if err != nil {
		return err
	}
	committed, err := repository.Committed(commit, path)
	if err != nil {
		return err
	}
	working, err := repository.Working(path)
	if err != nil {
		return err
	}
	if _, wasFile := committed[path]; path != "." && (wasFile || len(committed) == 0) {
		if _, err := named.Bytes(); err != nil && !wasFile {
			return err
		} else if !tree.Knows(named.Project().Schemas(), path) {
			return named.UnknownType()
		}
		working = []string{path} // even if Git ignores it
	}
	var ids []string
	var waiting []*changedFile
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(working, maps.Keys(committed))))) {
		id, existed := committed[name]
		if schemas := w.ProjectAt(filepath.Dir(filepath.Join(repository.Dir, name))).Schemas(); !tree.Knows(schemas, name) || existed && id == "" {
			continue
		}
		f, err := w.Derived(filepath.Join(repository.Dir, filepath.FromSlash(name)))
		if err != nil { // behind a link that leaves the confinement
			w.Notef("left out: %v", err)
			continue
		}
		r := &changedFile{file: f, existed: existed, exists: f.Exists() && !w.IsFolder(f.Path)}
		if r.exists {
			if r.after, err = f.Bytes(); err != nil {
				return err
			}
		}
		if !r.exists && !existed || r.exists && existed && git.Is(id, r.after) {
			f.Release()
		} else if found[f.Path] = r; existed {
			ids, waiting = append(ids, id), append(waiting, r)
		}
	}
	sizes, err := repository.Sizes(ids)
	if err != nil {
		return err
	} else if i := slices.IndexFunc(sizes, func(size int) bool { return size > project.MaxFileSize }); i >= 0 {
		return waiting[i].file.Errorf("cannot be read in %s: %v", revision, project.ErrTooLarge)
	}
	contents, err := repository.Contents(ids)
	for i := range contents {
		waiting[i].before = contents[i]
	}
	return err
}

func (r *changedFile) version(name string, content []byte) tree.File {
	return tree.File{Name: name, Content: content, Schemas: r.file.Project().Schemas()}
}

// compare gives no status when the file means what it did.
func (r *changedFile) compare(revision string) (FileDiff, error) {
	d := FileDiff{File: r.file.Name, Changes: []Change{}}
	switch {
	case !r.existed:
		d.Status = Added
	case !r.exists:
		d.Status = Removed
	default:
		changes, err := Between(r.version(revision+":"+d.File, r.before), r.version(d.File, r.after), r.file.Path)
		if err != nil {
			d.Status, d.Error = "unreadable", err.Error()
			return d, err
		}
		if len(changes) > 0 {
			d.Status, d.Changes = Changed, changes
		}
	}
	return d, nil
}

// noteMoves joins a removed and an added file that have the same bytes, or are the only ones of their name.
func noteMoves(files []*changedFile, diffs []FileDiff) {
	for _, likeness := range []func(r *changedFile) string{
		func(r *changedFile) string {
			return filepath.Ext(r.file.Path) + " " + string(r.before) + string(r.after)
		},
		func(r *changedFile) string { return filepath.Base(r.file.Path) },
	} {
		alike := map[string][]int{}
		for i, r := range files {
			if status := diffs[i].Status; status == Added || status == Removed {
				alike[likeness(r)] = append(alike[likeness(r)], i)
			}
		}
		for _, pair := range alike {
			if len(pair) != 2 || files[pair[0]].exists == files[pair[1]].exists {
				continue
			}
			from, to := pair[0], pair[1]
			if files[from].exists {
				from, to = to, from
			}
			before, after := files[to].version("", files[from].before), files[to].version("", files[to].after)
			if changes, err := Between(before, after, files[to].file.Path); err == nil {
				diffs[to].Status, diffs[to].From, diffs[to].Changes, diffs[from].Status = "moved", diffs[from].File, changes, ""
			}
		}
	}
}
