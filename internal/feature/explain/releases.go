package explain

import (
	"maps"
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// releasesTopic lists, newest release first, all that the tables know to have come or gone.
func releasesTopic() Topic {
	type change struct{ added, removed []string }
	changes := map[schema.Release]*change{}
	at := func(r schema.Release) *change {
		if changes[r] == nil {
			changes[r] = &change{}
		}
		return changes[r]
	}
	eachLifetime(func(name string, l schema.Lifetime) {
		if l.Since != 0 && !slices.Contains(at(l.Since).added, name) {
			at(l.Since).added = append(at(l.Since).added, name)
		}
		if l.Removed != 0 && !slices.Contains(at(l.Removed).removed, name) {
			at(l.Removed).removed = append(at(l.Removed).removed, name)
		}
	})
	t := Topic{Name: "releases", Kind: "index", Help: "What each release of Defold adds and removes. check holds a project to the version in .refold.ini."}
	for _, release := range slices.Backward(slices.Sorted(maps.Keys(changes))) {
		t.add("Added in "+release.String(), namesOnly(changes[release].added))
		t.add("Removed in "+release.String(), namesOnly(changes[release].removed))
	}
	return t
}

// eachLifetime visits each type, field, enum value, extension, setting and built-in file, some of them more than once.
func eachLifetime(visit func(name string, l schema.Lifetime)) {
	seen := map[*schema.Message]bool{}
	var walk func(path string, m *schema.Message)
	walk = func(path string, m *schema.Message) {
		if m == nil || seen[m] {
			return
		}
		seen[m] = true
		for _, name := range m.FieldNames() {
			f := m.Field(name)
			visit(path+"."+name, f.Lifetime)
			for _, extension := range f.Extensions {
				l, _ := schema.ExtensionLifetime(extension)
				visit("."+extension, l)
			}
			if enum := f.Enum(); enum != nil {
				for _, v := range enum.Values {
					visit(v.Name, v.Lifetime)
				}
			}
			walk(path+"."+name, f.Message())
		}
	}
	for _, t := range schema.Types() {
		visit("."+t.Extension, t.Lifetime)
		walk(t.Extension, t.Message())
	}
	for _, k := range settings.Keys() {
		visit(k.Field(), k.Lifetime)
	}
	for _, path := range project.Builtins() {
		l, _ := project.BuiltinLifetime(path)
		visit(path, l)
	}
}

// builtinTopic answers for a path under /builtins.
func builtinTopic(path string) (Topic, bool) {
	l, advice := project.BuiltinLifetime(path)
	t := Topic{Name: path, Kind: "builtin", Help: strings.TrimSpace("A file that ships with Defold. " + advice), Facts: Facts{}.during(l), See: []string{"releases"}}
	return t, slices.Contains(project.Builtins(), path)
}
