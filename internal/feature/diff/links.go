package diff

import (
	"slices"
	"strings"
	"sync"
)

// A link is a field whose text names an entry of one of the file's top lists.
type link struct {
	holders string // the top list whose entries have the field; a layout's nodes count as nodes
	field   string
	list    string
}

// linksOf returns a file's links. Those to nodes and objects come last, since their entries hold the others.
func linksOf(root *node) []link {
	switch root.kind() {
	case "Collection":
		return []link{{objects, "parent", objects}}
	case "Gui":
		return []link{
			{"nodes", "font", "fonts"}, {"nodes", "texture", "textures"}, {"nodes", "material", "materials"},
			{"nodes", "particlefx", "particlefxs"}, {"nodes", "spine_scene", "resources"}, {"nodes", "layer", "layers"},
			{"nodes", "parent", "nodes"},
		}
	case "TextureProfiles":
		return []link{{"path_settings", "profile", "profiles"}}
	case "TileSource":
		return []link{{"convex_hulls", "collision_group", "collision_groups"}}
	}
	return nil
}

// named splits a link's text into the entry's name and, for a texture, "/animation".
func (l link) named(text string) (name, rest string) {
	if i := strings.IndexByte(text, '/'); i >= 0 && l.field == "texture" {
		return text[:i], text[i:]
	}
	return text, ""
}

// names maps one spelling of a list's keys to another.
type names map[string]string

// node gives a node's other id. A stub's starts with that of its template.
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
func rewrite(n *node, change func(*node) *node) *node {
	var kids []*node
	for i, kid := range n.kids {
		if changed := change(kid); changed != kid {
			if kids == nil {
				kids = slices.Clone(n.kids)
			}
			kids[i] = changed
		}
	}
	if kids == nil {
		return n
	}
	return n.withKids(kids)
}

// rewriteList is rewrite for the entries of one of a block's lists.
func rewriteList(n *node, name string, change func(*node) *node) *node {
	return rewrite(n, func(l *node) *node {
		if l.name != name || l.form != list {
			return l
		}
		return rewrite(l, change)
	})
}

func withText(n *node, field, text string) *node {
	return rewrite(n, func(kid *node) *node {
		if kid.name != field || kid.text == text {
			return kid
		}
		kid = kid.copy()
		kid.text = text
		return kid.seal()
	})
}

func withKey(n *node, key string) *node {
	if n.key != key {
		n = n.copy()
		n.key = key
	}
	return n
}

// respell gives the entries of a link's list, and all that names them, their other keys.
func respell(root *node, l link, other names) *node {
	if len(other) == 0 {
		return root
	}
	own := byKey(root.get(l.list))
	translate := func(name string) string {
		return other.node(name, l.list == "nodes" && (own[name] == nil || own[name].isStub()))
	}
	follow := func(holder *node) *node {
		if name, rest := l.named(holder.textOf(l.field)); name != "" {
			return withText(holder, l.field, translate(name)+rest)
		}
		return holder
	}
	root = rewriteList(root, l.holders, follow)
	root = rewriteList(root, l.list, func(entry *node) *node { return withKey(entry, translate(entry.key)) })
	return rewriteList(root, "layouts", func(layout *node) *node {
		return rewriteList(layout, "nodes", func(n *node) *node {
			if n = follow(n); l.list == "nodes" {
				n = withKey(withText(n, "id", translate(n.key)), translate(n.key))
			}
			return n
		})
	})
}

// inNamesOfBase undoes the renames of both sides.
func inNamesOfBase(roots trio) trio {
	for _, v := range []side{ours, theirs} {
		roots[v] = undoRenames(roots[base], roots[v], sureRenames)
	}
	for _, l := range linksOf(roots[base]) {
		t := roots.get(l.list)
		if t[base] == nil || same(t[base], t[ours]) || same(t[base], t[theirs]) {
			continue
		}
		from := [3][]int{ours: match(t[base], t[ours], noRenames), theirs: match(t[base], t[theirs], noRenames)}
		renamed := shareRenames(t, from)
		for v, heirs := range guessHeirs(t, from) {
			paired := append(renamed[v], heirs...)
			roots[v] = rewrite(roots[v], func(kid *node) *node {
				if kid == t[v] {
					return markGuesses(kid, heirs)
				}
				return kid
			})
			former := names{}
			for _, j := range paired {
				former[t[v].kids[j].key] = t[base].kids[from[v][j]].key
			}
			roots[v] = respellBack(roots[v], l, former)
		}
	}
	return roots
}

