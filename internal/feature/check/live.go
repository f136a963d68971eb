package check

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/snapshot"
)

// Live is the check of one project while its files change. It keeps one view, its index and each file's result, and
// redoes only what a change touches. The work is done in short steps, so that a caller can answer questions in between.
// Once it is settled, its findings are those of check. It is for one goroutine.
type Live struct {
	top   string // a project's root, or a file that is in no project
	base  *snapshot.Snapshot
	index *index.Index
	// masked is the fault of a .refold.ini that cannot be read. The project is then checked without it.
	masked error

	files   []*project.File // nil until they are listed
	results map[*project.File]result
	byName  map[string]string // what Checker.byName holds, which no edit changes

	edited   map[*project.File]version // as they were when last checked
	spreads  []*project.File           // changed in a way that other files can tell
	queue    []*project.File           // those that have no result
	gathered bool                      // the rules about the whole project have seen all results

	findings map[string][]diag.Finding // by absolute path
	standing map[string]standing       // from the last gathering, by absolute path
}

// A version is what other files could tell of a file.
type version struct {
	gist   string
	spread bool // the index has said that the meaning of other files changed
}

// A standing is what the whole project adds to a file's own findings.
type standing struct{ reached, hasMore bool }

// NewLive starts the check of the project at a root, or of one file that is in none. It reads next to nothing yet.
func NewLive(base *snapshot.Snapshot, top string) *Live {
	l := &Live{top: top}
	l.Restart(base)
	return l
}

// Restart forgets all but what the snapshot keeps: the files' bytes and their parsed forms.
func (l *Live) Restart(base *snapshot.Snapshot) {
	dir := l.top
	if isFolder, _ := base.Kind(dir); !isFolder {
		dir = filepath.Dir(dir)
	}
	*l = Live{top: l.top, base: base, standing: l.standing, results: map[*project.File]result{}, edited: map[*project.File]version{},
		masked: project.View(base, dir).ProjectAt(dir).Config().Err}
	// A search that was cut short would stay in the index, so its context never ends.
	l.index = all.Index(context.Background(), project.View(l.mask(base), dir))
}

func (l *Live) mask(base *snapshot.Snapshot) *snapshot.Snapshot {
	if l.masked == nil {
		return base
	}
	return base.WithText(filepath.Join(l.top, project.ConfigName), nil)
}

// Index returns the index of the files as they are now. It is good until the next Update.
func (l *Live) Index() *index.Index { return l.index }

// Size returns how many files were checked last.
func (l *Live) Size() int { return len(l.standing) }

// mostReplaced is the number of files beyond which starting again is quicker than taking each one in.
const mostReplaced = 32

// Update moves on to a snapshot that differs at most at the paths.
func (l *Live) Update(next *snapshot.Snapshot, changed ...string) {
	w, masked := l.index.Workspace, l.mask(next)
	var replaced []*project.File
	for _, path := range changed {
		difference := w.Compare(masked, path)
		if difference == project.InContents {
			replaced = append(replaced, w.At(path))
		}
		if difference == project.InSetup || len(replaced) > mostReplaced || l.masked != nil && filepath.Base(path) == project.ConfigName {
			l.Restart(next)
			return
		}
	}
	l.base = next
	w.Advance(masked)
	for _, f := range replaced {
		l.replace(f, masked)
	}
}

func (l *Live) replace(f *project.File, next *snapshot.Snapshot) {
	before, known := l.edited[f]
	if !known {
		before.gist = gist(l.index, f)
	}
	before.spread = l.index.Replace(f, next) || before.spread
	l.edited[f] = before
}

// Try gives a text-format or Lua file other contents for as long as look runs.
func (l *Live) Try(f *project.File, content []byte, look func()) {
	base := l.index.Workspace.Snapshot()
	l.replace(f, base.WithText(f.Path, content))
	defer l.replace(f, base)
	look()
}

// Settled reports whether Findings is up to date.
func (l *Live) Settled() bool { return l.gathered && len(l.edited) == 0 }

// Findings returns the findings by the absolute paths of their files. The caller must not change them.
func (l *Live) Findings() map[string][]diag.Finding { return l.findings }

