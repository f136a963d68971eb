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

// A changedFile is a file whose bytes differ between the two ends of a comparison.
type changedFile struct {
	file            *project.File
	before, after   []byte
	existed, exists bool
	from, to        git.End
	rename          string // what the two files have in common that Git takes for one renamed
}

// WithRevision compares the files at or under some paths with a Git revision, or in the two commits of a range.
// It also returns why any of them is unreadable.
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
	if err := parallel.Each(ctx, "comparing files", len(files), func(i int) { diffs[i], failures[i] = files[i].compare() }); err != nil {
		return Differences{}, nil, err
	}
	unreadable = slices.DeleteFunc(failures, func(err error) bool { return err == nil })
	noteMoves(files, diffs)
	for i, r := range files {
		if diffs[i].Status != Added {
			continue
		} else if v, err := tree.Read(r.version("", r.after), r.file.Path); err == nil { // check reports one that does not parse
			diffs[i].Values = valuesOf(&tree.Place{Node: v.Root}, "convex_hulls") // An entry for every tile would crowd out the rest.
		}
	}
	return Differences{Files: slices.DeleteFunc(diffs, func(d FileDiff) bool { return d.Status == "" })}, unreadable, nil
}

// isRevision reports whether a word names a commit or a range.
func isRevision(ctx context.Context, dir, word string) bool {
	_, _, err := git.Folder{Ctx: ctx, Dir: dir}.Ends(word)
	return err == nil
}

func nameAt(end git.End, name string) string {
	if end.Commit == "" {
		return name
	}
	return end.Name + ":" + name
}

// A search finds the changed files at or under one path.
type search struct {
	repository    git.Folder
	from, to      git.End
	before, after map[string]string // each file's id in the commits, by its path from the repository's folder
	renames       map[string]string // the later name of each renamed file, by either name
	wanted        []wantedObject
}

// A wantedObject is committed contents that have yet to be read.
type wantedObject struct {
	id   string
	file *project.File
	end  git.End
	into *[]byte
}

// findChanged adds the Defold files at or under a path that differ between the ends of the revision.
func findChanged(ctx context.Context, w *project.Workspace, revision string, named *project.File, found map[string]*changedFile) (err error) {
	s := search{repository: git.Folder{Ctx: ctx, Dir: named.Path}, renames: map[string]string{}}
	for !w.IsFolder(s.repository.Dir) && filepath.Dir(s.repository.Dir) != s.repository.Dir {
		s.repository.Dir = filepath.Dir(s.repository.Dir)
	}
	if s.from, s.to, err = s.repository.Ends(revision); err != nil {
		return err
	}
	names, err := s.list(named)
	if err != nil {
		return err
	}
	for _, name := range names {
		at := filepath.Join(s.repository.Dir, filepath.FromSlash(name))
		if id, existed := s.before[name]; !tree.Knows(w.ProjectAt(filepath.Dir(at)).Schemas(), name) || existed && id == "" {
			continue
		}
		f, err := w.Derived(at)
		if err != nil { // behind a link that leaves the confinement
			w.Notef("left out: %v", err)
			continue
		}
		if r, err := s.changed(f, name); err != nil {
			return err
		} else if r != nil {
			found[f.Path] = r
		}
	}
	return s.readWanted()
}

// list returns the names of the files at either end, sorted.
func (s *search) list(named *project.File) (names []string, err error) {
	path, _ := project.Within(s.repository.Dir, named.Path)
	if s.before, err = s.repository.Committed(s.from.Commit, path); err != nil {
		return nil, err
	}
	if s.to.Commit == "" {
		names, err = s.repository.Working(path)
	} else if s.after, err = s.repository.Committed(s.to.Commit, path); err == nil {
		names, err = slices.Collect(maps.Keys(s.after)), s.pairRenames(named.Project())
	}
	if err != nil {
		return nil, err
	}
	_, wasFile := s.before[path]
	_, isFile := s.after[path]
	if committed := wasFile || isFile; path != "." && (committed || len(s.before)+len(s.after) == 0) {
		if !committed && s.to.Commit != "" {
			return nil, named.Errorf("no such file in %s or %s", s.from.Name, s.to.Name)
		} else if _, err := named.Bytes(); err != nil && !committed {
			return nil, err
		} else if !tree.Knows(named.Project().Schemas(), path) {
			return nil, named.UnknownType()
		}
		names = []string{path} // even if Git ignores it
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(names, maps.Keys(s.before))))), nil
}

