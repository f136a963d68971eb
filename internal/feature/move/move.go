// Package move moves a file or folder within a project, and rewrites whatever names it.
package move

import (
	"context"
	"path"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// A route is where one file or folder goes, by project paths.
type route struct{ from, to string }

// A mover stages one move. Its project is the one from before the move.
type mover struct {
	index     *index.Index
	workspace *project.Workspace
	project   *project.Project
	routes    []route // the one that was asked for, then what must come along
	made      bool    // another program has moved the files, so only references change
}

// Move stages the move of what the user called from to what they called to, with every edit that it needs.
// With intoFolder, to is a folder even if it does not exist yet. Claim is called before the project is searched.
func Move(x *index.Index, from, to string, intoFolder bool, claim func(*project.Project) error) error {
	ctx, w := x.Context(), x.Workspace
	// Earlier edits of a batch get their real lines, and let go of their nodes.
	if _, err := w.Changes(); err != nil {
		return err
	}
	p, asked, err := locate(w, from, to, intoFolder)
	if err != nil {
		return err
	}
	if err := claim(p); err != nil {
		return err
	}
	m := &mover{index: x, workspace: w, project: p}
	if err := m.chooseRoutes(ctx, asked); err != nil {
		return err
	}
	files, err := p.Files()
	if err != nil {
		return err
	}
	plans, err := m.plan(ctx, files)
	if err != nil {
		return err
	}
	renames, err := m.renamedImages(plans)
	if err != nil {
		return err
	}
	m.noteFoldersLeft()
	ignored := ignoredUnder(p, m.routes[0].from)
	if err := m.stage(plans); err != nil {
		return err
	}
	m.noteUncovered(ignored)
	if err := m.followImages(renames); err != nil {
		return err
	}
	return m.noteMentions(ctx, files)
}

func (m *mover) chooseRoutes(ctx context.Context, asked route) error {
	if taken, ok := asked.alreadyTaken(ctx, m.project); ok {
		m.workspace.Notef("%s is already at %s, so only its references change", taken.from, taken.to)
		m.routes, m.made = []route{taken}, true
		return nil
	}
	m.routes = append([]route{asked}, fontPages(m.project, asked)...)
	for _, r := range m.routes {
		if err := r.check(m.project); err != nil {
			return err
		}
	}
	return nil
}

func (m *mover) stage(plans []plan) error {
	for _, plan := range plans {
		if err := plan.stage(); err != nil {
			return err
		}
	}
	if m.made {
		return nil
	}
	for _, r := range m.routes {
		if err := m.workspace.Move(m.project.Path(r.from), m.project.Path(r.to)); err != nil {
			return err
		}
	}
	return nil
}

// fontPages returns the routes of a bitmap font's images, which Defold looks for only beside it.
func fontPages(p *project.Project, font route) (pages []route) {
	f := p.Resolve(font.from).File
	if f == nil || schema.Extension(font.from) != "fnt" || path.Dir(font.from) == path.Dir(font.to) {
		return nil
	}
	seen := map[string]bool{}
	for _, r := range paths.Of(f) {
		if p.Resolve(r.Name).Status == project.Found && !seen[r.Name] {
			pages, seen[r.Name] = append(pages, route{r.Name, path.Join(path.Dir(font.to), path.Base(r.Name))}), true
		}
	}
	return pages
}

// carry returns where the move puts a project path, whether or not anything is there.
func (m *mover) carry(resource string) string {
	for _, r := range m.routes {
		if project.Under(r.from, resource) {
			return r.to + resource[len(r.from):]
		}
	}
	return resource
}

// follow returns what a reference to the resource must name afterwards. It follows a slip in
// letter case, and leaves alone what a library or Defold has in a folder of the same name.
func (m *mover) follow(resource string) string {
	for _, r := range m.routes {
		if len(resource) < len(r.from) || !strings.EqualFold(resource[:len(r.from)], r.from) {
			continue
		}
		switch found := m.project.Resolve(resource); {
		case found.Status == project.Builtin, found.File != nil && found.File.InLibrary():
		case project.Under(r.from, resource), found.Status == project.WrongCase && project.Under(r.from, found.Actual):
			return r.to + resource[len(r.from):]
		}
	}
	return resource
}

// carrySpelled is carry for a path that may lack its leading "/", which it then still does.
func (m *mover) carrySpelled(spelled string) string {
	if strings.HasPrefix(spelled, "/") {
		return m.carry(spelled)
	}
	return m.carry("/" + spelled)[1:]
}
