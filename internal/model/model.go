// Package model is what all file families share: the things in a file that have an
// address, how addresses are resolved, and the edits that any thing allows.
package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/diag"
	"github.com/refold/refold/internal/document"
	"github.com/refold/refold/internal/field"
	"github.com/refold/refold/internal/project"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/value"
)

// Request is what stays the same during one operation.
type Request struct {
	File     *project.File // the file that the user named; edits stay in it
	Input    field.Input
	Layout   string // the GUI layout that fields are read and set in
	Families func(*schema.Type) Family

	expanded int
}

// Scope is a file, or a component embedded in one, seen from the file that the user named.
type Scope struct {
	*Request
	Owner  *project.File // the file that holds Root
	Root   document.Node
	Type   *schema.Type
	Prefix string // what the addresses in it start with
}

// Open returns the scope of the file that the user named.
func (r *Request) Open() (Scope, error) {
	root, err := r.File.Root()
	return Scope{Request: r, Owner: r.File, Root: root, Type: r.File.Type}, err
}

// Family returns the family of the scope's type.
func (s Scope) Family() Family { return s.Families(s.Type) }

// Project returns the project that the scope's paths resolve in, which may be nil.
func (s Scope) Project() *project.Project { return s.Owner.Project() }

// Notef tells the user something beside the result.
func (s Scope) Notef(format string, args ...any) { s.Owner.Workspace().Notef(format, args...) }

// Follow opens the file that a resource field names. Its addresses start with the prefix.
func (s Scope) Follow(reference document.Node, prefix string) (Scope, error) {
	f, root, err := s.Project().Load(reference.Text())
	if err != nil {
		return Scope{}, Locate(reference.Or(s.Root), err)
	}
	return Scope{s.Request, f, root, f.Type, prefix}, nil
}

// Limits on following references, which a few small files could make go on for ever.
const (
	MaxNesting  = 64
	MaxExpanded = 200_000
)

// Expand counts things that were reached through a reference, and fails when there are too many.
func (s Scope) Expand(things, depth int) error {
	if s.expanded += things; s.expanded > MaxExpanded {
		return s.File.Errorf("expands to more than %d things, the most that refold follows", MaxExpanded)
	}
	if depth > MaxNesting {
		return s.File.Errorf("references nest more than %d deep, or in a cycle; refold check shows the chain", MaxNesting)
	}
	return nil
}

// Thing is something in a file that has an address.
type Thing struct {
	Scope
	Kind    string
	Address string
	Node    document.Node

	// An outline also fills these in.
	Facts     []value.Member
	Overrides []Override
	Children  []Thing
}

// Override is a value that replaces an inherited one.
type Override struct {
	Target string `json:"target"`
	Name   string `json:"name"`
	Value  string `json:"value"`
}

// Thing makes a thing of the scope from its address there.
func (s Scope) Thing(kind, address string, n document.Node) Thing {
	return Thing{Scope: s, Kind: kind, Address: s.Prefix + address, Node: n}
}

// Itself returns the thing that "." names.
func (s Scope) Itself() Thing {
	return Thing{Scope: s, Kind: s.Type.Extension, Address: ".", Node: s.Root}
}

// IsFile reports whether the thing is ".".
func (t Thing) IsFile() bool { return t.Node == t.Root }

// Editable refuses a thing that was reached through a reference, and names the file that owns it.
func (t Thing) Editable() error {
	if t.Owner == t.File {
		return nil
	}
	return t.Elsewhere(t.Owner.Name, t.Node.Target())
}

// Elsewhere is the refusal to edit what belongs to another file.
func (t Thing) Elsewhere(file, target string) error {
	if target != "" {
		target = fmt.Sprintf(" (the target there is %s)", target)
	}
	return &diag.Finding{Place: diag.Place{File: t.File.Name}, Severity: diag.Error, Target: t.Address,
		Message: fmt.Sprintf("this belongs to %s, which others may share; edit that file instead%s", file, target)}
}

// Locate gives an error the place of a node, unless it already has a place or is a usage error.
func Locate(n document.Node, err error) error {
	_, placed := errors.AsType[*diag.Finding](err)
	_, usage := errors.AsType[*diag.UsageError](err)
	if err == nil || placed || usage {
		return err
	}
	return n.Errorf("%v", err)
}

// Addition describes a thing to add.
type Addition struct {
	Kind    string
	Address string
	Fields  []field.Assignment
	Placement
}

// Placement says where a thing goes: under a parent, and next to a sibling. Each may be empty.
type Placement struct {
	Parent, Before, After string
}

// Family is what a kind of file means: its things, and what editing them involves.
type Family interface {
	// Outline returns the things of a scope, nested. With expand, it follows references.
	Outline(s Scope, expand bool) ([]Thing, error)
	// Find returns the thing at an address, or a zero Thing when there is none.
	Find(s Scope, address string) (Thing, error)
	// Kinds lists what Add accepts.
	Kinds() []string

	Get(t Thing, path field.Path) (value.Value, error) // an empty path gives the whole thing
	Set(t Thing, a field.Assignment) error
	Unset(t Thing, path field.Path) error

	Add(s Scope, a Addition) (Thing, error)
	Remove(t Thing, recursive bool) error
	Rename(t Thing, id string) error
	Copy(t Thing, to Scope, id string) (Thing, error)
	Move(t Thing, to Placement, keepWorld bool) error
}

// Plain is the family of files that have fields but no things. Other families embed it.
type Plain struct{}

// Outline implements Family.
func (Plain) Outline(Scope, bool) ([]Thing, error) { return nil, nil }

