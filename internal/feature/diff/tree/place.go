package tree

import (
	"strconv"
	"strings"

	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/schema/physics"
)

// A Place is the way from a file's root to a node.
type Place struct {
	Up    *Place
	Node  *Node
	Index int // of an entry in its list
}

func (p *Place) Into(n *Node) *Place { return &Place{Up: p, Node: n} }

func (p *Place) Entry(n *Node, index int) *Place { return &Place{p, n, index} }

// Address names a thing and a field as the other verbs take them.
type Address struct {
	Target string `json:"target"`
	Field  string `json:"field,omitempty"`
	Layout string `json:"layout,omitempty"`
}

// String spells the address with a separator at its end, so that a description can follow directly.
func (a Address) String() string {
	text := a.Target
	if a.Layout != "" {
		text += " (" + a.Layout + ")"
	}
	if text != "" {
		text += "  "
	}
	if a.Field != "" {
		text += a.Field + ": "
	}
	return text
}

func (a Address) With(field string) Address {
	if a.Field != "" {
		field = a.Field + "." + field
	}
	a.Field = field
	return a
}

func (p *Place) Address() Address {
	n := p.Node
	switch {
	case p.Up == nil && !n.Src.Exists():
		return Address{} // game.project has no targets
	case p.Up == nil:
		return Address{Target: "."}
	case p.Up.Node.Form == List:
		return p.entryAddress()
	case n.Name == "data" && n.Form == Block && n.Field != nil:
		return p.Up.Address()
	}
	return p.Up.Address().With(n.Name)
}

func (p *Place) entryAddress() Address {
	n, a := p.Node, p.Up.Up.Address()
	name := n.ID()
	switch kind := n.Kind(); {
	case n.IsLayoutNodes():
		return Address{Target: n.Src.Key(), Layout: p.Up.Up.Node.ID()}
	case kind == "Property":
		return a.With(name)
	case strings.HasSuffix(kind, "Trigger"):
		input := n.Field.Message().Field("input").Enum()
		return Address{Target: strings.TrimSuffix(n.Name, "_trigger") + ":" + field.ShortName(input, name)}
	case name == "" && (kind == "Shape" || kind == "Modifier" || kind == "AtlasImage"):
		return Address{Target: strings.TrimPrefix(a.Target+"/", "./") + strconv.Itoa(p.Index)}
	case kind != "":
		if target := n.Src.Target(); target != n.Src.Parent().Target() {
			return Address{Target: target}
		}
	}
	if n.IsValue() && (n.Key != "" || n.Field == nil) || n.Field == nil && len(p.Up.Node.Kids) == 1 {
		return a.With(n.Name)
	}
	if _, err := strconv.Atoi(name); err == nil {
		name = strconv.Quote(name)
	} else if name == "" {
		name = strconv.Itoa(p.Index)
	}
	return a.With(n.Name + "[" + name + "]")
}

// Noun returns what an entry is, as add spells it.
func (n *Node) Noun() string {
	switch kind := n.Kind(); kind {
	case "Instance", "EmbeddedInstance":
		return "object"
	case "CollectionInstance":
		return "collection"
	case "EmbeddedComponent":
		return n.TextOf("type")
	case "GuiNode":
		if n.IsStub() {
			return "stub"
		}
		return strings.ToLower(strings.TrimPrefix(n.Src.String("type"), "TYPE_"))
	case "Shape":
		return physics.Kind(n.Src)
	case "Constant":
		return "constant"
	case "Component", "AtlasImage", "AtlasAnimation", "TileAnimation", "TPAnimation", "TileLayer", "Emitter", "Modifier", "Sampler",
		"ModelMaterial", "TextStyle", "GuiFont", "GuiTexture", "GuiMaterial", "GuiLayer", "GuiLayout":
		return strings.TrimSuffix(n.Name, "s")
	default:
		if strings.HasSuffix(kind, "Trigger") {
			return "binding"
		}
	}
	return ""
}
