package complete

import (
	"slices"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// This file completes names. It stages a placeholder in the field and asks the index what kind of name
// stands there and in which scope, so it needs no list of the fields that hold names.

const placeholder = "name_to_complete"

// visibleNames lists the names that the index offers for the field at a path.
func (o owner) visibleNames(path string, f *schema.Field) (all []Choice) {
	at := o.stagePlaceholder(path, f)
	use, isName := o.useAfter(at, "")
	if !isName {
		return nil
	}
	for _, d := range o.Index.Offered(use.Kind, use.Scope).Definitions {
		if d.Node.Exists() && (d.Node == o.Node || scene.IsSubCollection(d.Node) && f.Is(schema.Structural)) {
			continue // A thing is not its own parent or child, and a sub-collection is neither to anything.
		}
		// A name may be only the first half of the value, as a GUI's texture is in main/coin.
		if inner, leadsOn := o.useAfter(at, d.Name+"/"); leadsOn && inner.Kind != use.Kind {
			all = append(all, prefixed(d.Name+"/", o.offered(inner.Kind, inner.Scope), "")...)
		} else {
			all = append(all, Choice{Word: d.Name})
		}
	}
	if use.Scope.Block.Is("Gui") {
		all = append(all, o.filesToList(use, f)...)
	}
	return all
}

func (o owner) offered(kind index.Kind, in index.Scope) []Choice {
	return plainChoices(o.Index.Offered(kind, in).Names()...)
}

// stagePlaceholder puts the placeholder into the field at a path. The site has no node if that fails.
func (o owner) stagePlaceholder(path string, f *schema.Field) (at index.Site) {
	parsed, err := field.ParsePath(path)
	i := slices.IndexFunc(o.holders, func(block document.Node) bool { return err == nil && field.Knows(block, parsed[0].Name) })
	if i < 0 {
		return at
	}
	assignment := field.Assignment{Path: parsed, Value: value.Text(placeholder)}
	if f.Is(schema.Repeated) && parsed[len(parsed)-1].Pick == field.Whole {
		assignment.Mode = field.Append
	}
	if (field.Input{}).Set(o.holders[i], assignment) != nil {
		return at
	}
	o.holders[i].Walk(func(n document.Node) bool {
		if n.IsQuoted() && !n.Opened().Exists() && n.Text() == placeholder {
			at = index.Site{File: o.Owner.Workspace().FileOf(n), Node: n}
		}
		return !at.Node.Exists()
	})
	return at
}

// useAfter returns what the placeholder names when it follows a prefix in the field.
func (o owner) useAfter(at index.Site, prefix string) (index.Use, bool) {
	if !at.Node.Exists() {
		return index.Use{}, false
	}
	at.Node.SetValue(prefix + placeholder)
	for _, use := range o.Index.Names(at) {
		if use.Name == placeholder {
			return use, true
		}
	}
	return index.Use{}, false
}

// filesToList offers the files that a GUI scene could list under a new name, since set takes a path for that.
func (o owner) filesToList(use index.Use, f *schema.Field) (all []Choice) {
	for _, list := range use.Scope.Block.Message().Fields {
		if list.Defines != string(use.Kind) {
			continue
		}
		path := list.Message().Field(f.Name)
		if path == nil || !path.Is(schema.Resource) {
			continue
		}
		for _, file := range resourceChoices(o.Project(), path.Extensions) {
			if slices.Contains(path.Extensions, "atlas") {
				all = append(all, prefixed(file.Word+"/", o.offered(index.Animation, index.ScopeAt(o.Project(), file.Word)), "")...)
			} else {
				all = append(all, file)
			}
		}
	}
	return all
}

// namesByKind lists a script's properties, or the names that belong to a whole project, as far as the verb takes them.
func (c *completer) namesByKind() (all []Choice) {
	f, err := c.File(c.given["file"])
	if err != nil || f.Resource() == "" {
		return nil
	}
	kinds := []index.Kind{index.Property, index.Action}
	if c.op.Name != "rm" {
		kinds = append(kinds, index.Group, index.SoundGroup, index.Message, index.Socket)
	}
	for _, kind := range kinds {
		for _, name := range c.Index.Offered(kind, index.Scope{File: f}).Names() {
			if c.op.Effect == verb.Reads || !luanames.IsEngines(c.Index, f.Project(), kind, name) {
				all = append(all, Choice{Word: string(kind) + ":" + name})
			}
		}
	}
	return all
}
