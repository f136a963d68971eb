package luanames

import (
	"slices"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/store/project"
)

// IsEngines reports whether a name that belongs to the whole project is one that Defold itself gives a meaning.
func IsEngines(x *index.Index, p *project.Project, kind index.Kind, name string) bool {
	switch kind {
	case index.Message:
		_, defined := script.EngineMessage(name)
		return defined || hasWord(unlistedMessages, name) || hasWord(builtinRenderMessages, name)
	case index.SoundGroup:
		return name == "master"
	case index.Action:
		return index.ScopeAt(p, gameOf(x, p).setting("input.game_binding")).Builtin != "" && slices.Contains(builtinActions(), name)
	}
	return false
}

// LibraryWithMessage returns a file of a library that sends or handles a message, or nil.
func LibraryWithMessage(x *index.Index, p *project.Project, name string) *project.File {
	g := gameOf(x, p)
	isIt := func(use script.Use) bool { return use.Kind == script.KindMessage && use.Name.String() == name }
	inLibraries := once(&g.namesakes, index.Message+" in libraries", func() []*script.File {
		return slices.DeleteFunc(slices.Clone(g.habits().files), func(f *script.File) bool { return !g.file(f.Path).InLibrary() })
	})
	if i := slices.IndexFunc(inLibraries, func(f *script.File) bool { return slices.ContainsFunc(f.Uses, isIt) }); i >= 0 {
		return g.file(inLibraries[i].Path)
	}
	return nil
}

// Loaders returns the scripts that load a module.
func Loaders(x *index.Index, module *project.File) (scripts []*project.File) {
	g, f := open(x, module)
	if f != nil {
		for _, r := range g.runnersOf(f, 0) {
			scripts = append(scripts, g.file(r.path))
		}
	}
	return scripts
}
