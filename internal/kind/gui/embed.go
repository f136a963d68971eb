package gui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// An embedding puts a template's nodes in the place of a template node. It notes how each
// node looks in each scene and layout, and afterwards overrides whatever has come to differ.
type embedding struct {
	model.Thing
	id      string // of the template node
	inner   view
	keepIDs bool
	isUsed  bool // other scenes have this one as a template
}

// A look is all the fields that a node is to have in one layout of one scene.
type look struct {
	placing
	isOwn   bool // it becomes a node of the scene itself
	isOuter bool // the scene is further out, and has other names for resources
}

// EmbedTemplate puts a template's nodes in the place of a template node. Its own file stays, as others may use it.
// The nodes lose the template's id, unless they are to keep it or must. It returns the ids that a forced edit breaks.
func EmbedTemplate(t model.Thing, keepIDs bool, inLua []Asked) (broken []diag.Finding, err error) {
	if err := cmp.Or(ownNode(t), catchUp(t.Owner)); err != nil {
		return nil, err
	} else if !isNode(t) || !isTemplate(t.Node) {
		return nil, t.Node.Errorf("in a gui, only a template node can be embedded, and this is not one")
	}
	e := embedding{Thing: t, id: t.Node.Key(), keepIDs: keepIDs}
	nodes, err := e.nodes()
	if err != nil {
		return nil, err
	}
	outer, err := outerUses(t.Scope, t.Node)
	if err != nil {
		return nil, err
	}
	if broken, err = followInLua(t.Scope, inLua, func(step Step, rest string) string {
		if step.ID == e.id {
			return e.newID(rest)
		}
		return rest
	}); err != nil {
		return nil, err
	}
	e.isUsed = len(outer) > 0
	e.bringLists()
	looks := e.looks(nodes, outer)
	if err := e.followStubs(outer); err != nil {
		return nil, err
	}
	if err := e.replace(looks); err != nil {
		return nil, err
	}
	for _, l := range looks {
		l.restore()
	}
	return broken, catchUp(t.Owner)
}

// nodes returns what the template node brings, in the drawing order.
func (e *embedding) nodes() (nodes []Node, err error) {
	v := view{project: e.Project(), root: e.Root}
	if e.inner, err = v.open(e.Node); err != nil {
		return nil, model.Locate(e.Node, err)
	}
	for _, block := range subtree(e.Node)[1:] {
		if !IsStub(block) {
			return nil, block.Errorf("it is below the template node but no part of the template; give it another parent first")
		}
	}
	all, err := v.expand(func(template document.Node) bool { return template == e.Node })
	for _, n := range all {
		if n.Fault != nil && (n.Base == e.Node || strings.HasPrefix(n.ID, e.id+"/")) {
			return nil, model.Locate(e.Node, n.Fault)
		} else if template, _ := templateOf(e.Root, n.ID); n.Inherited() && template == e.Node {
			nodes = append(nodes, n)
		}
	}
	for _, n := range nodes {
		if other := e.Root.Find("nodes", e.newID(n.ID)); !e.keepIDs && other.Exists() && other != e.Node && !strings.HasPrefix(other.Key(), e.id+"/") {
			e.Notef("%s: the id %q is taken, so the nodes keep ids such as %s", e.Owner.Name, other.Key(), n.ID)
			e.keepIDs = true
		}
	}
	return nodes, err
}

func (e *embedding) newID(id string) string {
	if e.keepIDs {
		return id
	}
	return strings.TrimPrefix(id, e.id+"/")
}

// bringLists gives the scene the template's resources, which its script may ask for by name.
func (e *embedding) bringLists() {
	for _, l := range lists {
		for entry := range e.inner.root.Each(l.name) {
			if l.path != "" && !e.Root.Find(l.name, entry.Key()).Exists() {
				e.Root.Append(l.name).CopyFrom(entry)
			}
		}
	}
}

// looks returns those of this scene, the default layout's first, and then those of the scenes further out.
func (e *embedding) looks(nodes []Node, outer []index.Use) (looks []look) {
	gather := func(f *project.File, prefix string) {
		root, _ := f.Root() // the index has read it
		for _, layout := range append([]document.Node{{}}, root.List("layouts")...) {
			v := view{f.Project(), root, layout}
			for _, original := range nodes {
				// The scenes further out keep their overrides, so only what the template node did is theirs to make up for.
				if isTop := original.Parent == e.id; isTop || f == e.Owner {
					n := v.find(prefix + original.ID)
					l := look{placing{f, v, prefix + e.newID(original.ID), n.Effective()}, f == e.Owner && !layout.Exists() && len(n.scenes) == 2, f != e.Owner}
					if l.want.Set("parent", e.newID(original.Parent)); isTop {
						e.flatten(l.want, v.find(prefix+e.id))
					}
					if f == e.Owner {
						e.nameResources(l.want, n)
					}
					looks = append(looks, l)
				}
			}
		}
	}
	gather(e.Owner, "")
	slices.SortStableFunc(outer, func(a, b index.Use) int {
		return strings.Count(a.Node.Text(), "/") - strings.Count(b.Node.Text(), "/")
	})
	for _, u := range outer {
		if isStubOf(u) {
			gather(u.File, u.Node.Text()[:u.Span.Start])
		}
	}
	return looks
}