// Find implements Family.
func (Plain) Find(Scope, string) (Thing, error) { return Thing{}, nil }

// Kinds implements Family.
func (Plain) Kinds() []string { return nil }

// Get implements Family.
func (Plain) Get(t Thing, path field.Path) (value.Value, error) {
	if len(path) == 0 {
		return t.Node.Meaning(), nil
	}
	return field.Get(t.Node, path)
}

// Set implements Family.
func (Plain) Set(t Thing, a field.Assignment) error {
	if err := t.Editable(); err != nil {
		return err
	}
	return t.Input.Set(t.Node, a)
}

// Unset implements Family.
func (Plain) Unset(t Thing, path field.Path) error {
	if err := t.Editable(); err != nil {
		return err
	}
	return field.Unset(t.Node, path)
}

// Add implements Family.
func (Plain) Add(s Scope, a Addition) (Thing, error) { return Thing{}, UnknownKind(s, a.Kind, nil) }

// Remove implements Family.
func (Plain) Remove(t Thing, _ bool) error { return Cannot(t, "removed") }

// Rename implements Family.
func (Plain) Rename(t Thing, _ string) error { return Cannot(t, "renamed") }

// Copy implements Family.
func (Plain) Copy(t Thing, _ Scope, _ string) (Thing, error) { return Thing{}, Cannot(t, "copied") }

// Move implements Family.
func (Plain) Move(t Thing, _ Placement, _ bool) error { return Cannot(t, "given a parent") }

// Cannot refuses an edit that makes no sense for the kind of thing.
func Cannot(t Thing, done string) error {
	return t.Node.Errorf("%s cannot be %s", Article(t.Kind), done)
}

// Article puts "a" or "an" before a noun.
func Article(noun string) string {
	if noun != "" && (noun[0] == 'a' || noun[0] == 'e' || noun[0] == 'i' || noun[0] == 'o') {
		return "an " + noun
	}
	return "a " + noun
}

// UnknownKind refuses to add a kind of thing that the scope cannot hold.
func UnknownKind(s Scope, kind string, kinds []string) error {
	if len(kinds) == 0 {
		return s.Root.Errorf("%s has nothing to add by kind; use set, with += for a list", Article(s.Type.Extension))
	}
	return s.Root.Errorf("%s has no kind %q to add%s", Article(s.Type.Extension), kind, SuggestKind(kind, kinds))
}

// SuggestKind is diag.Suggest, but knows what the editor and other file types call the same thing.
func SuggestKind(kind string, kinds []string) string {
	meant := map[string]string{
		"go": "object", "gameobject": "object", "game_object": "object", "instance": "object",
		"circle": "sphere pie", "rect": "box", "rectangle": "box", "collider": "collisionobject", "body": "collisionobject",
		"text": "label", "label": "text", "sprite": "box", "image": "sprite box", "node": "box", "gui": "template",
		"atlas": "texture", "particles": "particlefx", "uniform": "constant", "keyboard": "key", "controller": "gamepad",
	}[kind]
	for name := range strings.FieldsSeq(meant) {
		if slices.Contains(kinds, name) {
			return diag.DidYouMean(name)
		}
	}
	return diag.Suggest(kind, kinds)
}

// Taken refuses an id that another thing has.
func Taken(other document.Node, id string) error {
	f := other.Finding()
	f.Rule, f.Message = "duplicate-id", fmt.Sprintf("the id %q is already taken", id)
	return f
}

// SetAll makes each assignment on a thing, through its family.
func SetAll(t Thing, assignments []field.Assignment) error {
	for _, a := range assignments {
		if err := t.Family().Set(t, a); err != nil {
			return t.Refuse(a, err)
		}
	}
	return nil
}

// Refuse gives the error of an assignment the thing's place, and advice if the field is unknown.
func (t Thing) Refuse(a field.Assignment, err error) error {
	if unknown, ok := errors.AsType[*field.UnknownError](err); ok && unknown.Name == a.Path[0].Name {
		t.adviseOn(unknown)
	}
	return Locate(t.Node, err)
}

// adviseOn says where to look for a field that the thing lacks, or that the name is a target.
func (t Thing) adviseOn(unknown *field.UnknownError) {
	if unknown.Topic = t.Kind; !t.IsFile() {
		return
	}
	if meant, _ := t.Family().Find(t.Scope, unknown.Name); meant.Node.Exists() {
		name := "FIELD"
		if field.Knows(meant.Node, "value") {
			name = "value"
		}
		unknown.Advice = fmt.Sprintf("; it is %s, and so a target: refold set %s %s %s=VALUE", Article(meant.Kind), t.File.Name, meant.Address, name)
	}
}

// Facts lists the named fields that say something, for an outline.
func Facts(block document.Node, names ...string) []value.Member {
	var facts []value.Member
	for _, name := range names {
		if !field.Knows(block, name) {
			continue
		}
		v, err := field.Get(block, field.Path{{Name: name}})
		if err == nil && (v.Text != "" || len(v.Items)+len(v.Members) > 0) && !isUnsaid(block, name, v) {
			facts = append(facts, value.Field(name, v))
		}
	}
	return facts
}

func isUnsaid(block document.Node, name string, v value.Value) bool {
	switch f := field.Stored(block.Message(), name); {
	case f == nil || f.Is(schema.Repeated) || f.Is(schema.Required) && f.Kind != schema.Block:
		return false
	case f.Name == "scale3":
		return v.Text == "1.0,1.0,1.0"
	default:
		return block.Get(f.Name).IsDefault()
	}
}
