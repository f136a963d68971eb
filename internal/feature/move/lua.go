package move

import (
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/store/project"
)

// luaPaths has the paths in Lua that moves have changed, and that are still to be written. Writing
// each at once would parse a script that requires a thousand modules a thousand times.
type luaPaths struct {
	bySpelling map[string]*luaPath   // by what the files still say
	under      map[string][]*luaPath // by where each leads now, and by the folders above that
	files      []*project.File
}

// A luaPath is all the uses of one path in Lua.
type luaPath struct {
	uses []index.Use
	now  string
}

// planLua returns the paths in Lua that the move changes.
func (m *mover) planLua() (changed []*luaPath, err error) {
	uses, err := m.users()
	fresh, held := map[string]*luaPath{}, &m.batch.lua
	for _, u := range uses {
		if !u.File.IsLua() || held.bySpelling[u.Name] != nil || !m.changes(u) {
			continue
		}
		if fresh[u.Name] == nil {
			fresh[u.Name] = &luaPath{now: u.Name}
			changed = append(changed, fresh[u.Name])
		}
		fresh[u.Name].uses = append(fresh[u.Name].uses, u)
	}
	seen := map[*luaPath]bool{}
	for _, r := range m.routes {
		for _, p := range held.under[strings.ToLower(r.from)] {
			if !seen[p] && m.follow(p.now) != p.now {
				changed, seen[p] = append(changed, p), true
			}
		}
	}
	for _, p := range changed {
		for _, u := range p.uses {
			if fault := paths.FormFault(u.Form, m.follow(p.now)); fault != nil && m.project.Resolve(p.now).Usable() && !u.File.IsIgnored() {
				return nil, refusal(u.Finding(), fault.Error())
			}
		}
	}
	return changed, err
}

// hold records where a path leads from now on.
func (l *luaPaths) hold(p *luaPath, to string) {
	if l.bySpelling == nil {
		l.bySpelling, l.under = map[string]*luaPath{}, map[string][]*luaPath{}
	}
	if spelled := p.uses[0].Name; l.bySpelling[spelled] == nil {
		l.bySpelling[spelled] = p
		for _, u := range p.uses {
			l.files = append(l.files, u.File)
		}
	}
	p.now = to
	for folder := range project.Upwards(strings.ToLower(to)) {
		l.under[folder] = append(l.under[folder], p)
	}
}

// write stages the new paths. It finds their places afresh, as a renamed image may have changed the files meanwhile.
func (l *luaPaths) write(x *index.Index) error {
	held, written := *l, map[*project.File]bool{}
	*l = luaPaths{}
	var plans []plan
	for _, f := range held.files {
		if written[f] {
			continue
		}
		written[f] = true
		p, respelled := plan{file: f}, map[text.Span]bool{}
		for _, u := range x.PathsIn(f) {
			// A built path is a use of each file that it can come from.
			if moved := held.bySpelling[u.Name]; moved != nil && moved.now != u.Name && !respelled[u.Span] {
				if splice, err := paths.Spell(u, moved.now, f.Resource()); err == nil { // planLua refuses the failures that matter
					p.splices, respelled[u.Span] = append(p.splices, splice), true
				}
			}
		}
		plans = append(plans, p)
	}
	return stageAll(plans)
}
