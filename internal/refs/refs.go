// Package refs finds where one file of a project names another.
package refs

import (
	"strings"

	"github.com/refold/refold/internal/document"
	"github.com/refold/refold/internal/project"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/text"
)

// Reference is one mention of a project path.
type Reference struct {
	From       *project.File
	Resource   string   // the path that is meant, however the file spells it
	Extensions []string // what it may end in; empty when anything goes
	Role       string   // the field, key or call that holds it

	Node document.Node // in a text-format file
	Span text.Span     // in any other

	Form Form
}

// Form is how a reference is spelled, and how sure it is to be one.
type Form uint8

// The forms of a reference.
const (
	Plain    Form = iota // the project path itself
	Possible             // a hash that looks like a path
)

// OfNode returns the reference that a field of a text-format file holds, if it holds one.
func OfNode(from *project.File, n document.Node) (Reference, bool) {
	f := n.Field()
	switch {
	case f == nil || !n.IsQuoted():
	case f.Is(schema.Resource):
		return Reference{From: from, Resource: n.Text(), Extensions: f.Extensions, Role: f.Name, Node: n}, true
	case f.Name == "value" && n.Parent().Is("Property") && n.Parent().String("type") == "PROPERTY_TYPE_HASH":
		if path := n.Text(); strings.HasPrefix(path, "/") && schema.Extension(path) != "" {
			return Reference{From: from, Resource: path, Role: n.Parent().Key(), Node: n, Form: Possible}, true
		}
	}
	return Reference{}, false
}

// ResourceExtensions returns the types of file that resource.KIND(…) takes in a script; nil if any may do.
func ResourceExtensions(kind string) []string {
	switch kind {
	case "atlas", "tile_source":
		return []string{"atlas", "tilesource", "tileset", "tpatlas"}
	case "texture":
		return []string{"png", "jpg", "jpeg", "tga", "cubemap", "render_target", "atlas", "tilesource", "tpatlas"}
	case "material", "font", "buffer", "render_target":
		return []string{kind}
	}
	return nil
}
