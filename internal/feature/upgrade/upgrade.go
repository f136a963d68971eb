// Package upgrade brings a file to the form that today's editor saves: its migrations of
// older fields, and its order of lists. Only a model needs another file, its material.
// What it cannot migrate
// stays as it is, and so does everything that the schema lacks.
package upgrade

import (
	"slices"

	guikind "github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Apply edits the document at every depth, and returns it formatted. A document with
// a syntax error or a value of the wrong type is an error, and is not edited.
func Apply(doc *document.Document, samplers Samplers) ([]byte, error) {
	printed, err := doc.Format()
	if err != nil {
		return nil, err
	}
	if migrate(doc, samplers); !doc.Edited() {
		return printed, nil
	}
	return doc.Format()
}

// Migrate is Apply without the printing, for a document that Format accepts. Of the project, which may be nil, it reads only materials.
// Spine nodes all get the form that every version of their extension reads.
func Migrate(doc *document.Document, p *project.Project) {
	eachNode(doc, guikind.SpineToFields)
	migrate(doc, likelySamplers(p))
}

// eachNode visits the nodes of a GUI scene and of its layouts.
func eachNode(doc *document.Document, visit func(document.Node)) {
	if root := doc.Root(); root.Is("Gui") {
		for _, holder := range append(root.List("layouts"), root) {
			for _, node := range holder.List("nodes") {
				visit(node)
			}
		}
	}
}

func migrate(doc *document.Document, samplers Samplers) {
	var blocks []document.Node
	doc.Root().Walk(func(n document.Node) bool {
		if f := n.Field(); f != nil && f.Is(schema.RuntimeOnly) || n.Message() != nil && n.Message().Axes == 0 && !n.Is("TileCell") {
			blocks = append(blocks, n)
		}
		return !n.Is("TileCell")
	})
	for _, n := range blocks {
		if f := n.Field(); f != nil && f.Is(schema.RuntimeOnly) {
			n.Remove()
		} else if n.Is("Model") {
			model(n, samplers)
		} else if !n.Removed() {
			Block(n)
		}
	}
}

// Block migrates one block other than a model, and not those inside it. A scene takes its nodes along, since their order is its own.
func Block(n document.Node) {
	if n.Message() == nil {
		return
	}
	if migration := migrations[n.Message().Name]; migration != nil {
		migration(n)
	}
	sortLists(n)
}

// Node migrates one node of a GUI scene or of a layout.
func Node(n document.Node) {
	if anyNode(n); n.Bool("template_node_child") || n.Parent().Is("GuiLayout") {
		overridingNode(n)
	} else {
		ownNode(n)
	}
}

// migrations holds what happens to each message. A block comes before those inside it.
var migrations = map[string]func(document.Node){
	"Collection":         func(n document.Node) { fill(n, "scale_along_z") },
	"Instance":           instance,
	"EmbeddedInstance":   instance,
	"CollectionInstance": instance,
	"Property":           property,
	"Sprite":             sprite,
	"Label":              label,
	"SpineModel":         func(n document.Node) { fill(n, "material") },
	"CollisionObject":    collisionObject,
	"Emitter":            emitter,
	"Tilemap":            tilemap,
	"Gui":                gui,
	"Font":               font,
	"Material":           material,
	"Constant":           constant,
	"Render":             func(n document.Node) { moveToFront(n, "materials", "material", "render_resources") },
	"FormatChoice":       textureFormat,
}

func sortLists(n document.Node) {
	fields := n.Message().Fields
	for i := range fields {
		if f := &fields[i]; f.Is(schema.Sorted) && !f.Is(schema.Map) && n.Has(f.Name) {
			n.SortList(f.Name)
		}
	}
}

// sortBy orders a list by a key that is read once for each entry. Equal entries keep their order.
func sortBy[K any](entries []document.Node, key func(document.Node) K, compare func(a, b K) int) {
	type keyed struct {
		node document.Node
		key  K
	}
	all := make([]keyed, len(entries))
	for i, entry := range entries {
		all[i] = keyed{entry, key(entry)}
	}
	byKey := func(a, b keyed) int { return compare(a.key, b.key) }
	if slices.IsSortedFunc(all, byKey) {
		return
	}
	slices.SortStableFunc(all, byKey)
	for i := range all {
		entries[i] = all[i].node
	}
	document.Reorder(entries)
}

// fill writes a field that the editor saves even at its default.
func fill(n document.Node, name string) {
	if f := n.Message().Field(name); f != nil && !n.Has(name) { // a library's own version of a message may lack it
		n.Set(name, f.Default)
	}
}

// understood reports whether the schema knows every field and enum value at or below a node.
func understood(n document.Node) bool {
	known := true
	n.Walk(func(inner document.Node) bool {
		known = known && inner.Field() != nil && !inner.UnknownEnum()
		return known
	})
	return known
}

// drop removes fields that no longer mean anything, but for those that hold something unknown.
func drop(n document.Node, names ...string) {
	for _, name := range names {
		values := n.List(name)
		if !slices.ContainsFunc(values, func(v document.Node) bool { return !understood(v) }) {
			for _, v := range values {
				v.Remove()
			}
		}
	}
}

// dropW removes the fourth number of a vector that only uses three.
func dropW(n document.Node, vector string) { drop(n.Get(vector), "w") }

// moveToFront turns an older list of named paths into the first entries of the list that replaced it.
func moveToFront(n document.Node, older, pathField, newer string) {
	present := n.List(newer)
	var moved []document.Node
	for _, entry := range n.List(older) {
		added := n.Append(newer)
		added.CopyFrom(entry)
		added.Set("path", entry.String(pathField))
		entry.Remove()
		moved = append(moved, added)
	}
	if len(moved) > 0 {
		document.Reorder(append(moved, present...))
	}
}
