package project

import (
	"errors"
	"io/fs"
	"strings"
)

// Files returns the project's own files, by path. Ignored ones, and projects inside it, are left out.
func (p *Project) Files() ([]*File, error) {
	return p.workspace.walk(p.Root, false)
}

// FilesUnder returns the files at or below an absolute path, in every project there, by path.
func (w *Workspace) FilesUnder(path string) ([]*File, error) {
	if !w.IsFolder(path) {
		f := w.At(path)
		if !f.Exists() {
			_, err := f.Bytes()
			return nil, err
		}
		return []*File{f}, nil
	}
	return w.walk(path, true)
}

// isBookkeeping is true of the dot-names that tools keep for themselves: Git's and refold's own,
// the ._ companions that macOS writes, and files such as .gitignore and .project, whose names are no extensions.
func isBookkeeping(name string, isFolder bool) bool {
	return name == ".git" || strings.HasPrefix(name, ".refold") || !isFolder && (strings.HasPrefix(name, "._") || strings.Count(name, ".") == 1)
}

func (w *Workspace) walk(start string, intoProjects bool) ([]*File, error) {
	var files []*File
	var failed error
	followed := map[string]bool{}
	var visit func(folder string, p *Project)
	visit = func(folder string, p *Project) {
		l := w.list(folder)
		if pathError, ok := errors.AsType[*fs.PathError](l.Err); ok && failed == nil && !errors.Is(l.Err, fs.ErrNotExist) {
			failed = w.At(folder).Errorf("cannot be read: %v", pathError.Err)
		}
		if entry, has := l.Get(SettingsName); has && !entry.IsFolder && folder != start {
			// A project in a hidden folder is a tool's copy, such as another work tree.
			if relative, _ := Within(start, folder); !intoProjects || strings.Contains("/"+relative, "/.") {
				return
			}
			if p = w.ProjectAt(folder); p.err != nil && failed == nil {
				failed = p.err
			}
		}
		if p == nil && failed == nil {
			failed = w.enterLoose(folder)
		}
		if failed == nil { // the version that it gives decides what .defignore means
			failed = p.Config().Err
		}
		// A folder that the user named is walked even if it is ignored.
		judge := p != nil && !p.Ignored(p.Resource(folder))
		for _, name := range l.Names() {
			entry, _ := l.Get(name)
			path := below(folder, "/"+name)
			switch {
			case name[0] == '.' && (!judge || isBookkeeping(name, entry.IsFolder)), judge && p.Ignored(p.Resource(path)):
			case !entry.IsFolder:
				files = append(files, w.At(path))
			case !entry.IsLink:
				visit(path, p)
			default:
				// A link back into what is being walked would give its files twice, or for ever.
				target := realPath(w.moved.Origin(path), 0)
				if _, above := Within(target, realPath(start, 0)); !above && !followed[target] && !reallyWithin(start, target) {
					followed[target] = true
					visit(path, p)
				}
			}
		}
	}
	visit(start, w.ProjectAt(start))
	return files, failed
}
