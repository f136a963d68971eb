package move

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/store/project"
)

// locate turns the user's two paths into a route. As with Unix's mv, a folder that exists takes the thing in.
func locate(w *project.Workspace, from, to string, intoFolder bool) (*project.Project, route, error) {
	p, source, err := locateSource(w, from)
	if err != nil {
		return nil, route{}, err
	}
	intoFolder = intoFolder || strings.HasSuffix(filepath.ToSlash(to), "/") && !w.IsFolder(source)
	// The destination is expected in the form that the source was given in.
	destination, err := w.LocateFrom(p, to, project.Expectation(w.ProjectAt(w.Dir).IsProjectPath(from, project.ProjectPath)))
	if err != nil {
		return nil, route{}, err
	}
	w.MindCase(filepath.Dir(destination))
	if destination != source && (intoFolder || w.IsFolder(destination)) {
		destination = filepath.Join(destination, filepath.Base(source))
	}
	switch other := w.ProjectAt(filepath.Dir(destination)); {
	case p.Resource(destination) == "":
		return nil, route{}, fmt.Errorf("%s is outside the project", w.Display(destination))
	case other != p && !project.Under(p.Resource(source), p.Resource(destination)):
		return nil, route{}, fmt.Errorf("%s is in another project, the one at %s", w.Display(destination), w.Display(other.Root))
	}
	return p, route{p.Resource(source), p.Resource(destination)}, nil
}

// locateSource returns the absolute path of something in a project, and that project.
func locateSource(w *project.Workspace, given string) (*project.Project, string, error) {
	source, err := w.LocateFrom(w.ProjectAt(w.Dir), given, project.ProjectPath)
	if err != nil {
		return nil, "", err
	}
	p := w.ProjectAt(filepath.Dir(source))
	if own := w.ProjectAt(source); p == nil && own != nil {
		return nil, "", fmt.Errorf("%s is the project itself; no path in it names that folder, so use the system's own command", w.Display(source))
	} else if p == nil {
		return nil, "", fmt.Errorf("%s is in no project: there is no %s above it", w.Display(source), project.SettingsName)
	}
	return p, source, nil
}

func top(resource string) string {
	name, _, _ := strings.Cut(strings.TrimPrefix(resource, "/"), "/")
	return "/" + name
}

// alreadyTaken finds the move that another program made: nothing is left at the start,
// and a reference that this broke would lead to a file again.
func (r route) alreadyTaken(x *index.Index, p *project.Project) (route, bool) {
	if status := p.Resolve(r.from).Status; status != project.Missing && status != project.Unjudged {
		return r, false
	}
	uses, _ := x.PathsUnder(p, r.from) // without them, the move is refused as that of a missing file
	ends := []string{r.to}
	if path.Base(r.to) == path.Base(r.from) && path.Dir(r.to) != "/" { // a renamed folder looks like one to move into
		ends = append(ends, path.Dir(r.to))
	}
	for _, to := range ends {
		for _, u := range uses {
			if rest, under := strings.CutPrefix(u.Name, r.from); under && slices.Contains([]project.Status{project.Found, project.InModel}, p.Resolve(to+rest).Status) {
				return route{r.from, to}, true
			}
		}
	}
	return r, false
}

// check refuses a route that cannot be taken.
func (r route) check(p *project.Project) error {
	if err := checkSource(p, r.from, "move"); err != nil {
		return err
	}
	if r.from == r.to {
		return fmt.Errorf("%s is already there", p.Workspace().Display(p.Path(r.from)))
	}
	if err := r.checkDestination(p, false); err != nil {
		return err
	}
	return r.checkLibraries(p)
}

// checkDestination refuses a place that nothing can go to. A copy also leaves its source in the way.
func (r route) checkDestination(p *project.Project, isCopy bool) error {
	w, name, goes := p.Workspace(), "mv", "move"
	if isCopy {
		name, goes = "cp", "be copied"
	}
	from, to := w.Display(p.Path(r.from)), w.Display(p.Path(r.to))
	switch {
	case w.Exists(p.Path(r.to)) && (r.from == r.to || !project.Under(r.from, r.to)):
		return fmt.Errorf("%s already exists, and %s never overwrites", to, name)
	case project.Under(r.from, r.to):
		return fmt.Errorf("%s cannot %s into itself", from, goes)
	case top(r.to) == "/builtins":
		return fmt.Errorf("/builtins belongs to Defold, so nothing can %s into it", goes)
	case isTooling(r.to), path.Base(r.to) == project.SettingsName:
		return fmt.Errorf("%s has a meaning of its own, so nothing can %s there", to, goes)
	case !utf8.ValidString(r.to) || strings.ContainsFunc(r.to, func(c rune) bool { return c == '\\' || unicode.IsControl(c) }):
		return fmt.Errorf("%q cannot be a project path, which is UTF-8 text with no backslash or control character", r.to)
	}
	for at := r.to; at != "/"; at = path.Dir(at) {
		switch found := p.Resolve(at); {
		case found.Status == project.WrongCase && (isCopy || at != r.to || found.Actual != r.from):
			return fmt.Errorf("%s and %s differ only in letter case, so they would be one on Windows and macOS", at, found.Actual)
		case w.Exists(p.Path(at)) && !w.IsFolder(p.Path(at)):
			return fmt.Errorf("%s is a file, not a folder", w.Display(p.Path(at)))
		}
	}
	return nil
}

// checkSource refuses what is not the project's to take from its place. Goes is what it then cannot do.
func checkSource(p *project.Project, from, goes string) error {
	w := p.Workspace()
	found, name := p.Resolve(from), w.Display(p.Path(from))
	switch exists := w.Exists(p.Path(from)); {
	case from == "/"+project.SettingsName:
		return fmt.Errorf("%s marks the project's root, so it cannot %s", name, goes)
	case isTooling(from):
		return fmt.Errorf("%s works only where it is, so it cannot %s", name, goes)
	case exists && found.Status != project.WrongCase:
		return nil
	case top(from) == "/builtins":
		return fmt.Errorf("%s is built into Defold, so it cannot %s", from, goes)
	case found.Status == project.Found, found.Status == project.Folder:
		return fmt.Errorf("%s belongs to a library, so it cannot %s", from, goes)
	}
	return errors.New(p.Explain(from, found))
}

// checkLibraries refuses to put a file where a library has one.
func (r route) checkLibraries(p *project.Project) error {
	files, err := p.Workspace().FilesUnder(p.Path(r.from))
	for _, f := range files {
		to := r.to + p.Resource(f.Path)[len(r.from):]
		if status := p.Resolve(to).Status; status == project.Found || status == project.Folder {
			return fmt.Errorf("a library already has %s", to)
		}
	}
	return err
}

// isTooling reports whether Git or Defold looks for something at this very path.
func isTooling(resource string) bool {
	switch strings.ToLower(top(resource)) {
	case "/.git", "/.internal", "/" + project.IgnoreName, "/" + unloadName:
		return true
	}
	return false
}
