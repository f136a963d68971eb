package luanames

import (
	"slices"
	"sync"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/store/project"
)

// Follow implements index.Follower.
func (c *code) Follow(f *project.File) (spread bool) {
	stale := c.Replace(c.project.Resource(f.Path))
	for path, get := range c.runs.Range {
		if r := get.(func() *run)(); r != nil && slices.ContainsFunc(r.Files, func(f *script.File) bool { return stale[f.Path] }) {
			c.runs.Delete(path)
		}
	}
	c.everything = sync.OnceValue(c.followAll)
	return len(stale) > 1
}

// Gist returns all that other files' findings can take from a Lua file, without the places.
func Gist(x *index.Index, f *project.File) string {
	if f.Resource() == "" {
		return ""
	} else if described := codeOf(x, f.Project()).File(f.Resource()); described != nil {
		return described.Gist()
	}
	return ""
}
