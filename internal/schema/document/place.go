package document

import (
	"fmt"
	"strconv"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// Span returns where the node stands in the real file, however deep it is embedded.
// A node that an edit added has the span of the nearest block that was there.
func (n Node) Span() text.Span {
	if n.id == pbtext.Root && n.l.host.Exists() {
		return n.l.host.Span()
	}
	return n.l.OuterSpan(n.l.Span(n.id))
}

// Finding starts an error at the node.
func (n Node) Finding() *diag.Finding {
	f := n.l.doc.Over(n.Span())
	switch f.Target = n.Target(); {
	case n.id == pbtext.Root || n.IsNew():
	case n.IsBlock() || n.Field() == nil || n.Opened().Exists():
		f.Exact = n.NameSpan()
	default:
		f.Exact = n.ValueSpan()
	}
	return f
}

// NameSpan returns where a field's name stands in the real file. An element of a bracketed list has only its value.
func (n Node) NameSpan() text.Span {
	span := n.l.Span(n.id)
	if !n.l.InList(n.id) {
		span.End = span.Start + len(n.Name())
	}
	return n.l.OuterSpan(span)
}

// ValueSpan returns where a field's value stands in the real file, without the quotes unless there is nothing between them.
func (n Node) ValueSpan() text.Span {
	if n.IsQuoted() && n.Text() != "" {
		return n.SpanOfText(text.Span{End: len(n.Text())})
	}
	return n.l.OuterSpan(n.l.ValueSpan(n.id))
}

// Errorf makes an error at the node.
func (n Node) Errorf(format string, args ...any) error {
	f := n.Finding()
	f.Message = fmt.Sprintf(format, args...)
	if n.Span() == n.Document().Root().Span() {
		f.Source = "" // the file's first line has nothing to do with it
	}
	return f
}

// Target returns the address of the nearest thing at or above the node, such as player#sprite.
// It is empty for the file's own fields.
func (n Node) Target() string {
	if !n.Exists() {
		return ""
	}
	owner, f := n.Parent().Target(), n.Field()
	if f == nil || !n.IsBlock() || f.Kind != schema.Block {
		return owner
	}
	under := func(separator, name string) string {
		if owner == "" {
			return name
		}
		return owner + separator + name
	}
	switch name := f.Message().Name; name {
	case "Instance", "EmbeddedInstance", "CollectionInstance", "GuiNode":
		return n.String("id")
	case "Component", "EmbeddedComponent", "ComponentProperties":
		return under("#", n.Key())
	case "InstanceProperties", "AtlasAnimation", "TileAnimation", "TPAnimation", "TileLayer", "Emitter", "Constant", "Sampler", "ModelMaterial", "TextStyle":
		return under("/", n.Key())
	case "GuiFont", "GuiTexture", "GuiMaterial", "GuiLayer", "GuiLayout":
		return f.Name[:len(f.Name)-1] + ":" + n.Key()
	case "Shape", "Modifier", "AtlasImage":
		if name == "AtlasImage" && owner == "" {
			return Stem(n.String("image"))
		} else if id := n.String("id"); id != "" {
			return under("/", id)
		}
		return under("/", strconv.Itoa(n.Position()))
	}
	return owner
}

// Stem returns a path's last name without its extension.
func Stem(path string) string {
	start, end := 0, len(path)
	for i, c := range []byte(path) {
		switch c {
		case '/', '\\':
			start, end = i+1, len(path)
		case '.':
			end = i
		}
	}
	return path[start:end]
}
