package paths

import (
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/lua"
)

// This file finds the files that Lua asks for as the game runs. The build does not look at these,
// and the game may make or download them, so each is only possible.

// BareString is the role of a string that is a data file's path, and that no known function is seen to take.
const BareString = "string"

func loadedBy(f *project.File, parsed *script.Parsed) (found []index.Use) {
	add := func(resource, role string, span text.Span, form index.Form) {
		u := inText(f, resource, role, span, index.Path{Form: form})
		u.Certainty = index.Possible
		found = append(found, u)
	}
	loadsFiles := false
	for n := range parsed.Syntax().Nodes() {
		if n.Kind() != lua.String {
			loadsFiles = loadsFiles || n.Kind() == lua.Word && isLoader(n.Text())
			continue
		}
		value, holder := n.Text(), n.Parent()
		span := func() text.Span {
			return parsed.Locate(script.Piece{Value: value, Literal: script.Place{Span: n.Span()}})
		}
		switch {
		case holder.Kind() == lua.Binary && holder.Text() == "..": // it is only a part of a path
		case holder.Kind() == lua.Call && isName(holder.Child(0), "pcall") && isName(holder.Child(1), "require") && holder.Child(2) == n:
			if module := script.ModulePath(value); module != "" {
				add(module, "require", span(), index.Module)
			}
		case strings.HasPrefix(value, "/") && path.Ext(value) != "":
			for _, source := range Sources(value) {
				add(source, "built", span(), index.Built)
			}
			// A file that can name others would seem part of the game by a mere mention, and be judged as such.
			if schema.TypeOf(value) == nil && !script.IsScript(value) && path.Ext(value) != ".lua" {
				add(value, BareString, span(), index.Plain)
			}
		}
	}
	if !loadsFiles {
		return found
	}
	spelled := found
	found = nil
	for _, use := range script.NewAnalyzer(alone{f.Resource(), parsed}).File(f.Resource()).Uses {
		resource, known := use.Name.Known()
		isOwnPath := use.Kind == script.KindCustomResource || use.Kind == script.KindBuiltResource && slices.Contains(use.Types, "ttf")
		if isOwnPath && known && len(use.Name.Pieces) == 1 && strings.HasPrefix(resource, "/") {
			add(resource, use.By, parsed.Locate(use.Name.Pieces[0]), index.Plain)
		}
	}
	// A constant is one use, however often it is loaded.
	type key struct {
		name string
		span text.Span
	}
	seen := map[key]bool{}
	return slices.DeleteFunc(append(found, spelled...), func(u index.Use) bool {
		repeated := seen[key{u.Name, u.Span}]
		seen[key{u.Name, u.Span}] = true
		return repeated
	})
}

func isName(n lua.Node, name string) bool { return n.Kind() == lua.Name && n.Text() == name }

// isLoader is true of the engine's functions that take a file by its own path. Only their callers are worth analysing.
func isLoader(function string) bool {
	return slices.Contains([]string{"load_resource", "load_buffer", "load_buffer_async", "add_font", "remove_font"}, function)
}

// alone is one file as all the Lua there is, since what a file names must follow from its own bytes.
type alone struct {
	path   string
	parsed *script.Parsed
}

func (a alone) Paths() []string { return []string{a.path} }

func (a alone) Read(path string) *script.Parsed {
	if path != a.path {
		return nil
	}
	return a.parsed
}
