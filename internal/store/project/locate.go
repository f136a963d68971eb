package project

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"
)

// Expectation is what kind of path a caller expects of the user.
type Expectation bool

// The expectations.
const (
	AnyPath     Expectation = false
	ProjectPath Expectation = true
)

// IsProjectPath is the one rule for whether a user's path starts at the project's root or at the disk's.
//
// A path with a leading slash is followed from both roots, and means the one from which more of its names exist.
// A tie goes to the project, unless the path leads into the project from the disk's root as well. Where a project
// path is expected, the project takes every tie, and a mere first name on the disk, such as /lib, counts for nothing.
func (p *Project) IsProjectPath(given string, expected Expectation) bool {
	if p == nil || !strings.HasPrefix(given, "/") {
		return false
	}
	if !filepath.IsAbs(given) { // on Windows
		return true
	}
	w, clean := p.workspace, path.Clean(given)
	leadsIn := p.Resource(clean) != ""
	onDisk := w.namesFound("/", clean)
	if onDisk == 0 || onDisk == 1 && expected == ProjectPath && top(clean) != top(p.Root) {
		return true
	}
	inProject := w.namesFound(p.Root, clean)
	return inProject > onDisk || inProject == onDisk && (!leadsIn || expected == ProjectPath)
}

func top(clean string) string {
	name, _, _ := strings.Cut(clean[1:], "/")
	return "/" + name
}

// namesFound counts the leading names of a clean, slashed path that exist below a folder.
func (w *Workspace) namesFound(folder, clean string) (count int) {
	for name := range strings.SplitSeq(clean[1:], "/") {
		if folder = filepath.Join(folder, name); name == "" || !w.Exists(folder) {
			break
		}
		count++
	}
	return count
}

// Locate makes a user's path absolute, and gets its project ready. A project path such as /main/a.go is understood too.
func (w *Workspace) Locate(given string) (string, error) {
	var here *Project
	if strings.HasPrefix(given, "/") { // any other path is located without a look at the working folder's project
		here = w.ProjectAt(w.Dir)
	}
	return w.LocateFrom(here, given, AnyPath)
}

// LocateFrom is Locate with the project, or nil, that a project path starts in.
func (w *Workspace) LocateFrom(from *Project, given string, expected Expectation) (string, error) {
	if given == "" {
		return "", errors.New("a path is empty")
	}
	located := w.Abs(given)
	if from.IsProjectPath(given, expected) {
		located = from.Path(given)
	}
	if w.Confine != "" && !reallyWithin(w.Confine, located) {
		return "", fmt.Errorf("%s is outside the project", given)
	}
	if p := w.ProjectAt(located); p != nil {
		return located, p.err
	} else if w.IsFolder(located) {
		return located, nil
	}
	return located, w.enterLoose(filepath.Dir(located))
}

// ToResource converts what a user gave for a resource field of this file into a project path.
func (f *File) ToResource(given string) (string, error) {
	w, p := f.workspace, f.Project()
	if err := GitBashFault(given); err != nil {
		return "", err
	}
	if strings.HasPrefix(given, `\`) && !strings.HasPrefix(given, `\\`) { // two start a network path
		given = strings.ReplaceAll(given, `\`, "/")
	}
	if strings.HasPrefix(given, "/") {
		if resource := p.Resource(filepath.Clean(given)); resource != "" && !p.IsProjectPath(given, ProjectPath) {
			return resource, nil
		}
		return given, nil
	}
	if p == nil {
		return "", fmt.Errorf("%q must start with /: there is no %s above to find it from", given, SettingsName)
	}
	given = strings.ReplaceAll(given, `\`, "/")
	resource := p.Resource(w.Abs(given))
	if fromRoot := path.Join("/", given); !w.Exists(w.Abs(given)) && filepath.IsLocal(given) && (resource == "" || p.Resolve(fromRoot).Usable()) {
		return fromRoot, nil
	}
	if resource == "" {
		return "", fmt.Errorf("%s is outside the project at %s", given, w.Display(p.Root))
	}
	return resource, nil
}
