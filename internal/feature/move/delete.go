package move

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/gltf"
	"github.com/refold/refold/internal/syntax/ini"
)

// A deletion is one path that was removed, with all that it held.
type deletion struct {
	root, resource string
	held           map[string]bool // in lower case, as a slip in case is a use too
	aliases        []project.Link  // the other paths under which links showed it, or a part of it
	forced         bool
}

// deletions has what a transaction has removed and not yet judged. That waits for the end, as a later edit may take a use away.
type deletions struct {
	call   *verb.Call
	list   []deletion
	links  map[string][]project.Link // by a project's root
	paused bool
}

func deleteAll(c *verb.Call, given []string, force bool) error {
	var chosen []deletion
	named := map[string]bool{}
	for _, name := range given {
		p, source, err := locateSource(c.Workspace, name)
		if err == nil {
			err = c.Claim(p)
		}
		if err == nil {
			err = checkSource(p, p.Resource(source), "be deleted")
		}
		if err != nil {
			return err
		}
		if !named[source] {
			chosen, named[source] = append(chosen, deletion{root: p.Root, resource: p.Resource(source), forced: force}), true
		}
	}
	all := project.Later[deletions](c.Workspace)
	all.call = c
	for _, d := range chosen {
		p, isInner := c.ProjectAt(d.root), false
		for above := range project.Upwards(path.Dir(d.resource)) {
			if isInner = isInner || named[p.Path(above)]; above != "/" && c.IsLink(p.Path(above)) {
				return fmt.Errorf("%s lies behind the link %s; name it by its real path", c.Display(p.Path(d.resource)), c.Display(p.Path(above)))
			}
		}
		if isInner {
			continue
		} else if err := all.remove(p, d); err != nil {
			return err
		}
	}
	return nil
}

