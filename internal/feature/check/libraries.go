package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/store/project"
)

var (
	unfetchedLibrary = fault("unfetched-library", "References cannot be judged, because a library is not fetched.",
		"A path whose top folder is not there may be a library's, or a file that was deleted. Run refold fetch, then check again.")
	libraryCollision = doubt("library-collision", "A library shares a top folder that the project or an earlier library has too.",
		"The editor leaves out the whole library, while Bob mixes the files, so the two build different games. Rename the project's folder, or drop one library.")
	libraryVersion = fault("library-version", "A library needs a newer Defold than the project's.",
		"The editor and Bob refuse the library. Declare an older release of it, or raise the version in .refold.ini.")
	includeDirs = doubt("include-dirs", "A name in library.include_dirs is not a top folder of the project.",
		"The editor shares only top folders, by their exact names with no slash, so this one gives the library's users nothing.")
)

// unjudged is the references of a file that lead into libraries that are not fetched.
type unjudged struct {
	count int
	first *diag.Finding // its message is the path
}

// libraries judges what game.project says of libraries: those that it takes, and itself as one.
func (p *pass) libraries() {
	if p.project == nil || p.file != p.project.SettingsFile() {
		return
	}
	p.includeDirs()
	if p.focus != nil { // the edit left the libraries alone, so their zips stay closed
		return
	}
	owners := map[string]string{"builtins": "Defold"}
	for _, l := range p.project.Libraries() {
		if !l.Mounted() {
			continue
		}
		if err := l.RefusedBy(p.project.Release()); err != nil {
			p.add(libraryVersion, p.file.FindingOver(l.Span), fmt.Sprintf("Defold refuses this library: %v", err))
			continue
		}
		for _, name := range l.Shared() {
			if p.hasTop(name) {
				owners[name] = "the project"
			}
		}
		if i := slices.IndexFunc(l.Shared(), func(name string) bool { return owners[name] != "" }); i >= 0 {
			name := l.Shared()[i]
			p.add(libraryCollision, p.file.FindingOver(l.Span), fmt.Sprintf("this library shares /%s, which %s has too, so the editor leaves out the whole library", name, owners[name]))
			continue
		}
		for _, name := range l.Shared() {
			owners[name] = l.Name()
		}
	}
}

// hasTop reports whether the project itself has a name at its root.
func (p *pass) hasTop(name string) bool {
	return slices.Contains(p.file.Workspace().Entries(p.project.Root), name) && !p.project.Ignored("/"+name)
}

func (p *pass) includeDirs() {
	entry, _ := p.project.Settings().Lookup("library", "include_dirs")
	w, at := p.file.Workspace(), 0
	for _, name := range project.SplitList(entry.Value) {
		at += strings.Index(entry.Value[at:], name)
		start := entry.ValueSpan.Start + at
		at += len(name)
		if names := w.Entries(p.project.Root); !slices.Contains(names, name) || !w.IsFolder(p.project.Path(name)) {
			meant, _, _ := strings.Cut(strings.TrimLeft(name, "/"), "/")
			if meant == name || !slices.Contains(names, meant) {
				meant = diag.NearMiss(name, names)
			}
			p.add(includeDirs, p.file.FindingOver(text.Span{Start: start, End: start + len(name)}),
				fmt.Sprintf("%q is not a top folder of the project, so it shares nothing%s", name, diag.DidYouMean(meant)))
		}
	}
}

// damagedLibraries returns a finding for each declared zip that cannot be used.
func damagedLibraries(p *project.Project) (findings []diag.Finding) {
	for _, l := range p.Libraries() {
		if l.Err != nil {
			f := &diag.Finding{Place: diag.Place{File: l.Zip.Name}, Related: p.SettingsFile().FindingOver(l.Span).AsRelated("declared here; refold fetch downloads it again")}
			findings = append(findings, describeAs(unreadable, f, fmt.Sprintf("cannot be used as a library: %v", l.Err)))
		}
	}
	return findings
}

// unfetched returns one finding for each project in which the files have references that could not be judged.
// A damaged zip is its own finding in the projects whose game.project is among those found.
func (c *Checker) unfetched(files, found []*project.File) (findings []diag.Finding) {
	totals := map[*project.Project]unjudged{}
	for _, f := range files {
		if own := c.result(f).unjudged; own.count > 0 {
			if earlier, known := totals[f.Project()]; known {
				own = unjudged{earlier.count + own.count, earlier.first}
			}
			totals[f.Project()] = own
		}
	}
	for p, total := range totals {
		isReported := slices.Contains(found, p.SettingsFile())
		absent := slices.DeleteFunc(slices.Clone(p.Libraries()), func(l project.Library) bool { return l.Mounted() || l.Err != nil && isReported })
		if len(absent) == 0 {
			continue
		}
		// Only the zip could tell which library has the folder, but most are named after theirs.
		top, _, _ := strings.Cut(strings.ToLower(total.first.Message[1:]), "/")
		likely := absent[max(0, slices.IndexFunc(absent, func(l project.Library) bool { return strings.Contains(strings.ToLower(l.Name()), top) }))]
		which := "this library is"
		if len(absent) > 1 {
			which = fmt.Sprintf("%d libraries are", len(absent))
		}
		f := p.SettingsFile().FindingOver(likely.Span)
		f.Related = total.first.AsRelated("the first is " + total.first.Message)
		findings = append(findings, describeAs(unfetchedLibrary, f, fmt.Sprintf("%s cannot be judged, as %s not fetched; run refold fetch", diag.Count(total.count, "reference"), which)))
	}
	return findings
}

// noteUnjudged says which of the paths that an edit wrote could not be judged. They never refuse it.
func (e *edit) noteUnjudged(f *project.File) {
	for _, u := range e.index.NewPaths(f) {
		if p := f.Project(); p != nil && !u.Implied && p.Resolve(u.Name).Status == project.Unjudged {
			e.index.Workspace.Notef("%s cannot be judged until refold fetch has got the libraries", u.Name)
			return
		}
	}
}

// settingsWithNewTop returns the game.project of each project whose top folders the edit has changed, where that can matter.
func (e *edit) settingsWithNewTop(changes []project.Change) (files []*project.File) {
	w := e.index.Workspace
	var places []string
	for _, move := range w.Moves() {
		places = append(places, move.From, move.To)
	}
	for _, change := range changes {
		if change.Created || change.Deleted {
			places = append(places, change.File.Path)
		}
	}
	before := w.Before()
	for _, place := range places {
		p := w.ProjectAt(place)
		if p == nil {
			continue
		}
		top, _, _ := strings.Cut(p.Resource(place)[1:], "/")
		if w.IsFolder(p.Path(top)) != before.IsFolder(p.Path(top)) && (len(p.Dependencies()) > 0 || p.Settings().Get("library", "include_dirs") != "") {
			files = append(files, p.SettingsFile())
		}
	}
	return files
}
