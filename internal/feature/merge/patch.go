package merge

import (
	"cmp"
	"slices"

	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/feature/upgrade"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// A patcher edits a document that reads as one tree until it reads as another.
type patcher struct {
	doc     *document.Document
	project *project.Project
	// eager migrates every block that changes. Otherwise only those are in which a migration made the field.
	eager bool
	// originals holds each migrated document as it was written. Without it, new text is spelled in the style of this file.
	originals map[*document.Document]*document.Document
}

func (p *patcher) file(have, want *tree.Node) ([]byte, error) {
	root := p.doc.Root()
	p.block(root, have, want)
	switch want.Kind() {
	case "Collection":
		writeChildren(root, want)
	case "Gui":
		writeLayouts(root, have, want)
	}
	return p.doc.Bytes()
}

// block edits the fields that differ. For a new block, have is nil.
func (p *patcher) block(dst document.Node, have, want *tree.Node) {
	var changed []string
	for _, name := range tree.FieldNames(want, have) {
		if !tree.Same(have.Get(name), want.Get(name)) && !writtenElsewhere(dst, name) {
			changed = append(changed, name)
		}
	}
	if have != nil && len(changed) > 0 && (p.eager || slices.ContainsFunc(changed, func(name string) bool { return madeByMigration(have.Get(name)) })) {
		p.migrate(dst)
	}
	// One choice of a oneof must go before another comes.
	for _, name := range changed {
		if old := have.Get(name); want.Get(name) == nil && old.Form != tree.List && tree.PresenceCounts(want, old.Field) {
			dst.Unset(name)
		}
	}
	for _, name := range changed {
		old, now := have.Get(name), want.Get(name)
		switch n := cmp.Or(now, old); {
		case n.Form == tree.List:
			p.list(dst, old, now)
		case now == nil && tree.PresenceCounts(want, n.Field):
		default:
			if old == nil && want.Overrides && tree.PresenceCounts(want, n.Field) {
				dst.Unset(name) // what an older editor left there was not an override
			}
			p.field(dst, old, cmp.Or(now, tree.DefaultOf(n)))
		}
	}
	if have == nil && dst.Is("EmbeddedComponent") {
		dst.Data().Complete()
	} else if want.Overrides {
		listOverrides(dst, want)
	} else if dst.Is("CollisionShapes") && len(changed) > 0 {
		packShapes(dst, want)
	}
}

func (p *patcher) migrate(dst document.Node) {
	switch {
	case dst.Is("GuiNode"):
		upgrade.Node(dst)
	case dst.Is("Model"):
		upgrade.Model(dst, p.project)
	case dst.Is("EmbeddedComponent") && dst.Data().Is("Label"): // its scale moves out to the component
		upgrade.Block(dst.Data())
	case !p.eager || !dst.Is("Gui") || dst.Has("spine_scenes"):
		upgrade.Block(dst)
	}
}

func madeByMigration(n *tree.Node) bool {
	return n != nil && (n.Src.IsNew() || n.Form == tree.List && n.Field != nil && n.Field.Kind == schema.Block && slices.ContainsFunc(n.Kids, madeByMigration))
}

func (p *patcher) field(dst document.Node, have, want *tree.Node) {
	if have != nil && have.Form != want.Form {
		have = nil
	}
	switch {
	case want.IsValue():
		dst.Set(want.Name, want.Text)
		p.respell(dst.Get(want.Name), want)
	case want.Field.Kind == schema.Block && !dst.Has(want.Name) && p.spelling(want).Exists():
		dst.Ensure(want.Name).Paste(p.spelling(want))
	case want.Field.Kind == schema.Block:
		p.block(dst.Ensure(want.Name), have, want)
	default:
		if have == nil && want.Kind() == "" && want.Origin == nil { // a type from an extension keeps its own spelling
			dst.Set(want.Name, want.Src.Parent().String(want.Name))
			return
		}
		if !dst.Data().Exists() {
			dst.Set(want.Name, "")
		}
		p.block(dst.Data(), have, want)
	}
}

func texts(l *tree.Node) (all []string) {
	for _, entry := range l.All() {
		all = append(all, entry.Text)
	}
	return all
}

func (p *patcher) list(dst document.Node, have, want *tree.Node) {
	switch l := cmp.Or(want, have); {
	case l.IsCells():
		p.cells(dst, have, want)
	case l.Has(schema.Set):
		setMembers(dst, l.Name, texts(want))
	case l.Field != nil && l.Field.Kind != schema.Block:
		dst.SetList(l.Name, texts(want))
	case l.Field == nil:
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
func (p *patcher) twin(dst document.Node, entry *tree.Node) document.Node {
	if found := entry.Src.In(p.doc); found.Exists() {
		return found
	}
	// A migration made it, and has now made it here too.
	if all, position := dst.List(entry.Name), entry.Src.Position(); position < len(all) {
		return all[position]
	}
	return document.Node{}
}

// unknown edits the values of a field that the schema lacks, one by one.
func (p *patcher) unknown(dst document.Node, have, want *tree.Node) {
	name := cmp.Or(want, have).Name
	from, present := tree.Match(have, want, tree.NoRenames), dst.List(name)
	kept, order := make([]bool, len(present)), make([]document.Node, len(from))
	for j, entry := range want.All() {
		if i := from[j]; i != tree.Absent && i < len(present) && have.Kids[i].Form == entry.Form {
			order[j], kept[i] = present[i], true
			if entry.IsValue() && !tree.Same(have.Kids[i], entry) {
				present[i].SetValue(entry.Text)
			} else if !tree.Same(have.Kids[i], entry) {
				p.block(present[i], have.Kids[i], entry)
			}
		} else if order[j] = dst.AddUnknown(name, [...]pbtext.Kind{tree.Word: pbtext.Word, tree.Quoted: pbtext.String, tree.Block: pbtext.Block}[entry.Form], entry.Text); entry.Form == tree.Block {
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

func (p *patcher) entries(dst document.Node, have, want *tree.Node) {
	l, present := cmp.Or(want, have), make([]document.Node, len(have.All()))
	for i, entry := range have.All() {
		present[i] = p.twin(dst, entry)
	}
	from, kept := tree.Match(have, want, tree.SureRenames), make([]bool, len(present))
	keepOwnEntries(from, have, want)
	for j, i := range from {
		if i == tree.Absent {
			continue
		}
		old, now := have.Kids[i], want.Kids[j]
		if kept[i] = present[i].Exists() && old.Name == now.Name && (old.Kind() != "EmbeddedComponent" || old.TextOf("type") == now.TextOf("type")); !kept[i] {
			from[j] = tree.Absent
		}
	}
	wasSorted := l.Has(schema.Sorted) && slices.IsSorted(dst.Keys(l.Name))
	for i, entry := range present {
		if !kept[i] {
			entry.Remove()
		}
	}
	placed, moved, last := map[string][]document.Node{}, false, tree.Absent
	for j, entry := range want.All() {
		var target document.Node
		if i := from[j]; i == tree.Absent {
			if target = newEntry(dst, entry, placed[entry.Name]); target.IsNew() {
				p.fill(target, entry)
			} else {
				p.block(target, nil, entry)
			}
		} else if target, moved, last = present[i], moved || i < last, i; !tree.Same(have.Kids[i], entry) {
			p.block(target, have.Kids[i], entry)
		}
		placed[entry.Name] = append(placed[entry.Name], target)
	}
	if wasSorted {
		dst.SortList(l.Name)
	} else if moved && !l.Orderless() {
		for _, entries := range placed {
			document.Reorder(entries)
		}
	}
}

// keepOwnEntries pairs each entry that was made from one of the file's own with that one, whatever it is now like.
func keepOwnEntries(from []int, have, want *tree.Node) {
	free := map[*tree.Node]int{}
	for i, entry := range have.All() {
		free[entry] = i
	}
	for _, i := range from {
		if i != tree.Absent {
			delete(free, have.Kids[i])
		}
	}
	for _, j := range tree.LeftOver(from) {
		if i, own := free[want.Kids[j].Identity()]; own {
			from[j] = i
		}
	}
}

// newEntry adds a block behind those of its list that have their place, or takes over an empty holder of overrides.
func newEntry(dst document.Node, entry *tree.Node, placed []document.Node) document.Node {
	if entry.HoldsOverrides() {
		if empty := dst.Find(entry.Name, entry.Key); empty.Exists() && !slices.Contains(placed, empty) {
			return empty
		}
	}
	if len(placed) > 0 {
		return placed[len(placed)-1].InsertAfter()
	}
	if first := dst.First(entry.Name); first.Exists() {
		return first.InsertBefore()
	}
	return dst.Append(entry.Name)
}

func (p *patcher) cells(layer document.Node, have, want *tree.Node) {
	var last []document.Node
	for here := range tree.EachCell(have, want, nil) {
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
		} else if !tree.Same(old, now) {
			cell.CopyFrom(now.Src)
		}
	}
}
