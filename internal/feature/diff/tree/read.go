package tree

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
	Project *project.Project // gives the types of extensions and the samplers of older models; may be nil
}

// ErrGoSource is the reason that a .go file has no meaning here.
var ErrGoSource = errors.New("this is Go source code, not a Defold game object")

// Knows reports whether files of that name can be compared by meaning.
func Knows(schemas *schema.Catalog, name string) bool {
	return schemas.TypeOf(name) != nil || isSettings(name)
}

func isSettings(name string) bool { return schema.Extension(name) == "project" }

// Version is a file that was read.
type Version struct {
	File
	Root     *Node
	Doc      *document.Document // upgraded; nil for game.project
	Settings *ini.File
	Comments []document.Comment
}

// Read reads a file as the type that typeName's extension gives, which Knows must accept.
func Read(f File, typeName string) (*Version, error) {
	if isSettings(typeName) {
		return readSettings(f)
	}
	kind := f.Project.Schemas().TypeOf(typeName)
	if kind.Extension == "go" && project.IsGoSource(f.Content) {
		return nil, ErrGoSource
	}
	doc := document.Parse(f.Name, kind, f.Content)
	if _, err := doc.Format(); err != nil {
		return nil, err
	}
	v := &Version{File: f, Doc: doc, Comments: doc.Comments()}
	upgrade.Migrate(doc, f.Project)
	v.Root = readDocument(doc)
	return v, nil
}

// AsWritten reads the version again, without the editor's migrations.
func (v *Version) AsWritten() *Node { return readDocument(v.Parse()) }

func (v *Version) Parse() *document.Document { return document.Parse(v.Name, v.Doc.Type, v.Content) }

func readDocument(doc *document.Document) *Node {
	root := readBlock(&Node{Form: Block, Src: doc.Root()})
	switch root.Kind() {
	case "Collection":
		liftParents(root)
	case "Gui":
		trimLayouts(root)
	}
	return root.Seal()
}

// readBlock fills in the kids of a block, and leaves it to be sealed.
func readBlock(n *Node) *Node {
	if n.Src.Is("GuiNode") {
		n.Overrides = n.IsLayoutNodes() || n.Src.Bool("template_node_child")
	}
	var last *Node
	for child := range n.Src.Children() {
		f := child.Field()
		if f != nil && (f.Is(schema.RuntimeOnly) || !child.Counts()) {
			continue
		}
		if f != nil && !f.Is(schema.Repeated) {
			if kid := readField(child); PresenceCounts(n, f) || !atDefault(kid) || n.Field != nil && f.Name == n.Field.Key && kid.Text != "" {
				n.Kids = append(n.Kids, kid)
			}
			continue
		}
		entry := readEntry(child)
		if entry.IsBare() && !entry.IsSceneNodes() {
			continue
		}
		if name := listName(entry); last == nil || last.Name != name {
			if last = n.Get(name); last == nil {
				last = &Node{Name: name, Form: List, Field: f}
				n.Kids = append(n.Kids, last)
			}
		}
		last.Kids = append(last.Kids, entry)
	}
	if n.Overrides {
		liftOverrides(n)
	} else if n.Src.Is("CollisionShapes") {
		liftShapes(n)
	}
	for _, kid := range n.Kids {
		if kid.Form == List {
			Arrange(kid).Seal()
		}
	}
	return n
}

func listName(entry *Node) string {
	if entry.Field != nil && entry.Field.Kind == schema.Block {
		switch entry.Field.Owner().Name {
		case "Collection":
			return Objects
		case "GameObject":
			return components
		}
	}
	return entry.Name
}

// Arrange puts a list in the order that the file gives it no say in.
func Arrange(l *Node) *Node {
	switch {
	case l.IsCells():
		l.Kids = arrangeCells(l.Kids)
	case l.Name == Objects || l.Name == components:
		if !slices.IsSortedFunc(l.Kids, byField) {
			slices.SortStableFunc(l.Kids, byField)
		}
	case l.Has(schema.Set):
		seen := make(map[string]bool, len(l.Kids))
		l.Kids = slices.DeleteFunc(l.Kids, func(member *Node) bool {
			repeated := seen[member.Text]
			seen[member.Text] = true
			return repeated
		})
	}
	return l
}

func atDefault(n *Node) bool {
	if n.Form == Block {
		return len(n.Kids) == 0
	}
	return n.Text == n.Field.Default
}

func readField(src document.Node) *Node {
	n := &Node{Name: src.Name(), Field: src.Field(), Src: src}
	switch inner := src.Opened(); {
	case inner.Exists():
		n.Form, n.Src = Block, inner
		return readBlock(n).Seal()
	case src.IsBlock():
		n.Form = Block
		return readBlock(n).Seal()
	case src.IsQuoted():
		n.Form, n.Text = Quoted, src.Text()
	default:
		if n.Text = src.Text(); n.Text == "-0.0" {
			n.Text = "0.0"
		}
	}
	return n.Seal()
}

