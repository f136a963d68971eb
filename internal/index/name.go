// Package index knows what the names in a project mean. Each kind of file says what it defines and
// what it uses, mostly in the schema. The index answers what a use means, who uses a definition,
// and which names are visible in a scope. It follows a workspace's edits as they are staged.
package index

import (
	"cmp"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Kind is what a name stands for: a word that follows defines= or names= in the schema's source.
type Kind string

// The kinds that code has to tell apart.
const (
	File      Kind = "file"
	Object    Kind = "object" // or a sub-collection, as the two share their ids
	Component Kind = "component"
	Property  Kind = "property"
	Animation Kind = "animation"
	Sampler   Kind = "sampler"
	Node      Kind = "node"
)

// The kinds of name that belong to a whole project. Their scope is its game.project, and each mention is a use.
const (
	Action     Kind = "action"
	Group      Kind = "group" // of collisions
	SoundGroup Kind = "sound-group"
	Message    Kind = "message"
	Socket     Kind = "socket"
)

// ProjectScope returns the scope of the names that belong to a whole project.
func ProjectScope(p *project.Project) Scope {
	if p == nil {
		return Scope{}
	}
	return Scope{File: p.SettingsFile()}
}

// Site is a place where names may stand: one field of a text-format file, or all of a file in another format.
type Site struct {
	File *project.File
	Node document.Node
}

// Scope is where a name is looked up. The zero Scope is one that cannot be known.
type Scope struct {
	File    *project.File
	Block   document.Node // in a text-format file, the block whose lists define the names
	Builtin string        // the path of a file that ships with Defold, and so has no File
}

// ScopeAt returns the scope of the file that a project path names.
func ScopeAt(p *project.Project, resource string) Scope {
	found := p.Resolve(resource)
	switch {
	case found.Status == project.Builtin:
		return Scope{Builtin: resource}
	case found.File == nil:
		return Scope{}
	case found.File.Type == nil:
		return Scope{File: found.File}
	}
	if root, err := found.File.Root(); err == nil {
		return Scope{File: found.File, Block: root}
	}
	return Scope{}
}

// Resource returns the project path of the scope's file.
func (s Scope) Resource() string {
	if s.File == nil {
		return s.Builtin
	}
	return s.File.Resource()
}

// Definition is a thing that has a name. Definitions of the same thing are equal.
type Definition struct {
	Kind Kind
	Name string
	File *project.File // nil for what ships with Defold
	Node document.Node // in a text-format file, the entry of a list
	Span text.Span     // in any other, where the name is spelled
}

// Certainty says what follows when a use means nothing.
type Certainty uint8

// The certainties of a use.
const (
	// Certain is a use that is a fault when it means nothing.
	Certain Certainty = iota
	// Possible is text that may be no name at all. It is reported only when an edit takes its meaning away.
	Possible
	// Passive is followed by a rename, but is not judged as a name: it has a rule of its own, or Defold never reads it.
	Passive
)

// Use is one mention of a name. Text that is read in several scopes, such as an
// address in a script that two objects run, is a use for each of them.
type Use struct {
	Kind Kind
	Name string // for a file, the project path that is meant, however it is spelled
	Site
	// Span is the spelling. It counts in the text of the Node if there is one, and else in the file.
	Span      text.Span
	Scope     Scope  // unused for a file, which its project resolves
	Role      string // the field, key or call that holds it
	Certainty Certainty
	// Override is the entry that exists only to override the thing, and so goes when the thing does.
	Override document.Node
	// Lua is set for a name in a Lua literal.
	Lua *Literal

	Path
}

// Path is what a use of a file says besides its name.
type Path struct {
	Extensions []string // what it may end in; empty when anything goes
	Form       Form
	Implied    bool // a Setting that is absent, so that its default counts
}

// Form is how a path is spelled.
type Form uint8

// The forms of a path.
const (
	Plain    Form = iota // the project path itself
	Setting              // a key of game.project
	Module               // the argument of require
	Relative             // a path from the folder of the file that holds it
	Built                // the path in the built game, such as /hero.goc
)

// Finding starts a finding at the use.
func (u Use) Finding() *diag.Finding {
	if u.Node.Exists() {
		f := u.Node.Finding()
		if u.Name != "" && !u.Node.IsNew() {
			f.Exact = u.Range()
		}
		return f
	}
	f := u.File.FindingAt(u.Span.Start)
	if f.Exact = u.Span; u.Form == Setting {
		f.Target = u.Role
	}
	return f
}

// Target returns the file that a path leads to or into, also through a slip in letter case; nil if there is none.
func (u Use) Target() *project.File {
	p := u.File.Project()
	found := p.Resolve(u.Name)
	if found.Status == project.WrongCase {
		found = p.Resolve(found.Actual)
	}
	return cmp.Or(found.File, found.Model)
}

// Whole returns the use of a field whose whole text is the name.
func Whole(at Site, kind Kind, in Scope) Use {
	name := at.Node.Text()
	return Use{Kind: kind, Name: name, Site: at, Span: text.Span{End: len(name)}, Scope: in, Role: at.Node.Name()}
}

// Part returns the use of the name that starts at an offset of a field's text.
func Part(at Site, kind Kind, in Scope, start int, name string) Use {
	return Use{Kind: kind, Name: name, Site: at, Span: text.Span{Start: start, End: start + len(name)}, Scope: in, Role: at.Node.Name()}
}

// Reader says what the schema cannot about one kind of file. It passes over the files and fields of other kinds.
type Reader interface {
	// Paths returns the files that a site names. It asks the index nothing, as the index is built from it.
	Paths(at Site) []Use
	// Spellings returns the texts in which names stand in a file that is not in the text format. It too asks the index nothing.
	Spellings(f *project.File) []string
	// Names returns what else a site names. In the text format, it gets the fields that have names= but no in=.
	Names(x *Index, at Site) []Use
	// Definitions returns what a scope has besides the entries of its lists.
	Definitions(x *Index, kind Kind, in Scope) (Offer, bool)
	// LooksAround reports whether a file's names can mean things in files that its paths do not lead to.
	LooksAround(f *project.File) bool
}

// Offer is the names of one kind in a scope.
type Offer struct {
	Definitions []Definition
	Complete    bool // false when there may be more, in what cannot be read
}

// Silent is a Reader with nothing to say, for others to embed.
type Silent struct{}

// Paths implements Reader.
func (Silent) Paths(Site) []Use { return nil }

// Spellings implements Reader.
func (Silent) Spellings(*project.File) []string { return nil }

// Names implements Reader.
func (Silent) Names(*Index, Site) []Use { return nil }

// Definitions implements Reader.
func (Silent) Definitions(*Index, Kind, Scope) (Offer, bool) { return Offer{}, false }

// LooksAround implements Reader.
func (Silent) LooksAround(*project.File) bool { return false }
