package lsp

import (
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// A game is one project, or one open file that is in none.
type game struct {
	*check.Live
	top   string
	shown map[string][]diag.Finding // what the editor was last sent, by path

	isShown   bool // the editor has the findings of the settled check
	isDamaged bool // a panic may have left the check half done
	panics    int  // while checking, since the last change
}

// games returns every project, ready for use.
func (s *server) games() (all []*game) {
	for _, top := range slices.Sorted(maps.Keys(s.projects)) {
		all = append(all, s.ready(s.projects[top]))
	}
	return all
}

func (s *server) ready(g *game) *game {
	if g.isDamaged {
		g.isDamaged = false
		g.Restart(s.snapshot)
	}
	return g
}

// projectOf returns the nearest project that is being served at or above a path, or nil.
func (s *server) projectOf(path string) *game {
	for ; s.projects[path] == nil; path = filepath.Dir(path) {
		if filepath.Dir(path) == path {
			return nil
		}
	}
	return s.ready(s.projects[path])
}

// rootOf returns the root of the project that a path is in, or "".
func (s *server) rootOf(path string) string {
	if p := project.View(s.snapshot, path).ProjectAt(path); p != nil {
		return p.Root
	}
	return ""
}

func (s *server) addFolders(folders []protocol.WorkspaceFolder) {
	for _, folder := range folders {
		if path := pathOf(folder.URI); path != "" {
			s.folders = append(s.folders, path)
		}
	}
}

func (s *server) didChangeFolders(params *protocol.DidChangeWorkspaceFoldersParams) error {
	for _, removed := range params.Event.Removed {
		s.folders = slices.DeleteFunc(s.folders, func(folder string) bool { return folder == pathOf(removed.URI) })
	}
	s.addFolders(params.Event.Added)
	s.findProjects()
	return nil
}

// deepestProject is how far below a folder of the workspace projects are looked for. A deeper one is found when a file of it is opened.
const deepestProject = 4

// findProjects serves the projects around and below the workspace's folders, and those of the open files.
func (s *server) findProjects() {
	wanted := map[string]bool{}
	var search func(folder string, depth int)
	search = func(folder string, depth int) {
		listing := s.snapshot.List(folder)
		if entry, has := listing.Get(project.SettingsName); has && !entry.IsFolder {
			wanted[folder] = true
		}
		for _, name := range listing.Names() {
			if entry, _ := listing.Get(name); entry.IsFolder && !entry.IsLink && depth < deepestProject && name[0] != '.' && name != "build" && name != "node_modules" {
				search(filepath.Join(folder, name), depth+1)
			}
		}
	}
	for _, folder := range s.folders {
		wanted[s.rootOf(folder)] = true
		search(folder, 0)
	}
	for path := range s.documents {
		root := s.rootOf(path)
		// Outside a project, Lua and .go files are most likely not Defold's.
		if kind := schema.TypeOf(path); root == "" && kind != nil && kind.Extension != "go" && !kind.FreeForm {
			root = path
		}
		wanted[root] = true
	}
	delete(wanted, "")
	for top, g := range s.projects {
		if !wanted[top] {
			s.drop(g)
		}
	}
	for top := range wanted {
		if s.projects[top] == nil {
			s.serve(top)
		}
	}
}

func (s *server) serve(top string) {
	// On Windows a watched folder keeps those above it from being renamed, so there the editor's watcher is used if it has one.
	if s.documents[top] == nil && (runtime.GOOS != "windows" || !s.client.watches) {
		if err := s.watcher.watch(top); err != nil {
			s.warn("changes on disk may go unnoticed in " + top + ": " + err.Error())
		}
	}
	s.snapshot = s.snapshot.WithChanged(top) // what was read before it was watched may be out of date
	s.projects[top] = &game{Live: check.NewLive(s.snapshot, top), top: top, shown: map[string][]diag.Finding{}}
}

func (s *server) drop(g *game) {
	for path := range g.shown {
		s.publish(g, path, nil)
	}
	delete(s.projects, g.top)
}

func (s *server) didChangeWatchedFiles(params *protocol.DidChangeWatchedFilesParams) error {
	var paths []string
	for _, change := range params.Changes {
		// What changes in a folder is reported by itself.
		if isFolder, _ := s.snapshot.Kind(pathOf(change.URI)); !isFolder || change.Type != protocol.FileChangeTypeChanged {
			paths = append(paths, pathOf(change.URI))
		}
	}
	s.changedOnDisk(paths...)
	return nil
}

func (s *server) didRenameFiles(params *protocol.RenameFilesParams) error {
	var paths []string
	for _, f := range params.Files {
		paths = append(paths, pathOf(f.OldURI), pathOf(f.NewURI))
	}
	s.changedOnDisk(paths...)
	return nil
}

func (s *server) takeDiskChanges() error {
	paths, err := s.watcher.take()
	s.changedOnDisk(paths...)
	return err
}

func (s *server) changedOnDisk(paths ...string) {
	paths = slices.DeleteFunc(paths, func(path string) bool {
		g := s.projectOf(path)
		return path == "" || g != nil && isOutput(g.top, filepath.Dir(path))
	})
	if len(paths) == 0 {
		return
	}
	s.snapshot = s.snapshot.WithChanged(paths...)
	s.changed(paths...)
	// What has no extension may be a folder with a project in it.
	if slices.ContainsFunc(paths, func(path string) bool {
		return s.projects[path] != nil || filepath.Base(path) == project.SettingsName || !strings.Contains(filepath.Base(path), ".")
	}) {
		s.findProjects()
	}
}

// changed tells the projects that the snapshot differs at some paths, and puts the open files first in line.
func (s *server) changed(paths ...string) {
	for _, g := range s.games() {
		own := slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
			_, isBelow := project.Within(g.top, path)
			_, isAbove := project.Within(path, g.top)
			return !isBelow && !isAbove
		})
		if g.Update(s.snapshot, own...); len(own) > 0 {
			g.isShown, g.panics = false, 0
			// While keys keep coming, checking a large project's other files would be wasted.
			s.resume = time.Now().Add(min(time.Duration(g.Size())*10*time.Microsecond, 200*time.Millisecond))
		}
	}
	s.due = s.due[:0]
	for _, d := range s.documents {
		if s.due = append(s.due, d); d.isOwed {
			s.due[0], s.due[len(s.due)-1] = d, s.due[0]
		}
	}
}