func readEntry(src document.Node) *Node {
	if src.Is("TileCell") {
		return readCell(src)
	}
	n := readField(src)
	switch {
	case n.Form == Block:
		if n.Key = n.ID(); n.Key == "" && n.Field != nil && n.Field.Key != "" {
			if key := n.Field.Message().Field(n.Field.Key); key.Default != "" { // left out, as the first layer's may be
				n.Key, n.Kids = key.Default, append(n.Kids, ValueOf(key, key.Default))
			}
			n.Seal()
		}
	case n.Has(schema.Set):
		n.Key = n.Text
		n.Seal()
	case n.Field == nil && n.Form == Word:
		n.Sum = (&Node{Name: n.Name, Text: plainNumber(n.Text)}).Seal().Sum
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

// ValueOf makes a field that the file does not spell out.
func ValueOf(f *schema.Field, text string) *Node {
	n := &Node{Name: f.Name, Field: f, Text: text}
	switch f.Kind {
	case schema.Block:
		n.Form = Block
	case schema.String, schema.Bytes:
		n.Form = Quoted
	}
	return n.Seal()
}

// liftOverrides makes the fields of a stub or a layout's node those that it lists. Numbers that name no such field stay listed.
func liftOverrides(n *Node) {
	message, listed := n.Src.Message(), map[string]bool{}
	numbers := n.Get("overridden_fields")
	if numbers != nil {
		numbers.Kids = slices.DeleteFunc(numbers.Kids, func(number *Node) bool {
			f := message.FieldByNumber(int(number.Src.Number()))
			if f == nil || !PresenceCounts(n, f) {
				return false
			}
			if listed[f.Name] = true; n.Get(f.Name) == nil {
				n.Kids = append(n.Kids, ValueOf(f, f.Default))
			}
			return true
		})
	}
	n.Kids = slices.DeleteFunc(n.Kids, func(kid *Node) bool {
		return kid == numbers && len(kid.Kids) == 0 || kid.Field != nil && PresenceCounts(n, kid.Field) && !listed[kid.Name]
	})
}

// trimLayouts takes from each layout's node what only repeats the scene's.
func trimLayouts(root *Node) {
	layouts := root.Get("layouts")
	if layouts == nil {
		return
	}
	scene := ByKey(root.Get("nodes"))
	for _, layout := range layouts.Kids {
		if nodes := layout.Get("nodes"); nodes != nil {
			for _, n := range nodes.Kids {
				if scene[n.Key] != nil {
					n.Kids = slices.DeleteFunc(n.Kids, func(kid *Node) bool { return Identifies(kid.Name) && kid.Name != "id" })
					n.Seal()
				}
			}
			nodes.Seal()
		}
		layout.Seal()
	}
	layouts.Seal()
}

// liftParents turns lists of children into a parent on each child. What names no object, or a taken one, stays listed.
func liftParents(root *Node) {
	all := root.Get(Objects)
	if all == nil {
		return
	}
	index := ByKey(all)
	for _, parent := range all.Kids {
		children := parent.Get("children")
		if children == nil || index[parent.Key] != parent || parent.Key == "" {
			continue
		}
		children.Kids = slices.DeleteFunc(children.Kids, func(name *Node) bool {
			child := index[name.Text]
			if child == nil || child == parent || child.Get("parent") != nil {
				return false
			}
			child.Kids = append(child.Kids, (&Node{Name: "parent", Form: Quoted, Text: parent.Key, Src: name.Src}).Seal())
			return true
		})
		if children.Seal(); len(children.Kids) == 0 {
			parent.Kids = slices.DeleteFunc(parent.Kids, func(kid *Node) bool { return kid == children })
		}
	}
	for _, object := range all.Kids {
		object.Seal()
	}
	all.Seal()
}

// liftShapes gives each shape its own numbers.
func liftShapes(n *Node) {
	data, numbers := n.Get("data"), n.Src.Floats("data")
	n.Kids = slices.DeleteFunc(n.Kids, func(kid *Node) bool { return kid == data })
	for _, shape := range n.Get("shapes").All() {
		shape.Kids = slices.DeleteFunc(shape.Kids, func(kid *Node) bool { return kid.Name == "index" || kid.Name == "count" })
		if count := len(physics.Slice(shape.Src, numbers)); count > 0 {
			start := shape.Src.Int("index")
			shape.Kids = append(shape.Kids, (&Node{Name: "data", Form: List, Kids: data.Kids[start : start+count : start+count]}).Seal())
		}
		shape.Seal()
	}
}