func (s *search) pairRenames(p *project.Project) error {
	extensions := map[string]bool{}
	for name := range s.before {
		if _, stays := s.after[name]; !stays && tree.Knows(p.Schemas(), name) {
			extensions[filepath.Ext(name)] = true
		}
	}
	renames, err := s.repository.Renames(s.from.Commit, s.to.Commit, slices.Sorted(maps.Keys(extensions)))
	for old, now := range renames {
		if filepath.Ext(old) == filepath.Ext(now) {
			key := filepath.Join(s.repository.Dir, now)
			s.renames[old], s.renames[now] = key, key
		}
	}
	return err
}

// changed returns nil for a file that is the same at both ends.
func (s *search) changed(f *project.File, name string) (_ *changedFile, err error) {
	before, after := s.before[name], s.after[name]
	r := &changedFile{file: f, existed: before != "", exists: after != "", from: s.from, to: s.to, rename: s.renames[name]}
	same := before == after
	if s.to.Commit == "" && f.Exists() && !f.Workspace().IsFolder(f.Path) {
		if r.after, err = f.Bytes(); err != nil {
			return nil, err
		}
		r.exists, same = true, r.existed && git.Is(before, r.after)
	}
	if same {
		f.Release()
		return nil, nil
	}
	for _, object := range []wantedObject{{before, f, s.from, &r.before}, {after, f, s.to, &r.after}} {
		if object.id != "" {
			s.wanted = append(s.wanted, object)
		}
	}
	return r, nil
}

func (s *search) readWanted() error {
	ids := make([]string, len(s.wanted))
	for i, object := range s.wanted {
		ids[i] = object.id
	}
	sizes, err := s.repository.Sizes(ids)
	if err != nil {
		return err
	} else if i := slices.IndexFunc(sizes, func(size int) bool { return size > project.MaxFileSize }); i >= 0 {
		return s.wanted[i].file.Errorf("cannot be read in %s: %v", s.wanted[i].end.Name, project.ErrTooLarge)
	}
	contents, err := s.repository.Contents(ids)
	for i := range contents {
		*s.wanted[i].into = contents[i]
	}
	return err
}

func (r *changedFile) version(name string, content []byte) tree.File {
	return tree.File{Name: name, Content: content, Project: r.file.Project()}
}

// compare gives no status when the file means what it did.
func (r *changedFile) compare() (FileDiff, error) {
	d := FileDiff{File: r.file.Name, Changes: []Change{}}
	switch {
	case !r.existed:
		d.Status = Added
	case !r.exists:
		d.Status = Removed
	default:
		changes, err := Between(r.version(nameAt(r.from, d.File), r.before), r.version(nameAt(r.to, d.File), r.after), r.file.Path)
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

// noteMoves joins a removed and an added file that have the same bytes, are the only ones of their name, or that Git pairs.
func noteMoves(files []*changedFile, diffs []FileDiff) {
	for _, likeness := range []func(r *changedFile) string{
		func(r *changedFile) string {
			return filepath.Ext(r.file.Path) + " " + string(r.before) + string(r.after)
		},
		func(r *changedFile) string { return filepath.Base(r.file.Path) },
		func(r *changedFile) string { return r.rename },
	} {
		alike := map[string][]int{}
		for i, r := range files {
			if status := diffs[i].Status; (status == Added || status == Removed) && likeness(r) != "" {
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
