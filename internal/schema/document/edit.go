package document

import (
	"slices"
	"strconv"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// This file edits a document. Field names must be the schema's and values must be spelled
// as the editor would; package field turns what users type into such calls.

// Set gives a singular scalar field a value. The present value changes nothing, and an
// optional field that gets its default is removed, unless the file spells defaults out.
func (n Node) Set(name, spelled string) {
	f := n.field(name)
	present := n.chosen(f)
	drops := omissible(f) && isDefault(f, spelled)
	switch {
	case present.Exists() && present.holds(spelled):
	case drops && !present.Exists():
	case drops && !n.l.doc.spellsDefaults():
		n.Unset(name)
	case present.Exists():
		present.SetValue(spelled)
	default:
		n.clearOneof(f)
		n.add(f, n.placeFor(f), spelled)
	}
}

// chosen is get, but for a member of a oneof that a later member replaces.
func (n Node) chosen(f *schema.Field) Node {
	if present := n.get(f); !f.Is(schema.Oneof) || present.Counts() {
		return present
	}
	return Node{}
}

func (n Node) holds(spelled string) bool {
	present := n.Text()
	bothZero := n.Field() != nil && n.Field().Kind.IsFloat() && present == "-0.0" && spelled == "0.0"
	return (present == spelled || bothZero) && n.Problem() == "" && !n.Opened().edited()
}

func (n Node) edited() bool { return n.Exists() && n.l.Edited() }

// SetValue changes a scalar where it stands, such as one value of a list.
func (n Node) SetValue(spelled string) {
	f := n.Field()
	if n.holds(spelled) {
		return
	}
	if f == nil {
		n.l.SetValue(n.id, n.l.Kind(n.id), []byte(spelled))
		n.tellObserver()
		return
	}
	parent := n.Parent()
	if n.IsBlock() || n.l.InList(n.id) && !f.Is(schema.Repeated) { // malformed, so it cannot be mended in place
		n.Remove()
		parent.add(f, parent.placeFor(f), spelled)
		return
	}
	n.l.doc.learnHabit()
	n.l.SetValue(n.id, formOf(f), []byte(spelled))
	parent.noteEmptied()
	n.changed()
}

// changed keeps what depends on a scalar up to date.
func (n Node) changed() {
	f, parent := n.Field(), n.Parent()
	n.noteMention()
	if f.Is(schema.Repeated) {
		n.rekey()
	} else if list := parent.Field(); list != nil && list.Key == f.Name {
		parent.rekey()
	}
	if f.Is(embedding) || n.typesData() {
		parent.openData()
	}
	n.tellObserver()
}

// typesData reports whether the field says how the data beside it is read.
func (n Node) typesData() bool {
	f := n.Field()
	return f != nil && f.Name == "type" && n.Parent().Is("EmbeddedComponent")
}

// SetFloat sets a number of any kind.
func (n Node) SetFloat(name string, number float64) { n.Set(name, spell(n.field(name), number)) }

// SetInt sets an integer.
func (n Node) SetInt(name string, number int) { n.SetFloat(name, float64(number)) }

// SetBool sets a boolean or a 0/1 flag.
func (n Node) SetBool(name string, truth bool) {
	number := 0.0
	if truth {
		number = 1
	}
	n.SetFloat(name, number)
}

func spell(f *schema.Field, number float64) string {
	switch {
	case f.Kind.IsFloat():
		return string(AppendFloat(nil, number, FloatBits(f.Kind)))
	case f.Kind == schema.Bool:
		return strconv.FormatBool(number != 0)
	}
	return strconv.FormatInt(int64(number), 10)
}

// SetVector sets the first axes of a vector or quaternion field and leaves the rest.
func (n Node) SetVector(name string, axes ...float64) { n.Ensure(name).SetAxes(axes...) }

// SetAxes sets the first axes of a vector or quaternion block.
func (n Node) SetAxes(axes ...float64) {
	for i, number := range axes[:min(len(axes), n.Message().Axes)] {
		n.SetFloat(n.Message().Fields[i].Name, number)
	}
}

// Ensure returns a singular block, adding it if need be. An optional one that
// still holds only defaults when the file is written is left out.
func (n Node) Ensure(name string) Node {
	f := n.field(name)
	if present := n.chosen(f); present.IsBlock() {
		return present
	}
	n.removeAll(name)
	n.clearOneof(f)
	block := n.add(f, n.placeFor(f), "")
	n.l.doc.emptied = append(n.l.doc.emptied, block)
	return block
}

// Append adds an entry to a list of blocks, last, with the fields that must be written.
func (n Node) Append(list string) Node {
	f := n.field(list)
	return n.add(f, n.placeFor(f), "")
}

// AppendValue adds a scalar to a list: last, or in its place if the editor keeps the list sorted.
func (n Node) AppendValue(list, spelled string) Node {
	f := n.field(list)
	if f.Is(schema.Sorted) {
		return n.addSorted(f, spelled)
	}
	return n.add(f, n.placeFor(f), spelled)
}

// AppendKeyed adds a block with that key to a list: last, or in its place if the editor keeps the list sorted.
func (n Node) AppendKeyed(list, key string) Node {
	f := n.field(list)
	var entry Node
	if f.Is(schema.Sorted) {
		entry = n.addSorted(f, key)
	} else {
		entry = n.Append(list)
	}
	entry.Set(f.Key, key)
	return entry
}

// EnsureKeyed returns the entry of a list that has the key, adding it if need be.
func (n Node) EnsureKeyed(list, key string) Node {
	if entry := n.Find(list, key); entry.Exists() {
		return entry
	}
	return n.AppendKeyed(list, key)
}

// InsertAfter adds a block to the list that n is in, directly behind n.
func (n Node) InsertAfter() Node { return n.Parent().add(n.Field(), n.id, "") }

// InsertBefore adds a block to the list that n is in, directly in front of n.
func (n Node) InsertBefore() Node {
	place := n.l.Previous(n.id)
	for n.l.Removed(place) {
		place = n.l.Previous(place)
	}
	return n.Parent().add(n.Field(), place, "")
}

// SetList makes a list of scalars hold these values, changing only what differs.
func (n Node) SetList(list string, values []string) {
	f, present := n.field(list), n.List(list)
	for len(present) > 0 && len(values) > 0 && present[len(present)-1].holds(values[len(values)-1]) && len(present) != len(values) {
		present, values = present[:len(present)-1], values[:len(values)-1]
	}
	for i, entry := range present {
		if i < len(values) {
			entry.SetValue(values[i])
		} else {
			entry.Remove()
		}
	}
	if len(values) <= len(present) {
		return
	}
	after := n.placeBeforeFirst(f, func(Node) bool { return true })
	if len(present) > 0 {
		after = present[len(present)-1].id
	}
	for _, spelled := range values[len(present):] {
		after = n.add(f, after, spelled).id
	}
}

// SetFloats makes a list of numbers hold these values.
func (n Node) SetFloats(list string, numbers []float64) {
	values := make([]string, len(numbers))
	for i, number := range numbers {
		values[i] = spell(n.field(list), number)
	}
	n.SetList(list, values)
}

// AddUnknown adds a field that the schema lacks, behind others of that name or else last.
func (n Node) AddUnknown(name string, form pbtext.Kind, spelled string) Node {
	after := n.Get(name)
	if !after.Exists() {
		for after = range n.Children() {
		}
	}
	parent := n.id
	if after.Exists() {
		parent = n.l.Parent(after.id)
	}
	added := Node{n.l, n.l.Insert(parent, after.id, name, form, []byte(spelled))}
	added.tellObserver()
	return added
}

// Unset puts a field back to its default: it goes, unless it must be written.
func (n Node) Unset(name string) {
	f := n.field(name)
	if f == nil || !f.Is(schema.Required|schema.AlwaysWritten) {
		n.removeAll(name)
		return
	}
	switch present := n.get(f); {
	case f.Kind == schema.Block:
		block := n.Ensure(name)
		for _, child := range slices.Collect(block.Children()) {
			block.Unset(child.Name())
		}
	case present.Exists() || f.Is(schema.Required):
		n.Set(name, f.Default)
	}
}

func (n Node) removeAll(name string) {
	for _, child := range n.List(name) {
		child.Remove()
	}
}

// Remove takes the node out of its block. It does nothing to an absent node.
// Earlier values of a singular field go with it, since they would otherwise count again.
func (n Node) Remove() {
	if !n.Exists() {
		return
	}
	n.l.doc.learnHabit()
	f, parent := n.Field(), n.Parent()
	if n.l.repeats && f != nil && !f.Is(schema.Repeated) && n.Counts() {
		for twin := range parent.Each(f.Name) {
			n.l.Remove(twin.id)
		}
	}
	n.l.Remove(n.id)
	parent.noteEmptied()
	if list := parent.Field(); f != nil && list != nil && list.Key == f.Name {
		parent.rekey()
	}
	if n.typesData() {
		parent.openData()
	}
	n.tellObserver()
}

// Reorder puts the entries of one list in that order, moving as few as it can.
func Reorder(entries []Node) {
	if len(entries) == 0 {
		return
	}
	ids := make([]pbtext.ID, len(entries))
	for i, entry := range entries {
		ids[i] = entry.id
	}
	parent := entries[0].Parent()
	parent.l.Reorder(slices.DeleteFunc(ids, func(id pbtext.ID) bool { return parent.l.Parent(id) != parent.id }))
	if parent.index() != nil {
		parent.l.buildIndex(parent.id, parent.Message())
	}
}

// MoveBeside puts a list entry directly before or after another. Without another, it goes last.
func (n Node) MoveBeside(other Node, after bool) {
	l, f, parent := n.l, n.Field(), n.Parent()
	place := other.id
	switch {
	case !other.Exists():
		place = parent.placeFor(f)
	case !after:
		place = l.Previous(other.id)
	}
	stays := other == n || place == n.id || l.Next(n.id) == l.Next(place) && place != pbtext.Root || other.Exists() && !after && l.Next(n.id) == other.id
	if stays || place != pbtext.Root && l.Next(place) == n.id {
		return
	}
	vacated := l.Move(n.id, place)
	if ix := parent.index(); ix != nil {
		for _, ends := range [][]pbtext.ID{ix.first, ix.last} {
			if ends[f.Index] == n.id {
				ends[f.Index] = vacated
			}
		}
		ix.placed(l, f, n.id, place)
	}
}

// SortList puts a list in the order of its keys.
func (n Node) SortList(list string) {
	f, entries := n.field(list), n.List(list)
	slices.SortStableFunc(entries, func(a, b Node) int { return CompareKeys(f, a.Key(), b.Key()) })
	Reorder(entries)
}
