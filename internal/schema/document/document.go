// Package document joins a parsed file to the schema: typed reading and editing
// of fields at any depth, and printing under the editor's rules.
package document

import (
	"fmt"
	"sync"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// Document is one file. Any number of goroutines may read it, until one edits it.
type Document struct {
	Name string // as messages show it
	Type *schema.Type

	src    []byte
	root   layer
	faults []Fault

	extended  bool
	linesOnce sync.Once
	lines     *text.Lines

	emptied []Node // optional blocks that may have nothing left to say
	habit   habit

	observer func(Node)
}

// A layer is the file itself, or the message inside one of its strings.
type layer struct {
	*pbtext.Tree
	doc      *Document
	catalog  *schema.Catalog // what its tags mean
	message  *schema.Message // nil for a component type that the schema lacks
	host     Node
	inner    map[pbtext.ID]*layer
	indexes  map[pbtext.ID]*index
	mentions map[string]map[string][]pbtext.ID // by field name, then text
	unsorted bool                              // when it was parsed, the fields of some block may not have been in the editor's order
	repeats  bool                              // some singular field is given twice
}

// Fault is a syntax error, in the file or in embedded data.
type Fault struct {
	*pbtext.Error
	Target string
}

// Parse reads a file and all its embedded data. What does not parse is listed by Faults;
// the rest of the document can still be read.
func Parse(name string, kind *schema.Type, src []byte) *Document {
	return parseIn(nil, name, kind, src)
}

// Reprint is Parse for a document that is only needed to print it, in one goroutine. Its memory goes to the next.
func Reprint(name string, kind *schema.Type, src []byte, printer func(*Document) ([]byte, error)) (printed []byte, err error) {
	pbtext.WithRoom(func(room *pbtext.Room) { printed, err = printer(parseIn(room, name, kind, src)) })
	return printed, err
}

func parseIn(room *pbtext.Room, name string, kind *schema.Type, src []byte) *Document {
	d := &Document{Name: name, Type: kind, src: src}
	tree, err := room.Parse(src)
	if err != nil {
		d.faults = append(d.faults, Fault{Error: err})
		return d
	}
	d.root = layer{Tree: tree, doc: d, catalog: kind.Catalog(), message: kind.Message()}
	d.root.bindAll()
	return d
}

// New starts a file that has only the fields that must be written.
func New(name string, kind *schema.Type) *Document {
	d := Parse(name, kind, nil)
	d.Root().Complete()
	return d
}

// Root returns the file's message; it does not exist if the file itself does not parse.
func (d *Document) Root() Node {
	if d.root.Tree == nil {
		return Node{}
	}
	return Node{&d.root, pbtext.Root}
}

// EmbedsExtension reports whether some embedded component is not one of the engine's own.
func (d *Document) EmbedsExtension() bool { return d.extended }

// Source returns the bytes that were parsed.
func (d *Document) Source() []byte { return d.src }

// Edited reports whether anything was set, added or removed, even if it was then put back.
func (d *Document) Edited() bool { return d.root.Tree != nil && d.root.Edited() }

// Faults returns the syntax errors, at most one for each layer.
func (d *Document) Faults() []Fault { return d.faults }

// Err returns the first syntax error, or nil.
func (d *Document) Err() error {
	if len(d.faults) == 0 {
		return nil
	}
	return d.Describe(d.faults[0])
}

// Rule returns the id of the rule that reports the fault.
func (f Fault) Rule() string {
	if f.Cause == pbtext.DoubledBackslash {
		return "doubled-backslash"
	}
	return "syntax"
}

// Describe turns a syntax error into a finding.
func (d *Document) Describe(fault Fault) *diag.Finding {
	f := d.Over(fault.Span)
	f.Rule, f.Target, f.Message = fault.Rule(), fault.Target, fault.Message
	return f
}

// At starts a finding at an offset of the source.
func (d *Document) At(offset int) *diag.Finding { return d.Over(text.Span{Start: offset, End: offset}) }

// Over starts a finding about a stretch of the source.
func (d *Document) Over(span text.Span) *diag.Finding {
	d.linesOnce.Do(func() { d.lines = text.NewLines(d.src) })
	return diag.Over(d.Name, d.lines, span)
}

// Bytes returns the file with its edits made and verified. Every other byte is as it was.
func (d *Document) Bytes() ([]byte, error) {
	if !d.Edited() {
		return d.src, nil
	}
	d.prune()
	out, err := d.root.Render()
	if err != nil {
		return nil, fmt.Errorf("%s: %w; nothing was written. Please report this", d.Name, err)
	}
	return out, nil
}

// Means reports whether a text says what the document does, however it is spelled.
func (d *Document) Means(text []byte) bool {
	if d.root.Matches(text) { // only the layout differs, which takes no second document to see
		return true
	}
	other := Parse(d.Name, d.Type, text)
	return other.Err() == nil && Same(d.Root(), other.Root())
}

// bindAll joins a whole layer to the schema.
func (l *layer) bindAll() {
	l.bind(pbtext.Root, l.message)
	for _, list := range l.EmptyLists() {
		block := Node{l, list.Parent}
		f := block.field(string(l.Source()[list.Name.Start:list.Name.End]))
		if f == nil || f.Is(schema.Repeated) && (list.Colon || f.Kind == schema.Block) {
			continue
		}
		message := f.Name + " takes one value, not a list"
		if f.Is(schema.Repeated) {
			message = `expected ":" after ` + f.Name
		}
		l.doc.faults = append(l.doc.faults, Fault{&pbtext.Error{Span: l.OuterSpan(list.Name), Message: message}, block.Target()})
		return
	}
}

// bind tags each field of a block with its place in the schema, and opens embedded data.
func (l *layer) bind(block pbtext.ID, message *schema.Message) {
	var fields []schema.Field
	if message != nil {
		fields = message.Fields
	}
	var seen uint64
	var embeds bool
	tree, count, guess := l.Tree, 0, 0
	for id := tree.First(block); id != pbtext.Root; id = tree.Next(id) {
		count++
		// Fields nearly always come in order, so the search starts at the last match.
		var field *schema.Field
		name := tree.Name(id)
		for range fields {
			if other := fields[guess].Name; len(other) == len(name) && other[0] == name[0] && (len(name) == 1 || other == string(name)) {
				field = &fields[guess]
				break
			}
			if guess++; guess == len(fields) {
				guess = 0
			}
		}
		var inner *schema.Message
		if field == nil {
			tree.SetTag(id, 0)
			l.unsorted = true
		} else {
			tree.SetTag(id, field.ID)
			if seen>>guess != 0 || field.Is(schema.Map|schema.Oneof) { // this field, or a later one, has been seen
				l.repeats = l.repeats || seen&(1<<guess) != 0 && !field.Is(schema.Repeated)
				l.unsorted = l.unsorted || seen>>guess > 1 || field.Is(schema.Map|schema.Oneof)
			}
			seen |= 1 << guess
			embeds = embeds || field.Is(embedding)
			inner = field.Message()
		}
		if tree.Kind(id) == pbtext.Block {
			l.bind(id, inner)
		}
	}
	if count > indexFrom && message != nil {
		l.buildIndex(block, message)
	}
	if embeds {
		Node{l, block}.openData()
	}
}

const embedding = schema.EmbedsObject | schema.EmbedsComponent

// openData parses the data of an embedded object or component.
func (n Node) openData() {
	data := n.Get("data")
	if !data.Exists() || n.l.Kind(data.id) != pbtext.String {
		return
	}
	delete(n.l.inner, data.id)
	kind := n.EmbeddedType()
	n.l.doc.extended = n.l.doc.extended || kind == nil || kind.Library != ""
	tree, err := n.l.Open(data.id)
	if err != nil {
		if kind != nil { // a type from an extension may use any format
			n.l.doc.faults = append(n.l.doc.faults, Fault{err, n.Target()})
		}
		return
	}
	inner := &layer{Tree: tree, doc: n.l.doc, catalog: n.l.catalog, host: data}
	if kind != nil {
		inner.catalog, inner.message = kind.Catalog(), kind.Message()
	}
	tree.KeepStringsWhole = data.Field().Is(schema.EmbedsObject)
	if n.l.inner == nil {
		n.l.inner = map[pbtext.ID]*layer{}
	}
	n.l.inner[data.id] = inner
	inner.bindAll()
}

// EmbeddedType returns the type of the data in an embedded object or component, if the schema has it.
func (n Node) EmbeddedType() *schema.Type {
	switch data := n.field("data"); {
	case data == nil || !data.Is(embedding):
		return nil
	case data.Is(schema.EmbedsObject):
		return n.l.catalog.TypeByExtension("go")
	}
	return n.l.catalog.TypeByExtension(n.String("type"))
}
