// Package paths finds where one file of a project names another.
package paths

import (
	"path"
	"regexp"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/gltf"
)

// Reader tells the index which files each file names.
type Reader struct{ index.Silent }

// Paths implements index.Reader.
func (Reader) Paths(at index.Site) []index.Use {
	if !at.Node.Exists() {
		return Of(at.File)
	} else if u, isPath := OfNode(at.File, at.Node); isPath {
		return []index.Use{u}
	}
	return nil
}

func inField(f *project.File, n document.Node, role string, extensions []string) index.Use {
	u := index.Whole(index.Site{File: f, Node: n}, index.File, index.Scope{})
	u.Role, u.Extensions = role, extensions
	return u
}

func inText(f *project.File, resource, role string, span text.Span, path index.Path) index.Use {
	return index.Use{Kind: index.File, Name: resource, Site: index.Site{File: f}, Span: span, Role: role, Path: path}
}

// SettingKey returns the key of game.project that holds a path.
func SettingKey(u index.Use) settings.Key {
	section, name, _ := strings.Cut(u.Role, ".")
	key, _ := settings.Of(u.File.Project()).Lookup(section, name)
	return key
}

// Of returns a file's references in file order. Empty paths are left out.
func Of(f *project.File) []index.Use {
	if f.Type != nil {
		return ofDocument(f)
	}
	if gltf.IsModel(f.Path) {
		return ofModel(f)
	} else if f.HoldsSettings() && f.Resource() != "/"+project.SettingsName {
		return ofOverlay(f)
	} else if declaresSettings(f) {
		return ofProperties(f)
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
	return f.Type != nil || scannerFor(f) != nil || declaresSettings(f) || gltf.IsModel(f.Path)
}

// ReadFault says why some of a file's references may be hidden, or returns nil.
func ReadFault(f *project.File) (err error) {
	switch {
	case !MayHave(f), f.IsGoSource():
	case f.Type != nil:
		_, err = f.Root()
	case gltf.IsModel(f.Path):
		_, err = f.Model()
	default:
		_, err = f.Bytes()
	}
	return err
}

func ofDocument(f *project.File) []index.Use {
	doc, err := f.Parsed()
	if err != nil || f.IsGoSource() {
		return nil
	}
	var found []index.Use
	doc.Root().Walk(func(n document.Node) bool {
		if r, ok := OfNode(f, n); ok && r.Name != "" {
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
func Glimpsed(f *project.File, source []byte, known []index.Use) []index.Use {
	seen := map[string]bool{}
	for _, r := range known {
		seen[r.Name] = true
	}
	var found []index.Use
	searched := text.Searchable(source)
	for _, match := range quotedPath().FindAllSubmatchIndex(searched, -1) {
		span := text.Span{Start: match[2], End: match[3]}
		if text.IsUTF16(source) {
			span = text.Span{}
		}
		if resource := string(searched[match[2]:match[3]]); !seen[resource] {
			u := inText(f, resource, "text", span, index.Path{})
			u.Certainty = index.Possible
			found = append(found, u)
		}
	}
	return found
}

// OfNode returns the reference that a field of a text-format file holds, if it holds one.
func OfNode(from *project.File, n document.Node) (index.Use, bool) {
	f := n.Field()
	switch {
	case !n.IsQuoted():
	case f != nil && f.Is(schema.Resource):
		return inField(from, n, f.Name, f.Extensions), true
	case f == nil: // a field or component type that the schema lacks may name files too
		return possible(from, n, n.Name())
	case f.Name == "value" && n.Parent().Is("Property") && n.Parent().String("type") == "PROPERTY_TYPE_HASH":
		return possible(from, n, n.Parent().Key())
	}
	return index.Use{}, false
}

func possible(from *project.File, n document.Node, role string) (index.Use, bool) {
	u := inField(from, n, role, nil)
	u.Certainty = index.Possible
	return u, strings.HasPrefix(u.Name, "/") && path.Ext(u.Name) != ""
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
