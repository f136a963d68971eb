package model

import (
	"slices"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/field"
)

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
	Kinds(s Scope) []string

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
func (Plain) Kinds(Scope) []string { return nil }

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

// SetAll makes each assignment on a thing, through its family.
func SetAll(t Thing, assignments []field.Assignment) error {
	for _, a := range assignments {
		if err := t.Family().Set(t, a); err != nil {
			return t.Refuse(a, err)
		}
	}
	return heedSize(t, assignments)
}

// heedSize makes a sprite that was given a size stop taking its image's, unless a side would then be 0.
func heedSize(t Thing, assignments []field.Assignment) error {
	gives := func(name string) bool {
		return slices.ContainsFunc(assignments, func(a field.Assignment) bool { return a.Path[0].Name == name && a.Value.Kind != value.Null })
	}
	get := func(path ...field.Step) string {
		v, _ := t.Family().Get(t, path) // every sprite has these fields
		return v.Text
	}
	if t.Kind != "sprite" && !t.Node.Is("Sprite") || !gives("size") || get(field.Step{Name: "size_mode"}) != "SIZE_MODE_AUTO" {
		return nil
	}
	isZero := func(side string) bool { return get(field.Step{Name: "size"}, field.Step{Name: side}) == "0.0" }
	if gives("size_mode") || isZero("x") || isZero("y") {
		t.Notef("%s: a sprite's size counts only with size_mode=manual", t.Owner.Name)
		return nil
	}
	return t.Family().Set(t, field.Assign("size_mode", value.Text("SIZE_MODE_MANUAL")))
}
