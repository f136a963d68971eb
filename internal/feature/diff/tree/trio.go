package tree

import (
	"cmp"
	"slices"
)

type Side int

const (
	Base Side = iota
	Ours
	Theirs
)

func (s Side) Other() Side { return Ours + Theirs - s }

func (s Side) String() string { return [...]string{"base", "ours", "theirs"}[s] }

// A Trio holds one thing as the base, ours and theirs have it. It is nil where a version lacks the thing.
type Trio [3]*Node

func (t Trio) Any() *Node { return cmp.Or(t[Ours], t[Theirs], t[Base]) }

func (t Trio) Get(name string) Trio {
	return Trio{t[Base].Get(name), t[Ours].Get(name), t[Theirs].Get(name)}
}

// Settled returns the outcome if only one side changed the thing, or both changed it alike.
func (t Trio) Settled() (*Node, bool) {
	switch {
	case Same(t[Ours], t[Theirs]), Same(t[Base], t[Theirs]):
		return t[Ours], true
	case Same(t[Base], t[Ours]):
		return t[Theirs], true
	}
	return nil, false
}

// Filled puts a stand-in where a version has nothing.
func (t Trio) Filled(with *Node) Trio {
	return Trio{cmp.Or(t[Base], with), cmp.Or(t[Ours], with), cmp.Or(t[Theirs], with)}
}

func (t Trio) OneForm() bool {
	return !slices.ContainsFunc(t[:], func(n *Node) bool { return n != nil && n.Form != t.Any().Form })
}
