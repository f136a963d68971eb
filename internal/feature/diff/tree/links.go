package tree

import (
	"slices"
	"strings"
	"sync"
)

// A Link is a field whose text names an entry of one of the file's top lists.
type Link struct {
	Holders string // the top list whose entries have the field; a layout's nodes count as nodes
	Field   string
	List    string
}

// LinksOf returns a file's links. Those to nodes and objects come last, since their entries hold the others.
func LinksOf(root *Node) []Link {
	switch root.Kind() {
	case "Collection":
		return []Link{{Objects, "parent", Objects}}
	case "Gui":
		return []Link{
			{"nodes", "font", "fonts"}, {"nodes", "texture", "textures"}, {"nodes", "material", "materials"},
			{"nodes", "particlefx", "particlefxs"}, {"nodes", "spine_scene", "resources"}, {"nodes", "layer", "layers"},
			{"nodes", "parent", "nodes"},
		}
	case "TextureProfiles":
		return []Link{{"path_settings", "profile", "profiles"}}
	case "TileSource":
		return []Link{{"convex_hulls", "collision_group", "collision_groups"}}
	}
	return nil
}

// Named splits a link's text into the entry's name and, for a texture, "/animation".
func (l Link) Named(text string) (name, rest string) {
	if i := strings.IndexByte(text, '/'); i >= 0 && l.Field == "texture" {
		return text[:i], text[i:]
	}
	return text, ""
}

// names maps one spelling of a list's keys to another.
type names map[string]string

// node translates a node's id. A stub's id starts with that of its template, so it follows the template.
func (m names) node(id string, stubs bool) string {
	if other, renamed := m[id]; renamed {
		return other
	}
	for end := strings.LastIndexByte(id, '/'); stubs && end > 0; end = strings.LastIndexByte(id[:end], '/') {
		if other, renamed := m[id[:end]]; renamed {
			return other + id[end:]
		}
	}
	return id
}

// rewrite returns a node with change applied to each kid. What does not change is shared.
func rewrite(n *Node, change func(*Node) *Node) *Node {
	var kids []*Node
	for i, kid := range n.Kids {
		if changed := change(kid); changed != kid {
			if kids == nil {
				kids = slices.Clone(n.Kids)
			}
			kids[i] = changed
		}
	}
	if kids == nil {
		return n
	}
	return n.WithKids(kids)
}

// rewriteList is rewrite for the entries of one of a block's lists.
func rewriteList(n *Node, name string, change func(*Node) *Node) *Node {
	return rewrite(n, func(l *Node) *Node {
		if l.Name != name || l.Form != List {
			return l
		}
		return rewrite(l, change)
	})
}

func withText(n *Node, field, text string) *Node {
	return rewrite(n, func(kid *Node) *Node {
		if kid.Name != field || kid.Text == text {
			return kid
		}
		kid = kid.Copy()
		kid.Text = text
		return kid.Seal()
	})
}

func WithKey(n *Node, key string) *Node {
	if n.Key != key {
		n = n.Copy()
		n.Key = key
	}
	return n
}

// respell changes the keys of a link's list, and every field that names one of them.
func respell(root *Node, l Link, other names) *Node {
	if len(other) == 0 {
		return root
	}
	own := ByKey(root.Get(l.List))
	translate := func(name string) string {
		return other.node(name, l.List == "nodes" && (own[name] == nil || own[name].IsStub()))
	}
	follow := func(holder *Node) *Node {
		if name, rest := l.Named(holder.TextOf(l.Field)); name != "" {
			return withText(holder, l.Field, translate(name)+rest)
		}
		return holder
	}
	root = rewriteList(root, l.Holders, follow)
	root = rewriteList(root, l.List, func(entry *Node) *Node { return WithKey(entry, translate(entry.Key)) })
	return rewriteList(root, "layouts", func(layout *Node) *Node {
		return rewriteList(layout, "nodes", func(n *Node) *Node {
			if n = follow(n); l.List == "nodes" {
				n = WithKey(withText(n, "id", translate(n.Key)), translate(n.Key))
			}
			return n
		})
	})
}