// isStubOf reports whether a use is the id of the very node's stub.
func isStubOf(u index.Use) bool {
	stub := u.Node.Parent()
	return u.Node.Name() == "id" && stub.Parent() == stub.Document().Root() && u.Span.End == len(stub.Key())
}

// flatten gives a root node of the template what the template node does to it, as the build does.
func (e *embedding) flatten(block document.Node, template Node) {
	above := template.Effective()
	if field.Transform(above) != geom.Identity {
		model.Reparent(e.Scope, block, []document.Node{above}, nil)
	}
	if block.Set("parent", e.Node.String("parent")); block.Bool("inherit_alpha") {
		block.SetFloat("alpha", block.Float("alpha")*above.Float("alpha"))
		block.SetBool("inherit_alpha", above.Bool("inherit_alpha"))
	}
	block.SetBool("enabled", block.Bool("enabled") && above.Bool("enabled"))
	if !e.hasLayer(block.String("layer")) {
		block.Set("layer", above.String("layer"))
	}
}

// hasLayer reports whether a layer may count. Only those of the outermost scene do.
func (e *embedding) hasLayer(name string) bool {
	return name != "" && (e.isUsed || e.Root.Find("layers", name).Exists())
}

// nameResources has a node's fields name in this scene the files that they name now.
func (e *embedding) nameResources(block document.Node, n Node) {
	for _, l := range lists {
		if l.path == "" {
			continue
		} else if entry := n.Resource(l.use); entry.Name() == l.name && len(n.scenes) == 2 {
			holder, use := holderOf(block, l.use)
			name, rest := cutName(l.use, holder.String(use))
			holder.Set(use, l.ensure(e.Scope, entry.String(l.path), name)+rest)
		}
	}
	switch layer := block.String("layer"); {
	case len(n.scenes) > 2 && n.Source("layer") == n.Base: // it stays in a template
	case e.hasLayer(layer):
		e.Root.EnsureKeyed("layers", layer)
	default:
		block.Unset("layer")
	}
}

// followStubs takes the template node out of the scenes further out.
func (e *embedding) followStubs(outer []index.Use) error {
	var through []index.Use
	for _, u := range outer {
		if isStubOf(u) {
			discard(u.Node.Parent())
		} else if u.Span.End < len(u.Node.Text()) && !e.keepIDs {
			u.Span.End++
			through = append(through, u)
		}
	}
	return index.Rewrite(through, func(index.Use) string { return "" })
}

// replace puts the template's own nodes in the place of the template node and its stubs.
func (e *embedding) replace(looks []look) error {
	var added []document.Node
	for _, l := range looks {
		if l.isOwn {
			added = append(added, e.Node.InsertBefore())
		}
	}
	if d, _ := e.Definition(); !e.keepIDs {
		e.Index.NoteMove(d, "")
	}
	for _, block := range subtree(e.Node) {
		discard(block)
	}
	for _, l := range looks {
		if !l.isOwn {
			continue
		}
		block := added[0]
		block.CopyFrom(l.want, "id", "template_node_child")
		block.Set("id", l.id)
		reshape(e.Scope, l.id)
		if err := plant(e.Scope, block); err != nil {
			return err
		}
		added = added[1:]
	}
	reshape(e.Scope)
	return catchUp(e.Owner)
}

// restore overrides the fields in which a node differs from its look.
func (l look) restore() {
	n := l.view.find(l.id)
	if l.isOwn || !n.Base.Exists() {
		return
	}
	now := n.Effective()
	for i := range nodeMessage.Fields {
		f := &nodeMessage.Fields[i]
		isResource := slices.ContainsFunc(lists, func(l list) bool { return l.use == f.Name && l.path != "" })
		if !isStructural(f.Name) && f.Name != properties && !document.SameField(l.want, now, f.Name) && (!l.isOuter || !isResource) {
			override(l.file, l.view, l.view.find(l.id), f, l.want)
		}
	}
	for entry := range l.want.Each(properties) {
		if !l.isOuter && !document.Same(entry, now.Find(properties, entry.Key())) {
			putProperty(overridingBlock(l.file, l.view, l.view.find(l.id)), entry)
		}
	}
}