// Early returns one file's findings without waiting for the other files. They lack only what the last changes did
// to the whole game, such as closing a cycle. It reports false if the file has such findings already, or is new.
func (l *Live) Early(path string) (findings []diag.Finding, known bool) {
	_, wasEdited := l.edited[l.index.Workspace.At(path)]
	if l.takeEdits(); l.Settled() {
		return l.findings[path], true
	}
	s, known := l.standing[path]
	if !known || s.hasMore {
		return nil, false
	}
	f := l.index.Workspace.At(path)
	if _, checked := l.results[f]; !checked || len(l.spreads) > 0 && !wasEdited {
		l.check(f)
	}
	return l.own(f, s.reached), true
}

// own returns a file's findings as check reports them, without those of the whole project.
func (l *Live) own(f *project.File, reached bool) (findings []diag.Finding) {
	for _, finding := range l.results[f].findings {
		if !Silenced(l.index.Workspace, finding) {
			findings = append(findings, weigh(finding, reached))
		}
	}
	return inOrder(findings)
}

// Step does a little of what is left to do.
func (l *Live) Step() {
	const batch = 64
	switch {
	case len(l.edited) > 0:
		l.takeEdits()
	case l.files == nil:
		l.list()
	case len(l.spreads) > 0:
		l.spread()
	case len(l.queue) > 0:
		n := min(batch, len(l.queue))
		l.check(l.queue[:n]...)
		l.queue = l.queue[n:]
	case !l.gathered:
		l.gather()
	}
}

// project returns nil for a file that is in none.
func (l *Live) project() *project.Project { return l.index.Workspace.ProjectAt(l.index.Workspace.Dir) }

func (l *Live) list() {
	files := []*project.File{l.index.Workspace.At(l.top)}
	if p := l.project(); p != nil {
		var err error
		if files, err = p.Files(); err != nil { // check gives this error alone too
			l.masked, files = errors.Join(l.masked, err), []*project.File{}
		}
	}
	l.files = slices.DeleteFunc(files, func(f *project.File) bool { return !hasRules(f) })
	l.queue, l.spreads = slices.Clone(l.files), nil
}

// checker returns a Checker that knows nothing which an edit can change.
func (l *Live) checker() *Checker {
	c := &Checker{index: l.index}
	if l.byName != nil {
		c.byName.values.Store(l.project().SettingsFile(), l.byName)
	}
	return c
}

func (l *Live) check(files ...*project.File) {
	c, results := l.checker(), make([]result, len(files))
	// The index's context never ends.
	_ = parallel.Each(l.index.Context(), "checking files", len(files), func(i int) {
		defer func() { // A fault in one rule must not silence the other files.
			if cause := recover(); cause != nil {
				place := &diag.Finding{Place: diag.Place{File: files[i].Name}}
				results[i].findings = []diag.Finding{describeAs(unreadable, place, fmt.Sprintf("internal error, please report it: %v", cause))}
			}
		}()
		results[i] = c.run(files[i], nil).result
	})
	for i, f := range files {
		l.results[f] = results[i]
	}
	if p := l.project(); p != nil {
		l.byName, _ = c.byName.peek(p.SettingsFile())
	}
}

// gather runs the rules about the whole project on the results.
func (l *Live) gather() {
	c, w, p := l.checker(), l.index.Workspace, l.project()
	for _, f := range l.files {
		c.results.values.Store(f, l.results[f])
	}
	var named, found []*project.File
	var reached map[*project.File]bool
	if p == nil {
		named = l.files
	} else {
		found = l.files
		_, reached = index.Reach(paths.Roots(p, l.files), c.usedFiles)
	}
	report, _ := c.gather(named, found) // the index's context never ends
	l.findings, l.gathered = map[string][]diag.Finding{}, true
	for _, finding := range report.Findings {
		if path := w.Abs(finding.File); !Silenced(w, finding) {
			l.findings[path] = append(l.findings[path], finding)
		}
	}
	for _, err := range []error{l.masked, ConfigFault(l.files[:min(1, len(l.files))]...)} {
		if finding, ok := errors.AsType[*diag.Finding](err); ok {
			l.findings[w.Abs(finding.File)] = []diag.Finding{*finding}
		}
	}
	l.standing = make(map[string]standing, len(l.files))
	for _, f := range l.files {
		l.standing[f.Path] = standing{reached[f], p == nil || len(l.findings[f.Path]) != len(l.own(f, reached[f]))}
	}
}
