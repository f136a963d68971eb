package ops

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/feature/diff"
	"github.com/refold/refold/internal/store/git"
	"github.com/refold/refold/internal/store/project"
)

// A revised is a file whose bytes are not those of the revision.
type revised struct {
	file            *project.File
	before, after   []byte
	existed, exists bool
}

func (c *call) compareWithGit(revision string, named []*project.File) (Result, error) {
	if len(named) == 0 {
		top, err := c.File(c.top())
		if err != nil {
			return nil, err
		}
		named = append(named, top)
	}
	byPath := map[string]*revised{}
	for _, f := range named {
		if err := c.findRevised(revision, f, byPath); err != nil {
			return nil, err
		}
	}
	files := slices.SortedFunc(maps.Values(byPath), func(a, b *revised) int { return strings.Compare(a.file.Path, b.file.Path) })
	files = slices.DeleteFunc(files, func(r *revised) bool {
		return project.IsForeign(r.file.Path, r.before) || project.IsForeign(r.file.Path, r.after)
	})
	diffs, failures := make([]FileDiff, len(files)), make([]error, len(files))
	if err := parallel.Each(c.ctx, "comparing files", len(files), func(i int) { diffs[i], failures[i] = files[i].compare(revision) }); err != nil {
		return nil, err
	}
	for _, err := range failures {
		if err != nil {
			c.findings = append(c.findings, Describe(err).Findings...)
		}
	}
	noteMoves(files, diffs)
	return Differences{Files: slices.DeleteFunc(diffs, func(d FileDiff) bool { return d.Status == "" })}, nil
}

// isRevision reports whether a word names a commit, or a range of them, as git diff would take it.
func (c *call) isRevision(word string) bool {
	_, err := git.Folder{Ctx: c.ctx, Dir: c.Dir}.Commit(startOfRange(word))
	return err == nil
}

func startOfRange(revisions string) string {
	start, _, _ := strings.Cut(revisions, "..")
	return start
}

// findRevised adds the Defold files at or under a path that differ from the revision.
func (c *call) findRevised(revision string, named *project.File, found map[string]*revised) error {
	repository := git.Folder{Ctx: c.ctx, Dir: named.Path}
	for !c.IsFolder(repository.Dir) && filepath.Dir(repository.Dir) != repository.Dir {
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
		} else if !diff.Knows(path) {
			return named.UnknownType()
		}
		working = []string{path} // even if Git ignores it
	}
	var ids []string
	var waiting []*revised
	for _, name := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(working, maps.Keys(committed))))) {
		id, existed := committed[name]
		if !diff.Knows(name) || existed && id == "" {
			continue
		}
		f, err := c.Derived(filepath.Join(repository.Dir, filepath.FromSlash(name)))
		if err != nil { // behind a link that leaves the confinement
			c.Notef("left out: %v", err)
			continue
		}
		r := &revised{file: f, existed: existed, exists: f.Exists() && !c.IsFolder(f.Path)}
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

// compare gives no status when the file means what it did.
func (r *revised) compare(revision string) (FileDiff, error) {
	d := FileDiff{File: r.file.Name, Changes: []diff.Change{}}
	switch {
	case !r.existed:
		d.Status = diff.Added
	case !r.exists:
		d.Status = diff.Removed
	default:
		changes, err := changesBetween(diff.File{Name: revision + ":" + d.File, Content: r.before}, diff.File{Name: d.File, Content: r.after}, r.file.Path)
		if err != nil {
			d.Status, d.Error = "unreadable", err.Error()
			return d, err
		}
		if len(changes) > 0 {
			d.Status, d.Changes = diff.Changed, changes
		}
	}
	return d, nil
}

// noteMoves joins a removed and an added file that have the same bytes, or are the only ones of their name.
func noteMoves(files []*revised, diffs []FileDiff) {
	for _, likeness := range []func(r *revised) string{
		func(r *revised) string { return filepath.Ext(r.file.Path) + " " + string(r.before) + string(r.after) },
		func(r *revised) string { return filepath.Base(r.file.Path) },
	} {
		alike := map[string][]int{}
		for i, r := range files {
			if status := diffs[i].Status; status == diff.Added || status == diff.Removed {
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
			before, after := diff.File{Content: files[from].before}, diff.File{Content: files[to].after}
			if changes, err := changesBetween(before, after, files[to].file.Path); err == nil {
				diffs[to].Status, diffs[to].From, diffs[to].Changes, diffs[from].Status = "moved", diffs[from].File, changes, ""
			}
		}
	}
}
