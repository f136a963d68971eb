package move

import (
	"os"

	"github.com/refold/refold/internal/store/project"
)

// ignoredUnder returns the outermost paths at or below a project path that are no part of the game.
func ignoredUnder(p *project.Project, resource string) (ignored []string) {
	if p.Ignored(resource) {
		return []string{resource}
	}
	if _, err := os.Readlink(p.Path(resource)); err != nil && p.Workspace().IsFolder(p.Path(resource)) { // a link could lead in a circle
		for _, name := range p.Workspace().Entries(p.Path(resource)) {
			ignored = append(ignored, ignoredUnder(p, resource+"/"+name)...)
		}
	}
	return ignored
}

// noteUncovered tells what the staged move has taken out from under a pattern of .defignore.
func (m *mover) noteUncovered(wasIgnored []string) {
	now := m.workspace.ProjectAt(m.project.Root)
	for _, resource := range wasIgnored {
		if to := m.carry(resource); !now.Ignored(to) {
			m.workspace.Notef("%s was left out of the game, but nothing in %s covers %s", resource, project.IgnoreName, to)
		}
	}
}
