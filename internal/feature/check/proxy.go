package check

import (
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

var (
	proxyName = fault("proxy-name", "A proxy loads a collection that has the same name as the bootstrap collection.",
		"A collection's name is its socket in URLs, so loading it fails at run time. Set another name in the proxied collection.")
	sharedName = doubt("shared-name", "Collections that proxies load have one name.",
		"A collection's name is its socket in URLs, so one of them fails to load until the other is unloaded. Give each its own name, unless they never overlap.")
)

// proxied returns the collections that the proxies in these files load, each once.
func (c *Checker) proxied(files []*project.File) (collections []*project.File) {
	seen := map[*project.File]bool{}
	for _, f := range files {
		for _, u := range c.links(f).uses {
			if u.proxy && !seen[u.file] {
				collections, seen[u.file] = append(collections, u.file), true
			}
		}
	}
	return collections
}

// sharedNames gives one finding for each name, however many levels of a game have it.
func (c *Checker) sharedNames(p *project.Project, reached []*project.File, findings map[*project.File][]diag.Finding) {
	byName := map[string][]document.Node{}
	owners := map[document.Node]*project.File{}
	for _, f := range c.proxied(reached) {
		if root, err := f.Root(); err == nil && root.Is("Collection") && root.Has("name") {
			byName[root.String("name")], owners[root] = append(byName[root.String("name")], root), f
		}
	}
	_, bootstrap := p.Peek(bootstrapPath(p))
	delete(byName, bootstrap.String("name")) // each of these is an error at its proxy
	for name, roots := range byName {
		if len(roots) < 2 {
			continue
		}
		// A library's finding would not be shown.
		own := max(0, slices.IndexFunc(roots, func(root document.Node) bool { return !owners[root].InLibrary() }))
		f := describeAs(sharedName, roots[own].Get("name").Finding(), fmt.Sprintf("%d collections that proxies load are named %q, so only one of them can be loaded at a time", len(roots), name))
		f.Related = related(roots[(own+1)%len(roots)].Get("name"), "another is named here")
		findings[owners[roots[own]]] = append(findings[owners[roots[own]]], f)
	}
}

func bootstrapPath(p *project.Project) string {
	key, _ := settings.Lookup("bootstrap", "main_collection")
	stored := p.Settings().Get(key.Section, key.Name)
	if stored == "" {
		stored = key.Default
	}
	return key.Resource(stored)
}

func (p *pass) proxy(proxy document.Node) {
	if p.project == nil {
		return
	}
	path := bootstrapPath(p.project)
	_, bootstrap := p.project.Peek(path)
	_, target := p.project.Peek(proxy.String("collection"))
	if path != proxy.String("collection") && bootstrap.Has("name") && target.Has("name") && target.String("name") == bootstrap.String("name") {
		p.report(proxyName, at(proxy, "collection"), "%s is named %q, as the bootstrap collection is, so it cannot be loaded", proxy.String("collection"), target.String("name")).
			Related = related(target.Get("name"), "named here")
	}
}
