package diff

import (
	"errors"
	"slices"
	"strconv"

	"github.com/refold/refold/internal/feature/upgrade"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/physics"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/ini"
)

// File is one version of a file.
type File struct {
	Name    string // as messages show it
	Content []byte
}

// ErrGoSource is the reason that a .go file has no meaning here.
var ErrGoSource = errors.New("this is Go source code, not a Defold game object")

// Knows reports whether files of that name can be compared by meaning.
func Knows(name string) bool { return schema.TypeOf(name) != nil || isSettings(name) }

func isSettings(name string) bool { return schema.Extension(name) == "project" }

// Version is a file that was read.
type Version struct {
	File
	root     *node
	doc      *document.Document // upgraded; nil for game.project
	settings *ini.File
	comments []document.Comment
}

// Read reads a file as the type that typeName's extension gives, which Knows must accept.
func Read(f File, typeName string) (*Version, error) {
	if isSettings(typeName) {
		return readSettings(f)
	}
	kind := schema.TypeOf(typeName)
	if kind.Extension == "go" && project.IsGoSource(f.Content) {
		return nil, ErrGoSource
	}
	doc := document.Parse(f.Name, kind, f.Content)
	if _, err := doc.Format(); err != nil {
		return nil, err
	}
	v := &Version{File: f, doc: doc, comments: doc.Comments()}
	upgrade.Migrate(doc)
	v.root = readDocument(doc)
	return v, nil
}

// asWritten reads the version again, without the editor's migrations.
func (v *Version) asWritten() *node { return readDocument(v.parse()) }

func (v *Version) parse() *document.Document { return document.Parse(v.Name, v.doc.Type, v.Content) }

func readDocument(doc *document.Document) *node {
	root := readBlock(&node{form: block, src: doc.Root()})
	switch root.kind() {
	case "Collection":
		liftParents(root)
	case "Gui":
		trimLayouts(root)
	}
	return root.seal()
}

// readBlock fills in the kids of a block, and leaves it to be sealed.
func readBlock(n *node) *node {
	if n.src.Is("GuiNode") {
		n.overrides = n.isLayoutNodes() || n.src.Bool("template_node_child")
	}
	var last *node
	for child := range n.src.Children() {
		f := child.Field()
		if f != nil && (f.Is(schema.RuntimeOnly) || !child.Counts()) {
			continue
		}
		if f != nil && !f.Is(schema.Repeated) {
			if kid := readField(child); presenceCounts(n, f) || !atDefault(kid) || n.field != nil && f.Name == n.field.Key && kid.text != "" {
				n.kids = append(n.kids, kid)
			}
			continue
		}
		entry := readEntry(child)
		if entry.isBare() && !entry.isSceneNodes() {
			continue
		}
		if name := listName(entry); last == nil || last.name != name {
			if last = n.get(name); last == nil {
				last = &node{name: name, form: list, field: f}
				n.kids = append(n.kids, last)
			}
		}
		last.kids = append(last.kids, entry)
	}
	if n.overrides {
		liftOverrides(n)
	} else if n.src.Is("CollisionShapes") {
		liftShapes(n)
	}
	for _, kid := range n.kids {
		if kid.form == list {
			arrange(kid).seal()
		}
	}
	return n
}

func listName(entry *node) string {
	if entry.field != nil && entry.field.Kind == schema.Block {
		switch entry.field.Owner().Name {
		case "Collection":
			return objects
		case "GameObject":
			return components
		}
	}
	return entry.name
}

// arrange puts a list in the order that the file gives it no say in.
func arrange(l *node) *node {
	switch {
	case l.isCells():
		l.kids = arrangeCells(l.kids)
	case l.name == objects || l.name == components:
		if !slices.IsSortedFunc(l.kids, byField) {
			slices.SortStableFunc(l.kids, byField)
		}
	case l.has(schema.Set):
		seen := make(map[string]bool, len(l.kids))
		l.kids = slices.DeleteFunc(l.kids, func(member *node) bool {
			repeated := seen[member.text]
			seen[member.text] = true
			return repeated
		})
	}
	return l
}

func atDefault(n *node) bool {
	if n.form == block {
		return len(n.kids) == 0
	}
	return n.text == n.field.Default
}

func readField(src document.Node) *node {
	n := &node{name: src.Name(), field: src.Field(), src: src}
	switch inner := src.Opened(); {
	case inner.Exists():
		n.form, n.src = block, inner
		return readBlock(n).seal()
	case src.IsBlock():
		n.form = block
		return readBlock(n).seal()
	case src.IsQuoted():
		n.form, n.text = quoted, src.Text()
	default:
		if n.text = src.Text(); n.text == "-0.0" {
			n.text = "0.0"
		}
	}
	return n.seal()
}