// undoRenames returns a later version in the names of an earlier one. Only each renamed entry's own id is left to tell.
func undoRenames(before, after *node, renames renaming) *node {
	for _, l := range linksOf(after) {
		if l.list == "nodes" { // templates first, since their stubs follow them
			after = undoRenamesIn(before, after, l, renames, false)
		}
		after = undoRenamesIn(before, after, l, renames, l.list == "nodes")
	}
	return after
}

func undoRenamesIn(before, after *node, l link, renames renaming, stubs bool) *node {
	earlier, later := before.get(l.list), after.get(l.list)
	if earlier == nil || later == nil || same(earlier, later) || stubs && !slices.ContainsFunc(later.kids, (*node).isStub) {
		return after
	}
	former := names{}
	var from []int
	if renames != sureRenames {
		from = match(earlier, later, renames)
	} else if from, _ = matchSurely(earlier, later, relinked(before, after, l)); !stubs {
		known := byKey(earlier)
		for _, j := range leftOver(from) {
			if entry := later.kids[j]; entry.key != "" && known[entry.key] != nil && !entry.isStub() && !hasTwinKey(later, from, entry.key) {
				former[entry.key] = entry.key + namesake
			}
		}
	}
	for j, i := range from {
		if entry := later.kids[j]; i != absent && entry.key != earlier.kids[i].key && entry.isStub() == stubs && entry.key != "" && earlier.kids[i].key != "" {
			if !stubs || templateOf(entry.key) == templateOf(earlier.kids[i].key) {
				former[entry.key] = earlier.kids[i].key
			}
		}
	}
	if stubs {
		return respell(after, l, former)
	}
	return respellBack(after, l, former)
}

// namesake ends the key of an entry that has the name of one in the base, and may be another thing.
const namesake = "\x00"

// hasTwinKey reports whether a paired entry has the key too, as in a file whose ids repeat.
func hasTwinKey(l *node, from []int, key string) bool {
	for j, entry := range l.kids {
		if entry.key == key && from[j] != absent {
			return true
		}
	}
	return false
}

// relinked returns a test of whether some holder had one name, and has the other. Few merges ask, so it looks only then.
func relinked(before, after *node, l link) func(old, now string) bool {
	changes := sync.OnceValue(func() map[[2]string]bool {
		pairs, earlier, later := map[[2]string]bool{}, before.get(l.holders), after.get(l.holders)
		for j, i := range match(earlier, later, sureRenames) {
			if i != absent {
				old, _ := l.named(earlier.kids[i].textOf(l.field))
				now, _ := l.named(later.kids[j].textOf(l.field))
				pairs[[2]string{old, now}] = true
			}
		}
		return pairs
	})
	return func(old, now string) bool { return changes()[[2]string{old, now}] }
}

// respellBack is respell, after which a stub does not count as changed because its template was renamed.
func respellBack(root *node, l link, former names) *node {
	if root = respell(root, l, former); l.list != "nodes" || len(former) == 0 {
		return root
	}
	return rewriteList(root, "nodes", func(n *node) *node {
		if n.isStub() {
			return withText(n, "id", former.node(n.id(), true))
		}
		return n
	})
}

func templateOf(stub string) string {
	template, _, _ := strings.Cut(stub, "/")
	return template
}

// redoRenames makes the keys, and all that names them, the ids again.
func redoRenames(root *node) *node {
	for _, l := range linksOf(root) {
		final, entries := names{}, root.get(l.list).all()
		for _, entry := range entries {
			if id := entry.id(); id != entry.key && !entry.isStub() {
				final[entry.key] = id
			}
		}
		for _, entry := range entries {
			if id := entry.id(); id != entry.key && entry.isStub() {
				final[entry.key] = final.node(id, true)
			}
		}
		if root = respell(root, l, final); l.list == "nodes" && len(final) > 0 {
			root = rewriteList(root, "nodes", func(n *node) *node { return withText(n, "id", n.key) })
		}
	}
	return root
}

// isLinked reports whether a list's renames have been undone already.
func isLinked(at *place) bool {
	return at.up != nil && at.up.up == nil && slices.ContainsFunc(linksOf(at.up.node), func(l link) bool { return l.list == at.node.name })
}