func (all *deletions) remove(p *project.Project, d deletion) error {
	w := p.Workspace()
	if err := all.call.Context.Err(); err != nil {
		return err
	}
	if all.links == nil {
		all.links = map[string][]project.Link{}
	}
	if _, listed := all.links[p.Root]; !listed {
		all.links[p.Root] = p.Links()
	}
	d.held = map[string]bool{}
	err := contents(p, d.resource, func(resource string, isFolder bool) error {
		if d.held[strings.ToLower(resource)] = true; !isFolder {
			w.At(p.Path(resource)) // so that the judge learns of it
		} else if w.IsLink(p.Path(resource)) {
			behind, _ := w.FilesUnder(p.Path(resource)) // what cannot be listed was of no use
			for _, f := range behind {
				d.held[strings.ToLower(p.Resource(f.Path))] = true
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, link := range all.links[p.Root] {
		if link.To != "" && (project.Under(d.resource, link.To) || project.Under(link.To, d.resource)) {
			d.aliases = append(d.aliases, link)
		}
	}
	removed, err := w.Remove(p.Path(d.resource))
	all.list, all.call.Removed = append(all.list, d), append(all.call.Removed, removed...)
	return err
}

// Finish implements project.Finisher. It refuses the deletions that leave a use behind, unless they were forced.
func (all *deletions) Finish() error {
	if all.paused || len(all.list) == 0 {
		return nil
	}
	byRoot := map[string][]deletion{}
	for _, d := range all.list {
		byRoot[d.root] = append(byRoot[d.root], d)
	}
	var found remains
	for _, root := range slices.Sorted(maps.Keys(byRoot)) {
		found.index, found.project = all.call.Index, all.call.ProjectAt(root)
		if err := found.search(byRoot[root]); err != nil {
			return err
		}
	}
	if diag.Sort(found.stops); len(found.stops) > 0 {
		return &index.Refusal{Findings: found.stops, Advice: "nothing was deleted; remove these uses first, delete their files too, or give --force"}
	}
	all.call.Leftovers, all.list, all.links = append(all.call.Leftovers, found.forced...), nil, nil
	return nil
}

// remains is the uses that deleted files still have.
type remains struct {
	index         *index.Index
	project       *project.Project
	stops, forced []diag.Finding
	listed        map[diag.Place]bool
}

func (r *remains) add(d deletion, at *diag.Finding, format string, args ...any) {
	if r.listed == nil {
		r.listed = map[diag.Place]bool{}
	} else if r.listed[at.Place] {
		return
	}
	r.listed[at.Place] = true
	if at.Message, at.Severity = fmt.Sprintf(format, args...), diag.Error; d.forced {
		at.Severity = diag.Warning
		r.forced = append(r.forced, *at)
	} else {
		r.stops = append(r.stops, *at)
	}
}

func (r *remains) search(list []deletion) error {
	bundles, byPath := bundlesOf(r.index, r.project), map[string]deletion{}
	routes := make([]route, len(list))
	for i, d := range list {
		routes[i] = route{from: d.resource}
		for resource := range d.held {
			byPath[resource] = d
		}
		if err := r.references(d); err != nil {
			return err
		}
		if listed, isBundled := bundles.holding(d.resource); isBundled && r.isGone(d.resource) {
			r.add(d, listed.Finding(), "this bundles %s, which is to be deleted", d.resource)
		}
	}
	r.ownKeys(byPath)
	if err := r.inSources(byPath); err != nil {
		return err
	}
	return r.mentions(newOldPaths(routes), byPath)
}

// isGone is false of a path that a later edit has filled again, or that a library also has.
func (r *remains) isGone(resource string) bool {
	found := r.project.Resolve(resource)
	return !found.Usable() && found.Status != project.Folder
}

func (r *remains) references(d deletion) error {
	for _, link := range append(d.aliases, project.Link{From: d.resource, To: d.resource}) {
		if link.From != link.To && project.Under(d.resource, link.To) && r.isGone(link.To) && r.index.Workspace.Exists(r.project.Path(link.From)) {
			r.add(d, &diag.Finding{Place: diag.Place{File: r.index.Workspace.Display(r.project.Path(link.From))}}, "this link leads to %s, which is to be deleted", link.To)
			continue
		}
		uses, err := r.index.PathsUnder(r.project, link.From+strings.TrimPrefix(d.resource, strings.TrimSuffix(link.To, "/")))
		if err != nil {
			return err
		}
		for _, u := range uses {
			file := path.Join(link.To, strings.TrimPrefix(u.Name, link.From))
			if model, _ := gltf.Split(file); !d.held[strings.ToLower(file)] {
				file = model
			}
			if !d.held[strings.ToLower(file)] || !r.isGone(file) || u.File.IsIgnored() {
				continue
			} else if u.Implied {
				r.add(d, &diag.Finding{Place: diag.Place{File: u.File.Name}, Target: u.Role}, "its default uses %s, which is to be deleted", u.Name)
			} else {
				r.add(d, u.Finding(), "this uses %s, which is to be deleted", u.Name)
			}
		}
	}
	return nil
}

// ownKeys finds the keys of game.project whose type is not known, and the folders that it shares.
func (r *remains) ownKeys(byPath map[string]deletion) {
	f := r.project.SettingsFile()
	content, _ := f.Bytes() // mentions tells of a file that cannot be read
	for _, entry := range ini.Parse(content).Entries() {
		named := append([]string{entry.Value}, paths.Sources(entry.Value)...)
		if entry.Section == "library" && entry.Key == "include_dirs" {
			named = nil
			for _, folder := range project.SplitList(entry.Value) {
				named = append(named, path.Join("/", folder))
			}
		}
		for _, resource := range named {
			if d, deleted := byPath[strings.ToLower(resource)]; deleted && r.isGone(resource) {
				at := f.FindingAt(entry.ValueSpan.Start)
				at.Target = entry.Section + "." + entry.Key
				r.add(d, at, "this uses %s, which is to be deleted", resource)
			}
		}
	}
}

// mentions lists the text that may mean what is deleted, but is no reference. In a file that does not parse, that counts as a use.
func (r *remains) mentions(old oldPaths, byPath map[string]deletion) error {
	files, err := r.project.Files()
	if err != nil {
		return err
	}
	w := r.index.Workspace
	for _, f := range files {
		if err := r.index.Context().Err(); err != nil {
			return err
		}
		switch fault := paths.ReadFault(f); {
		case fault != nil && !isReadable(f):
			w.Notef("%v; it may use what is deleted", fault)
		case fault != nil && f.Type != nil:
			content, _ := f.Bytes()
			for _, resource := range old.in(roughlyDecoded(content)) {
				at := verb.FindingOf(fault)
				r.add(byPath[strings.ToLower(resource)], &at, "%s; the file mentions %s, and may use it", at.Message, resource)
			}
		case f.IsLua():
			for _, s := range doubtfulStrings(r.index, f, old) {
				if at := f.FindingAt(s.Span.Start).Place; !r.listed[at] && !r.project.Resolve(s.Value).Usable() {
					w.Notef("%s: the Lua string %q may mean what is deleted", at, s.Value)
				}
			}
		case isData(f):
			content, _ := f.Bytes() // one that cannot be read mentions nothing
			for offset, resource := range old.in(string(content)) {
				w.Notef("%s: this mentions %s, which is deleted", f.FindingAt(offset).Place, resource)
			}
			f.Release()
		}
	}
	return nil
}
