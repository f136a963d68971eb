// Package model is what all file families share: the things in a file that have an
// address, how addresses are resolved, and the edits that any thing allows.
package model

import (
	"errors"
	"fmt"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// Request is what stays the same during one operation.
type Request struct {
	File     *project.File // the file that the user named; edits stay in it
	Input    field.Input
	Layout   string // the GUI layout that fields are read and set in
	Families func(*schema.Type) Family
	Index    *index.Index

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
	Unread    error // why what it holds is not among the children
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
	_, refused := errors.AsType[*index.Refusal](err)
	if err == nil || placed || usage || refused {
		return err
	}
	return n.Errorf("%v", err)
}