func readEntry(src document.Node) *node {
	if src.Is("TileCell") {
		return readCell(src)
	}
	n := readField(src)
	switch {
	case n.form == block:
		if n.key = n.id(); n.key == "" && n.field != nil && n.field.Key != "" {
			if key := n.field.Message().Field(n.field.Key); key.Default != "" { // left out, as the first layer's may be
				n.key, n.kids = key.Default, append(n.kids, valueOf(key, key.Default))
			}
			n.seal()
		}
	case n.has(schema.Set):
		n.key = n.text
		n.seal()
	case n.field == nil && n.form == word:
		n.sum = (&node{name: n.name, text: plainNumber(n.text)}).seal().sum
	}
	return n
}

// plainNumber gives 1 and 1.0 one spelling. Longer words are left, since a double might not tell them apart.
func plainNumber(text string) string {
	if number, err := strconv.ParseFloat(text, 64); err == nil && len(text) < 16 {
		return strconv.FormatFloat(number, 'g', -1, 64)
	}
	return text
}

// valueOf makes a field that the file does not spell out.
func valueOf(f *schema.Field, text string) *node {
	n := &node{name: f.Name, field: f, text: text}
	switch f.Kind {
	case schema.Block:
		n.form = block
	case schema.String, schema.Bytes:
		n.form = quoted
	}
	return n.seal()
}

// liftOverrides makes the fields of a stub or a layout's node those that it lists. Numbers that name no such field stay listed.
func liftOverrides(n *node) {
	message, listed := n.src.Message(), map[string]bool{}
	numbers := n.get("overridden_fields")
	if numbers != nil {
		numbers.kids = slices.DeleteFunc(numbers.kids, func(number *node) bool {
			f := message.FieldByNumber(int(number.src.Number()))
			if f == nil || !presenceCounts(n, f) {
				return false
			}
			if listed[f.Name] = true; n.get(f.Name) == nil {
				n.kids = append(n.kids, valueOf(f, f.Default))
			}
			return true
		})
	}
	n.kids = slices.DeleteFunc(n.kids, func(kid *node) bool {
		return kid == numbers && len(kid.kids) == 0 || kid.field != nil && presenceCounts(n, kid.field) && !listed[kid.name]
	})
}

// trimLayouts takes from each layout's node what only repeats the scene's.
func trimLayouts(root *node) {
	layouts := root.get("layouts")
	if layouts == nil {
		return
	}
	scene := byKey(root.get("nodes"))
	for _, layout := range layouts.kids {
		if nodes := layout.get("nodes"); nodes != nil {
			for _, n := range nodes.kids {
				if scene[n.key] != nil {
					n.kids = slices.DeleteFunc(n.kids, func(kid *node) bool { return identifies(kid.name) && kid.name != "id" })
					n.seal()
				}
			}
			nodes.seal()
		}
		layout.seal()
	}
	layouts.seal()
}

// liftParents turns lists of children into a parent on each child. What names no object, or a taken one, stays listed.
func liftParents(root *node) {
	all := root.get(objects)
	if all == nil {
		return
	}
	index := byKey(all)
	for _, parent := range all.kids {
		children := parent.get("children")
		if children == nil || index[parent.key] != parent || parent.key == "" {
			continue
		}
		children.kids = slices.DeleteFunc(children.kids, func(name *node) bool {
			child := index[name.text]
			if child == nil || child == parent || child.get("parent") != nil {
				return false
			}
			child.kids = append(child.kids, (&node{name: "parent", form: quoted, text: parent.key, src: name.src}).seal())
			return true
		})
		if children.seal(); len(children.kids) == 0 {
			parent.kids = slices.DeleteFunc(parent.kids, func(kid *node) bool { return kid == children })
		}
	}
	for _, object := range all.kids {
		object.seal()
	}
	all.seal()
}

// liftShapes gives each shape its own numbers.
func liftShapes(n *node) {
	data, numbers := n.get("data"), n.src.Floats("data")
	n.kids = slices.DeleteFunc(n.kids, func(kid *node) bool { return kid == data })
	for _, shape := range n.get("shapes").all() {
		shape.kids = slices.DeleteFunc(shape.kids, func(kid *node) bool { return kid.name == "index" || kid.name == "count" })
		if count := len(physics.Slice(shape.src, numbers)); count > 0 {
			start := shape.src.Int("index")
			shape.kids = append(shape.kids, (&node{name: "data", form: list, kids: data.kids[start : start+count : start+count]}).seal())
		}
		shape.seal()
	}
}
