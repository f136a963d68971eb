// Package move moves a file or folder within a project, and rewrites whatever names it.
package move

import (
	"path"
	"slices"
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
	batch     *batch
	workspace *project.Workspace
	project   *project.Project
	routes    []route // the one that was asked for, then what must come along
	made      bool    // another program has moved the files, so only references change
}

// move stages the move of one of the files that the user named, with every edit that it needs.
// Claim is called before the project is searched.
func (o *moveFiles) move(x *index.Index, from string, claim func(*project.Project) error) error {
	p, asked, err := locate(x.Workspace, from, o.to, len(o.from) > 1)
	if err != nil {
		return err
	}
	if err := claim(p); err != nil {
		return err
	}
	m := &mover{index: x, workspace: x.Workspace, project: p}
	if m.batch, err = batchOf(x, p); err != nil {
		return err
	}
	if err := m.chooseRoutes(asked); err != nil {
		return err
	}
	if err := x.IncludeIgnored(p); err != nil {
		return err
	}
	ignored := ignoredUnder(p, m.routes[0].from)
	plans, err := m.plan(ignored)
	if err != nil {
		return err
	}
	renames, err := m.renamedImages(plans)
	if err != nil {
		return err
	}
	var inLua []*luaPath
	if !o.leaveLua {
		if inLua, err = m.planLua(); err != nil {
			return err
		}
	}
	m.noteFoldersLeft()
	if err := m.stage(plans, inLua); err != nil {
		return err
	}
	m.noteUncovered(ignored)
	return m.followImages(renames)
}

func (m *mover) chooseRoutes(asked route) error {
	if taken, ok := asked.alreadyTaken(m.index, m.project); ok {
		m.workspace.Notef("%s is already at %s, so only its references change", taken.from, taken.to)
		m.routes, m.made = []route{taken}, true
		return nil
	}
	m.routes = append([]route{asked}, fontPages(m.index, m.project, asked)...)
	for _, r := range m.routes {
		if err := r.check(m.project); err != nil {
			return err
		}
	}
	return nil
}

func (m *mover) stage(plans []plan, inLua []*luaPath) error {
	for _, p := range inLua {
		m.batch.lua.hold(p, m.follow(p.now))
	}
	m.batch.routes = append(m.batch.routes, m.routes...)
	if err := stageAll(plans); err != nil || m.made {
		return err
	}
	for _, r := range m.routes {
		if err := m.workspace.Move(m.project.Path(r.from), m.project.Path(r.to)); err != nil {
			return err
		}
	}
	return nil
}

// users returns the uses of all that moves.
func (m *mover) users() (uses []index.Use, err error) {
	for _, r := range m.routes {
		under, err := m.index.PathsUnder(m.project, r.from)
		if err != nil {
			return nil, err
		}
		uses = append(uses, under...)
	}
	return index.Changeable(slices.DeleteFunc(uses, func(u index.Use) bool { return u.File.InLibrary() && (m.made || !m.changes(u)) }), "moved")
}

// changes reports whether a use outside the text format must name another path.
// Text that may be no path, and that of an ignored file, follows only a file that is really there.
func (m *mover) changes(u index.Use) bool {
	to := m.follow(u.Name)
	switch {
	case to == u.Name, u.Role == paths.BareString && !m.isCustomResource(u.Name):
		return false
	case u.Certainty != index.Possible && !u.File.IsIgnored():
		return true
	case m.made:
		return m.project.Resolve(to).Usable()
	}
	status := m.project.Resolve(u.Name).Status
	return u.Target() != nil || status == project.Ignored || status == project.Folder && u.Form == index.Setting
}

// fontPages returns the routes of a bitmap font's images, which Defold looks for only beside it.
func fontPages(x *index.Index, p *project.Project, font route) (pages []route) {
	f := p.Resolve(font.from).File
	if f == nil || schema.Extension(font.from) != "fnt" || path.Dir(font.from) == path.Dir(font.to) {
		return nil
	}
	seen := map[string]bool{}
	for _, r := range x.PathsIn(f) {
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
