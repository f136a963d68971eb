package move

import (
	"context"
	"path"
	"strings"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// noteMentions lists the text that may mean the old path, but is no reference. It runs last, to give the new places.
func (m *mover) noteMentions(ctx context.Context, files []*project.File) error {
	for _, f := range files {
		for _, r := range m.routes {
			if f.IsLua() {
				noteLuaStrings(f, r)
			} else if isData(f) {
				noteData(f, r)
			}
		}
	}
	return ctx.Err()
}

func noteLuaStrings(f *project.File, r route) {
	var references map[int]bool
	for _, s := range f.Script().Strings {
		if !mayMean(s.Value, r.from) || mayMean(s.Value, r.to) && len(mentions(s.Value, r.from)) == 0 {
			continue
		}
		if references == nil {
			references = map[int]bool{}
			for _, reference := range paths.Of(f) {
				references[reference.Span.Start] = true
			}
		}
		if !references[s.Span.Start] {
			model.NoteLuaString(f.FindingAt(s.Span.Start).Place, f, s.Value)
		}
	}
}

// mayMean reports whether a Lua string has the path in it, spells it as a module
// or without its leading "/", or is a start from which a script could build it.
func mayMean(s, resource string) bool {
	if len(mentions(s, resource)) > 0 {
		return true
	}
	if !strings.ContainsAny(s, "/.") { // a bare word is more likely an id
		return false
	}
	if !strings.Contains(s, "/") && s != resource[1:] {
		s, resource = strings.ReplaceAll(s, ".", "/"), strings.TrimSuffix(resource, ".lua")
	}
	s, _, _ = strings.Cut("/"+strings.TrimPrefix(strings.TrimPrefix(s, "./"), "/"), "%")
	folder := path.Dir(resource)
	return project.Under(resource, s) || folder != "/" && len(s) > len(folder) && strings.HasPrefix(resource, s)
}

// isData reports whether the file is text in which games and their tools keep paths.
func isData(f *project.File) bool {
	switch schema.Extension(f.Path) {
	case "json", "yaml", "yml", "toml", "ini", "csv", "xml", "manifest", "appmanifest", "properties", "settings":
		return true
	}
	return false
}

func noteData(f *project.File, r route) {
	if content, err := f.Bytes(); err == nil && f.Mentions(r.from) {
		if found := mentions(string(content), r.from); len(found) > 0 {
			f.Workspace().Notef("%s: this mentions %s, and may need the same change", f.FindingAt(found[0]).Place, r.from)
		}
	}
	f.Release()
}

// mentions returns the offsets at which text has the whole path, or one below it. A compiled file's "c" may follow.
func mentions(text, resource string) (offsets []int) {
	for at := 0; ; at += len(resource) {
		i := strings.Index(text[at:], resource)
		if i < 0 {
			return offsets
		}
		at += i
		rest := text[at+len(resource):]
		if path.Ext(resource) != "" {
			rest = strings.TrimPrefix(rest, "c")
		}
		if (at == 0 || !inName(text[at-1]) && text[at-1] != '/') && (rest == "" || !inName(rest[0])) {
			offsets = append(offsets, at)
		}
	}
}

func inName(c byte) bool {
	return c >= 0x80 || c == '_' || c == '-' || c == '.' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
