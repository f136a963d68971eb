// Package refs finds where one file of a project names another.
package refs

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/gltf"
)

// Reference is one mention of a project path.
type Reference struct {
	From       *project.File
	Resource   string   // the path that is meant, however the file spells it
	Extensions []string // what it may end in; empty when anything goes
	Role       string   // the field, key or call that holds it
	Form       Form

	Node document.Node // in a text-format file
	Span text.Span     // in any other, the spelling

	Key     settings.Key // for a Setting
	Implied bool         // a Setting that is absent, so that its default counts
}

// Form is how a reference is spelled, and how sure it is to be one.
type Form uint8

// The forms of a reference.
const (
	Plain    Form = iota // the project path itself
	Possible             // a hash that looks like a path, or a path seen in text that does not parse
	Setting              // a key of game.project
	Module               // the argument of require
	Relative             // a path from the folder of the file that holds it
)

// Finding starts a finding at the reference.
func (r Reference) Finding() *diag.Finding {
	if r.Node.Exists() {
		return r.Node.Finding()
	}
	f := r.From.FindingOver(r.Span)
	if r.Form == Setting {
		f.Target = r.Role
	}
	return f
}

// Of returns a file's references in file order. Empty paths are left out.
func Of(f *project.File) []Reference {
	if f.Type != nil {
		return ofDocument(f)
	}
	if gltf.IsModel(f.Path) {
		return ofModel(f)
	}
	if scan := scannerFor(f); scan != nil {
		if content, err := f.Bytes(); err == nil {
			return scan(f, content)
		}
	}
	return nil
}

// MayHave reports whether files of this type can name others.
func MayHave(f *project.File) bool {
	return f.Type != nil || scannerFor(f) != nil || gltf.IsModel(f.Path)
}

func ofDocument(f *project.File) []Reference {
	doc, err := f.Parsed()
	if err != nil || f.IsGoSource() {
		return nil
	}
	var found []Reference
	doc.Root().Walk(func(n document.Node) bool {
		if r, ok := OfNode(f, n); ok && r.Resource != "" {
			found = append(found, r)
		}
		return !n.Is("TileLayer")
	})
	if len(doc.Faults()) > 0 {
		found = append(found, Glimpsed(f, doc.Source(), found)...)
	}
	return found
}

var quotedPath = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`"(/[^"\\\n]+\.\w+)\\*"`) })

// Glimpsed returns what looks like a path in a file that does not parse, other than the known ones.
func Glimpsed(f *project.File, source []byte, known []Reference) []Reference {
	seen := map[string]bool{}
	for _, r := range known {
		seen[r.Resource] = true
	}
	var found []Reference
	searched := text.Searchable(source)
	for _, match := range quotedPath().FindAllSubmatchIndex(searched, -1) {
		span := text.Span{Start: match[2], End: match[3]}
		if text.IsUTF16(source) {
			span = text.Span{}
		}
		if resource := string(searched[match[2]:match[3]]); !seen[resource] {
			found = append(found, Reference{From: f, Resource: resource, Role: "text", Form: Possible, Span: span})
		}
	}
	return found
}

// OfNode returns the reference that a field of a text-format file holds, if it holds one.
func OfNode(from *project.File, n document.Node) (Reference, bool) {
	f := n.Field()
	switch {
	case !n.IsQuoted():
	case f != nil && f.Is(schema.Resource):
		return Reference{From: from, Resource: n.Text(), Extensions: f.Extensions, Role: f.Name, Node: n}, true
	case f == nil: // a field or component type that the schema lacks may name files too
		return possible(from, n, n.Name())
	case f.Name == "value" && n.Parent().Is("Property") && n.Parent().String("type") == "PROPERTY_TYPE_HASH":
		return possible(from, n, n.Parent().Key())
	}
	return Reference{}, false
}

func possible(from *project.File, n document.Node, role string) (Reference, bool) {
	resource := n.Text()
	return Reference{From: from, Resource: resource, Role: role, Node: n, Form: Possible}, strings.HasPrefix(resource, "/") && path.Ext(resource) != ""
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
