package move

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/gltf"
)

// A copier stages one cp.
type copier struct {
	call    *verb.Call
	index   *index.Index
	project *project.Project
	routes  []route
	sources []*project.File
	copies  map[*project.File]string // the project path of each source's copy
	folders []string                 // of the copies, those that are empty
}

// copyAll stages copies of what the user named, in which each path that led to a source leads to its copy.
func copyAll(call *verb.Call, from []string, to string) error {
	x := call.Index
	c := &copier{call: call, index: x, copies: map[*project.File]string{}}
	for _, given := range from {
		p, r, err := locate(x.Workspace, given, to, len(from) > 1)
		if err != nil {
			return err
		}
		c.project, c.routes = p, append(c.routes, r) // locate has seen that the destination is in it
	}
	for _, r := range c.routes {
		for _, page := range fontPages(x, c.project, r) {
			if !slices.Contains(c.routes, page) {
				c.routes = append(c.routes, page)
			}
		}
	}
	taken := map[string]string{}
	for _, r := range c.routes {
		if other, clash := taken[strings.ToLower(r.to)]; clash {
			return fmt.Errorf("%s and %s would both be copied to %s", other, r.from, r.to)
		} else if err := c.gather(r); err != nil {
			return err
		}
		taken[strings.ToLower(r.to)] = r.from
	}
	return c.stage()
}

// gather lists what is at the start of a route, which may be in a library.
func (c *copier) gather(r route) error {
	p, w := c.project, c.index.Workspace
	found := p.Resolve(r.from)
	isOwn := w.Exists(p.Path(r.from)) && found.Status != project.WrongCase
	if !isOwn && found.Status != project.Found && found.Status != project.Folder {
		return errors.New(p.Explain(r.from, found))
	}
	if err := r.checkDestination(p, true); err != nil {
		return err
	}
	add := func(f *project.File, resource string) error {
		to := r.to + resource[len(r.from):]
		if status := p.Resolve(to).Status; status == project.Found || status == project.Folder {
			return fmt.Errorf("a library already has %s", to)
		} else if c.copies[f] != "" {
			return fmt.Errorf("%s would be copied twice", f.Name)
		}
		c.sources, c.copies[f] = append(c.sources, f), to
		return nil
	}
	if !isOwn {
		for _, resource := range p.LibraryPaths() {
			if !project.Under(r.from, resource) || p.Resolve(resource).File == nil {
				continue
			} else if err := add(p.Resolve(resource).File, resource); err != nil {
				return err
			}
		}
		if found.File != nil && c.copies[found.File] == "" { // an unpacked built-in file
			return add(found.File, r.from)
		}
		return nil
	}
	return contents(p, r.from, func(resource string, isFolder bool) error {
		switch at := p.Path(resource); {
		case !isFolder:
			return add(w.At(at), resource)
		case w.IsLink(at):
			return fmt.Errorf("%s is a link to a folder; copy what it leads to", w.Display(at))
		case len(w.Entries(at)) == 0:
			c.folders = append(c.folders, r.to+resource[len(r.from):])
		}
		return nil
	})
}

func (c *copier) stage() error {
	w, made := c.index.Workspace, make([]*project.File, len(c.sources))
	for i, source := range c.sources {
		if err := c.index.Context().Err(); err != nil {
			return err
		}
		content, err := c.respelled(source)
		if err != nil {
			return err
		}
		made[i] = w.At(c.project.Path(c.copies[source]))
		if from, to := source.Type, made[i].Type; from != nil && to != nil && from.Message().Name != to.Message().Name {
			return fmt.Errorf("%s cannot be copied to %s, which is another type of file; keep the extension .%s", source.Name, made[i].Name, from.Extension)
		}
		made[i].Write(content)
		c.keepMode(source, made[i])
	}
	for _, folder := range c.folders {
		if err := w.MakeFolder(c.project.Path(folder)); err != nil {
			return err
		}
	}
	old := newOldPaths(c.routes)
	for _, f := range made {
		if err := c.repoint(f, old); err != nil {
			return err
		}
	}
	c.noteUnbundled()
	return nil
}

