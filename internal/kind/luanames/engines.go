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
