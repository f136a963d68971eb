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

// A Trio is one thing in each version; nil where that version lacks it.
type Trio [3]*Node

func (t Trio) Any() *Node { return cmp.Or(t[Ours], t[Theirs], t[Base]) }

func (t Trio) Get(name string) Trio {
	return Trio{t[Base].Get(name), t[Ours].Get(name), t[Theirs].Get(name)}
}

// Settled returns the outcome when at most one side has something new to say.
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
