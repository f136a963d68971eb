package diff

import (
	"strconv"
	"strings"

	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/schema/physics"
)

// A place is the way from a file's root to a node.
type place struct {
	up    *place
	node  *node
	index int // of an entry in its list
}

func (p *place) into(n *node) *place { return &place{up: p, node: n} }

func (p *place) entry(n *node, index int) *place { return &place{p, n, index} }

// Address names a thing and a field as the other verbs take them.
type Address struct {
	Target string `json:"target"`
	Field  string `json:"field,omitempty"`
	Layout string `json:"layout,omitempty"`
}

// String ends in what a description can follow directly.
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

func (a Address) with(field string) Address {
	if a.Field != "" {
		field = a.Field + "." + field
	}
	a.Field = field
	return a
}

func (p *place) address() Address {
	n := p.node
	switch {
	case p.up == nil && !n.src.Exists():
		return Address{} // game.project has no targets
	case p.up == nil:
		return Address{Target: "."}
	case p.up.node.form == list:
		return p.entryAddress()
	case n.name == "data" && n.form == block && n.field != nil:
		return p.up.address()
	}
	return p.up.address().with(n.name)
}

func (p *place) entryAddress() Address {
	n, a := p.node, p.up.up.address()
	name := n.id()
	switch kind := n.kind(); {
	case n.isLayoutNodes():
		return Address{Target: n.src.Key(), Layout: p.up.up.node.id()}
	case kind == "Property":
		return a.with(name)
	case strings.HasSuffix(kind, "Trigger"):
		input := n.field.Message().Field("input").Enum()
		return Address{Target: strings.TrimSuffix(n.name, "_trigger") + ":" + field.ShortName(input, name)}
	case name == "" && (kind == "Shape" || kind == "Modifier" || kind == "AtlasImage"):
		return Address{Target: strings.TrimPrefix(a.Target+"/", "./") + strconv.Itoa(p.index)}
	case kind != "":
		if target := n.src.Target(); target != n.src.Parent().Target() {
			return Address{Target: target}
		}
	}
	if n.isValue() && (n.key != "" || n.field == nil) || n.field == nil && len(p.up.node.kids) == 1 {
		return a.with(n.name)
	}
	if _, err := strconv.Atoi(name); err == nil {
		name = strconv.Quote(name)
	} else if name == "" {
		name = strconv.Itoa(p.index)
	}
	return a.with(n.name + "[" + name + "]")
}

// noun returns what an entry is, as add spells it.
func (n *node) noun() string {
	switch kind := n.kind(); kind {
	case "Instance", "EmbeddedInstance":
		return "object"
	case "CollectionInstance":
		return "collection"
	case "EmbeddedComponent":
		return n.textOf("type")
	case "GuiNode":
		if n.isStub() {
			return "stub"
		}
		return strings.ToLower(strings.TrimPrefix(n.src.String("type"), "TYPE_"))
	case "Shape":
		return physics.Kind(n.src)
	case "Constant":
		return "constant"
	case "Component", "AtlasImage", "AtlasAnimation", "TileAnimation", "TPAnimation", "TileLayer", "Emitter", "Modifier", "Sampler",
		"ModelMaterial", "GuiFont", "GuiTexture", "GuiMaterial", "GuiLayer", "GuiLayout":
		return strings.TrimSuffix(n.name, "s")
	default:
		if strings.HasSuffix(kind, "Trigger") {
			return "binding"
		}
	}
	return ""
}
