package diff

import (
	"cmp"
	"slices"

	"github.com/refold/refold/internal/feature/upgrade"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// A patcher edits a document that reads as one tree until it reads as another.
type patcher struct {
	doc *document.Document
	// eager migrates every block that changes. Otherwise only those are in which a migration made the field.
	eager bool
	// originals holds each migrated document as it was written. Without it, new text is spelled in the style of this file.
	originals map[*document.Document]*document.Document
}

func (p *patcher) file(have, want *node) ([]byte, error) {
	root := p.doc.Root()
	p.block(root, have, want)
	switch want.kind() {
	case "Collection":
		writeChildren(root, want)
	case "Gui":
		writeLayouts(root, have, want)
	}
	return p.doc.Bytes()
}

// block edits the fields that differ. For a new block, have is nil.
func (p *patcher) block(dst document.Node, have, want *node) {
	var changed []string
	for _, name := range fieldNames(want, have) {
		if !same(have.get(name), want.get(name)) && !writtenElsewhere(dst, name) {
			changed = append(changed, name)
		}
	}
	if have != nil && len(changed) > 0 && (p.eager || slices.ContainsFunc(changed, func(name string) bool { return madeByMigration(have.get(name)) })) {
		p.migrate(dst)
	}
	// One choice of a oneof must go before another comes.
	for _, name := range changed {
		if old := have.get(name); want.get(name) == nil && old.form != list && presenceCounts(want, old.field) {
			dst.Unset(name)
		}
	}
	for _, name := range changed {
		old, now := have.get(name), want.get(name)
		switch n := cmp.Or(now, old); {
		case n.form == list:
			p.list(dst, old, now)
		case now == nil && presenceCounts(want, n.field):
		default:
			if old == nil && want.overrides && presenceCounts(want, n.field) {
				dst.Unset(name) // what an older editor left there was not an override
			}
			p.field(dst, old, cmp.Or(now, defaultOf(n)))
		}
	}
	if have == nil && dst.Is("EmbeddedComponent") {
		dst.Data().Complete()
	} else if want.overrides {
		listOverrides(dst, want)
	} else if dst.Is("CollisionShapes") && len(changed) > 0 {
		packShapes(dst, want)
	}
}

func (p *patcher) migrate(dst document.Node) {
	switch {
	case dst.Is("GuiNode"):
		upgrade.Node(dst)
	case dst.Is("EmbeddedComponent") && dst.Data().Is("Label"): // its scale moves out to the component
		upgrade.Block(dst.Data())
	case !p.eager || !dst.Is("Gui") || dst.Has("spine_scenes"):
		upgrade.Block(dst)
	}
}

func madeByMigration(n *node) bool {
	return n != nil && (n.src.IsNew() || n.form == list && n.field != nil && n.field.Kind == schema.Block && slices.ContainsFunc(n.kids, madeByMigration))
}

func (p *patcher) field(dst document.Node, have, want *node) {
	if have != nil && have.form != want.form {
		have = nil
	}
	switch {
	case want.isValue():
		dst.Set(want.name, want.text)
		p.respell(dst.Get(want.name), want)
	case want.field.Kind == schema.Block && !dst.Has(want.name) && p.spelling(want).Exists():
		dst.Ensure(want.name).Paste(p.spelling(want))
	case want.field.Kind == schema.Block:
		p.block(dst.Ensure(want.name), have, want)
	default:
		if have == nil && want.kind() == "" && want.origin == nil { // a type from an extension keeps its own spelling
			dst.Set(want.name, want.src.Parent().String(want.name))
			return
		}
		if !dst.Data().Exists() {
			dst.Set(want.name, "")
		}
		p.block(dst.Data(), have, want)
	}
}

func texts(l *node) (all []string) {
	for _, entry := range l.all() {
		all = append(all, entry.text)
	}
	return all
}

func (p *patcher) list(dst document.Node, have, want *node) {
	switch l := cmp.Or(want, have); {
	case l.isCells():
		p.cells(dst, have, want)
	case l.has(schema.Set):
		setMembers(dst, l.name, texts(want))
	case l.field != nil && l.field.Kind != schema.Block:
		dst.SetList(l.name, texts(want))
	case l.field == nil:
		p.unknown(dst, have, want)
	default:
		p.entries(dst, have, want)
	}
}

// setMembers makes a set hold these values, and leaves those that stay where they are.
func setMembers(dst document.Node, name string, members []string) {
	missing := make(map[string]bool, len(members))
	for _, member := range members {
		missing[member] = true
	}
	for _, present := range dst.List(name) {
		if _, wanted := missing[present.Text()]; wanted {
			missing[present.Text()] = false
		} else {
			present.Remove()
		}
	}
	for _, member := range members {
		if missing[member] {
			dst.AppendValue(name, member)
		}
	}
}

// twin finds an entry that was read in the document that is edited.
func (p *patcher) twin(dst document.Node, entry *node) document.Node {
	if found := entry.src.In(p.doc); found.Exists() {
		return found
	}
	// A migration made it, and has now made it here too.
	if all, position := dst.List(entry.name), entry.src.Position(); position < len(all) {
		return all[position]
	}
	return document.Node{}
}

// unknown edits the values of a field that the schema lacks, one by one.
func (p *patcher) unknown(dst document.Node, have, want *node) {
	name := cmp.Or(want, have).name
	from, present := match(have, want, noRenames), dst.List(name)
	kept, order := make([]bool, len(present)), make([]document.Node, len(from))
	for j, entry := range want.all() {
		if i := from[j]; i != absent && i < len(present) && have.kids[i].form == entry.form {
			order[j], kept[i] = present[i], true
			if entry.isValue() && !same(have.kids[i], entry) {
				present[i].SetValue(entry.text)
			} else if !same(have.kids[i], entry) {
				p.block(present[i], have.kids[i], entry)
			}
		} else if order[j] = dst.AddUnknown(name, [...]pbtext.Kind{word: pbtext.Word, quoted: pbtext.String, block: pbtext.Block}[entry.form], entry.text); entry.form == block {
			p.fill(order[j], entry)
		} else {
			p.respell(order[j], entry)
		}
	}
	for i, entry := range present {
		if !kept[i] {
			entry.Remove()
		}
	}
	document.Reorder(order)
}

func (p *patcher) entries(dst document.Node, have, want *node) {
	l, present := cmp.Or(want, have), make([]document.Node, len(have.all()))
	for i, entry := range have.all() {
		present[i] = p.twin(dst, entry)
	}
	from, kept := match(have, want, sureRenames), make([]bool, len(present))
	keepOwnEntries(from, have, want)
	for j, i := range from {
		if i == absent {
			continue
		}
		old, now := have.kids[i], want.kids[j]
		if kept[i] = present[i].Exists() && old.name == now.name && (old.kind() != "EmbeddedComponent" || old.textOf("type") == now.textOf("type")); !kept[i] {
			from[j] = absent
		}
	}
	wasSorted := l.has(schema.Sorted) && slices.IsSorted(dst.Keys(l.name))
	for i, entry := range present {
		if !kept[i] {
			entry.Remove()
		}
	}
	placed, moved, last := map[string][]document.Node{}, false, absent
	for j, entry := range want.all() {
		var target document.Node
		if i := from[j]; i == absent {
			if target = newEntry(dst, entry, placed[entry.name]); target.IsNew() {
				p.fill(target, entry)
			} else {
				p.block(target, nil, entry)
			}
		} else if target, moved, last = present[i], moved || i < last, i; !same(have.kids[i], entry) {
			p.block(target, have.kids[i], entry)
		}
		placed[entry.name] = append(placed[entry.name], target)
	}
	if wasSorted {
		dst.SortList(l.name)
	} else if moved && !l.orderless() {
		for _, entries := range placed {
			document.Reorder(entries)
		}
	}
}

// keepOwnEntries pairs each entry that was made from one of the file's own with that one, whatever it is now like.
func keepOwnEntries(from []int, have, want *node) {
	free := map[*node]int{}
	for i, entry := range have.all() {
		free[entry] = i
	}
	for _, i := range from {
		if i != absent {
			delete(free, have.kids[i])
		}
	}
	for _, j := range leftOver(from) {
		if i, own := free[want.kids[j].identity()]; own {
			from[j] = i
		}
	}
}

// newEntry adds a block behind those of its list that have their place, or takes over an empty holder of overrides.
func newEntry(dst document.Node, entry *node, placed []document.Node) document.Node {
	if entry.holdsOverrides() {
		if empty := dst.Find(entry.name, entry.key); empty.Exists() && !slices.Contains(placed, empty) {
			return empty
		}
	}
	if len(placed) > 0 {
		return placed[len(placed)-1].InsertAfter()
	}
	if first := dst.First(entry.name); first.Exists() {
		return first.InsertBefore()
	}
	return dst.Append(entry.name)
}

func (p *patcher) cells(layer document.Node, have, want *node) {
	var last []document.Node
	for here := range eachPlace(have, want, nil) {
		old, now := here[0], here[1]
		var cell document.Node
		switch {
		case now == nil:
			p.twin(layer, old).Remove()
			continue
		case old == nil:
			cell = newEntry(layer, now, last)
		default:
			cell = p.twin(layer, old)
		}
		if last = append(last[:0], cell); old == nil && p.asWritten(now).Exists() {
			cell.Paste(p.asWritten(now))
		} else if !same(old, now) {
			cell.CopyFrom(now.src)
		}
	}
}