// keepMode gives a copy the permissions of its source, so that a tool still runs and a key stays private. Its owner can always edit it.
func (c *copier) keepMode(source, made *project.File) {
	if c.call.Modes == nil {
		c.call.Modes = map[*project.File]fs.FileMode{}
	}
	if mode, isCopy := c.call.Modes[source]; isCopy {
		c.call.Modes[made] = mode
	} else if info, err := os.Stat(source.Origin()); err == nil && !source.InLibrary() {
		c.call.Modes[made] = info.Mode().Perm() | 0o600
	}
}

// follow returns what a copy must name in the place of a path.
func (c *copier) follow(u index.Use) string {
	if source := u.Target(); c.copies[source] != "" && len(u.Name) >= len(source.Resource()) {
		return c.copies[source] + u.Name[len(source.Resource()):] // it may go on into a model
	}
	return u.Name
}

// respelled returns the contents for a file's copy. Outside the text format, they have their new paths.
func (c *copier) respelled(source *project.File) ([]byte, error) {
	content, err := source.Bytes()
	if err != nil || source.IsGoSource() {
		return content, err
	} else if source.Type != nil {
		return content[text.BOMLength(content):], nil // Defold refuses a byte-order mark.
	}
	var splices []text.Splice
	holder, respelled := c.copies[source], map[text.Span]bool{} // A built path is a use of each file that it can come from.
	for _, u := range c.index.PathsIn(source) {
		to := c.follow(u)
		stays := to == u.Name
		if u.Form == index.Relative {
			stays = relative(source.Resource(), u.Name) == relative(holder, to) || u.Target() == nil && !c.project.Resolve(u.Name).Usable()
		}
		if stays || u.Implied || respelled[u.Span] {
			continue
		}
		splice, err := paths.Spell(u, to, holder)
		if err != nil {
			return nil, refusal(u.Finding(), err.Error())
		}
		splices, respelled[u.Span] = append(splices, splice), true
	}
	if len(splices) == 0 {
		return content, nil
	} else if gltf.IsModel(source.Path) {
		return gltf.Apply(content, splices)
	}
	return text.Apply(content, splices)
}

// repoint gives a copy in the text format its new paths, and lists the text in any other that may mean a source.
func (c *copier) repoint(f *project.File, old oldPaths) error {
	switch {
	case f.IsLua():
		noteLuaStrings(c.index, f, old)
	case isData(f):
		noteData(f, old)
	case f.Type != nil && !f.IsGoSource():
		if _, err := f.Root(); err != nil {
			fault := verb.FindingOf(err)
			fault.Message += "; the file that this is a copy of must parse first"
			return &fault
		}
		for _, u := range c.index.PathsIn(f) {
			if to := c.follow(u); to != u.Name {
				u.Node.SetValue(to)
			}
		}
	}
	return nil
}

// noteUnbundled tells of the copies that the game will lack, although it has their sources to load.
func (c *copier) noteUnbundled() {
	bundles := bundlesOf(c.index, c.project)
	for _, source := range c.sources {
		if listed, isBundled := bundles.holding(source.Resource()); isBundled {
			if _, stays := bundles.holding(c.copies[source]); !stays {
				c.index.Workspace.Notef("%s lists %s, but nothing that holds the copies in %s", listed.Role, listed.Name, path.Dir(c.copies[source]))
			}
		}
	}
}

// bundles is the paths in game.project that put whole folders into the game.
type bundles []index.Use

func bundlesOf(x *index.Index, p *project.Project) bundles {
	return slices.DeleteFunc(x.PathsIn(p.SettingsFile()), func(u index.Use) bool {
		return u.Role != "project.custom_resources" && u.Role != "project.bundle_resources"
	})
}

func (b bundles) holding(resource string) (index.Use, bool) {
	for _, listed := range b {
		if project.Under(listed.Name, resource) {
			return listed, true
		}
	}
	return index.Use{}, false
}
