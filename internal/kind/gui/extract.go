package gui

import (
	"cmp"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Asked is the id of a node that Lua asks a scene for.
type Asked struct {
	index.Reading
	Scene *project.File
}

// followInLua has the ids that lead to or through a node of one scene follow. Respell is given the rest of the id from there on.
func followInLua(s model.Scope, asked []Asked, respell func(step Step, rest string) string) ([]diag.Finding, error) {
	var readings []index.Reading
	for _, a := range asked {
		then := a.Path
		for _, step := range Follow(a.Scene, a.Path) {
			if step.Scope.Block == s.Root {
				then = a.Path[:step.Start] + respell(step, a.Path[step.Start:])
			}
		}
		if a.Then = []string{then}; then != a.Path || Find(a.Scene, a.Path).Base.Exists() {
			readings = append(readings, a.Reading)
		}
	}
	return s.Index.Respell(readings)
}

// outerUses returns the places where the stubs and layouts of other scenes name some nodes.
func outerUses(s model.Scope, blocks ...document.Node) (outer []index.Use, err error) {
	for _, block := range blocks {
		d, _ := index.DefinitionAt(s.Owner, block)
		uses, err := s.Index.UsesInFields(d)
		if err != nil {
			return nil, err
		}
		outer = append(outer, slices.DeleteFunc(uses, func(u index.Use) bool { return u.File == s.Owner })...)
	}
	return index.Changeable(outer, "moved")
}

// ExtractTemplate moves a node, with all below it, into a new scene, and puts a template node in its place.
// The id is the file's name unless one is given. It returns the ids that a forced edit breaks.
func ExtractTemplate(t model.Thing, to model.Scope, id string, inLua []Asked) ([]diag.Finding, error) {
	if !isNode(t) {
		return nil, model.Cannot(t, "made a template; only a node can")
	} else if err := cmp.Or(ownNode(t), catchUp(t.Owner)); err != nil {
		return nil, err
	}
	blocks, moves := inOrder(t.Scope, subtree(t.Node)), map[string]bool{}
	for _, block := range blocks {
		moves[block.Key()] = true
	}
	if moves[t.Node.String("parent")] {
		return nil, t.Node.Errorf("it is its own ancestor, a cycle; give it another parent first")
	}
	id, err := templateID(t, to, id, moves)
	if err != nil {
		return nil, err
	}
	own := slices.DeleteFunc(slices.Clone(blocks), IsStub)
	outer, err := outerUses(t.Scope, own...)
	if err != nil {
		return nil, err
	}
	broken, err := followInLua(t.Scope, inLua, func(step Step, rest string) string {
		if moves[step.ID] {
			return id + "/" + rest
		}
		return rest
	})
	if err = cmp.Or(err, index.Rewrite(outer, func(u index.Use) string { return id + "/" + u.Name })); err != nil {
		return nil, err
	}
	for _, block := range own {
		d, _ := index.DefinitionAt(t.Owner, block)
		t.Index.NoteMove(d, id+"/"+d.Name)
	}
	template, parent := t.Node.InsertBefore(), t.Node.String("parent")
	moveInto(to, t.Root, blocks)
	template.Set("type", "TYPE_TEMPLATE")
	template.Set("id", id)
	template.Set("parent", parent)
	template.SetBool("inherit_alpha", true)
	template.Set("template", to.Owner.Resource())
	template.SpellOut("position", "rotation", "scale", "size", "color")
	reshape(t.Scope, id)
	return broken, cmp.Or(plant(t.Scope, template), catchUp(t.Owner))
}

func templateID(t model.Thing, to model.Scope, id string, moves map[string]bool) (string, error) {
	taken := func(id string) bool { return t.Root.Find("nodes", id).Exists() && !moves[id] }
	if id = cmp.Or(id, model.FreeID(document.Stem(to.Owner.Path), taken)); taken(id) {
		return "", model.Taken(t.Root.Find("nodes", id), id)
	}
	return id, model.CheckID(t.Root, id, "/")
}

// moveInto moves a subtree to an empty scene, with its overrides in layouts and the resources that it names.
func moveInto(to model.Scope, from document.Node, blocks []document.Node) {
	for _, name := range []string{"material", "adjust_reference", "max_nodes"} {
		to.Root.Set(name, from.String(name))
	}
	// A template inside is laid out only if each scene around it has the layout.
	holdsTemplate := slices.ContainsFunc(blocks, isTemplate)
	top := blocks[0].Key()
	var ids []string
	move := func(block, holder document.Node) {
		moved := holder.Append("nodes")
		if moved.CopyFrom(block); moved.Key() == top {
			moved.Unset("parent")
		}
		bringResources(moved, from, to)
		moved.Succeed(block)
	}
	for _, block := range blocks {
		ids = append(ids, block.Key())
		move(block, to.Root)
	}
	for layout := range from.Each("layouts") {
		if holdsTemplate {
			to.Root.EnsureKeyed("layouts", layout.Key())
		}
		for _, id := range ids {
			if block := layout.Find("nodes", id); block.Exists() {
				move(block, to.Root.EnsureKeyed("layouts", layout.Key()))
			}
		}
	}
	layers, order := to.Root.List("layers"), from.Keys("layers")
	slices.SortStableFunc(layers, func(a, b document.Node) int { return slices.Index(order, a.Key()) - slices.Index(order, b.Key()) })
	document.Reorder(layers)
}