// UndoRenames returns a later version in the names of an earlier one. Only a renamed entry's own id still shows the rename.
func UndoRenames(before, after *Node, renames Renaming) *Node {
	for _, l := range LinksOf(after) {
		if l.List == "nodes" { // templates first, since their stubs follow them
			after = undoRenamesIn(before, after, l, renames, false)
		}
		after = undoRenamesIn(before, after, l, renames, l.List == "nodes")
	}
	return after
}

func undoRenamesIn(before, after *Node, l Link, renames Renaming, stubs bool) *Node {
	earlier, later := before.Get(l.List), after.Get(l.List)
	if earlier == nil || later == nil || Same(earlier, later) || stubs && !slices.ContainsFunc(later.Kids, (*Node).IsStub) {
		return after
	}
	former := names{}
	var from []int
	if renames != SureRenames {
		from = Match(earlier, later, renames)
	} else if from, _ = matchSurely(earlier, later, relinked(before, after, l)); !stubs {
		known := ByKey(earlier)
		for _, j := range LeftOver(from) {
			if entry := later.Kids[j]; entry.Key != "" && known[entry.Key] != nil && !entry.IsStub() && !hasTwinKey(later, from, entry.Key) {
				former[entry.Key] = entry.Key + Namesake
			}
		}
	}
	for j, i := range from {
		if entry := later.Kids[j]; i != Absent && entry.Key != earlier.Kids[i].Key && entry.IsStub() == stubs && entry.Key != "" && earlier.Kids[i].Key != "" {
			if !stubs || TemplateOf(entry.Key) == TemplateOf(earlier.Kids[i].Key) {
				former[entry.Key] = earlier.Kids[i].Key
			}
		}
	}
	if stubs {
		return respell(after, l, former)
	}
	return respellBack(after, l, former)
}

// Namesake is appended to the key of an entry that has the name of one in the base but may be another thing, which keeps the two apart.
const Namesake = "\x00"

// hasTwinKey reports whether a paired entry has the key too, as in a file whose ids repeat.
func hasTwinKey(l *Node, from []int, key string) bool {
	for j, entry := range l.Kids {
		if entry.Key == key && from[j] != Absent {
			return true
		}
	}
	return false
}

// relinked returns a test of whether an entry that used the old name now uses the new one.
// Few merges need the answer, so it is worked out on first use.
func relinked(before, after *Node, l Link) func(old, now string) bool {
	changes := sync.OnceValue(func() map[[2]string]bool {
		pairs, earlier, later := map[[2]string]bool{}, before.Get(l.Holders), after.Get(l.Holders)
		for j, i := range Match(earlier, later, SureRenames) {
			if i != Absent {
				old, _ := l.Named(earlier.Kids[i].TextOf(l.Field))
				now, _ := l.Named(later.Kids[j].TextOf(l.Field))
				pairs[[2]string{old, now}] = true
			}
		}
		return pairs
	})
	return func(old, now string) bool { return changes()[[2]string{old, now}] }
}

// respellBack is respell, after which a stub does not count as changed because its template was renamed.
func respellBack(root *Node, l Link, former names) *Node {
	if root = respell(root, l, former); l.List != "nodes" || len(former) == 0 {
		return root
	}
	return rewriteList(root, "nodes", func(n *Node) *Node {
		if n.IsStub() {
			return withText(n, "id", former.node(n.ID(), true))
		}
		return n
	})
}

func TemplateOf(stub string) string {
	template, _, _ := strings.Cut(stub, "/")
	return template
}

// RedoRenames sets each key to its entry's id again, and changes every field that names it.
func RedoRenames(root *Node) *Node {
	for _, l := range LinksOf(root) {
		final, entries := names{}, root.Get(l.List).All()
		for _, entry := range entries {
			if id := entry.ID(); id != entry.Key && !entry.IsStub() {
				final[entry.Key] = id
			}
		}
		for _, entry := range entries {
			if id := entry.ID(); id != entry.Key && entry.IsStub() {
				final[entry.Key] = final.node(id, true)
			}
		}
		if root = respell(root, l, final); l.List == "nodes" && len(final) > 0 {
			root = rewriteList(root, "nodes", func(n *Node) *Node { return withText(n, "id", n.Key) })
		}
	}
	return root
}

// IsLinked reports whether a list's renames have been undone already.
func IsLinked(at *Place) bool {
	return at.Up != nil && at.Up.Up == nil && slices.ContainsFunc(LinksOf(at.Up.Node), func(l Link) bool { return l.List == at.Node.Name })
}
