// Package merge merges Defold files three ways, by what they mean.
//
// It builds the merged tree from the trees of the three versions, edits our version until it reads as that tree,
// and reads the result again to prove it.
package merge

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/feature/upgrade"
	"github.com/refold/refold/internal/schema/document"
)

// Choice is how conflicts are settled.
type Choice uint8

// The choices.
const (
	Mark Choice = iota // Mark leaves both versions between Git's markers.
	Ours
	Theirs
)

// side returns the name of the side that wins, or "".
func (c Choice) side() string { return [...]string{Ours: "ours", Theirs: "theirs"}[c] }

// The three versions.
const (
	base   = tree.Base
	ours   = tree.Ours
	theirs = tree.Theirs
)

// Options is how to merge.
type Options struct {
	Name       string // its extension gives the type
	Choice     Choice
	MarkerSize int // 7 if left out
}

// Result is a merged file.
type Result struct {
	Content   []byte
	Conflicts []Conflict // also those that a Choice settled
	Warnings  []string   // limits that the two sides only exceed together
}

// errUnproven is never expected: it means that the edits did not give the merged tree.
var errUnproven = errors.New("the merged text failed its own check. Please report this")

// Bytes makes in ours the changes that theirs made to the base. An error says why they cannot be merged by meaning.
func Bytes(base, ours, theirs []byte, options Options) (*Result, error) {
	return byMeaning(namedAfter(options.Name, base, ours, theirs), options)
}

func namedAfter(name string, base, ours, theirs []byte) [3]tree.File {
	return [3]tree.File{{Name: name + " (base)", Content: base}, {Name: name + " (ours)", Content: ours}, {Name: name + " (theirs)", Content: theirs}}
}

func byMeaning(files [3]tree.File, options Options) (*Result, error) {
	switch {
	case !tree.Knows(files[ours].Project.Schemas(), options.Name):
		return nil, errors.New("its name gives none of Defold's file types; --name can")
	case bytes.Equal(files[base].Content, files[theirs].Content), bytes.Equal(files[ours].Content, files[theirs].Content):
		return &Result{Content: files[ours].Content}, nil
	case bytes.Equal(files[base].Content, files[ours].Content):
		return &Result{Content: files[theirs].Content}, nil
	}
	m := merger{Options: options}
	var failures [3]error
	_ = parallel.Each(context.Background(), "", len(files), func(v int) { m.versions[v], failures[v] = tree.Read(files[v], options.Name) }) // nothing cancels it
	if err := cmp.Or(failures[:]...); err != nil {
		return nil, err
	}
	for v, version := range m.versions {
		m.roots[v] = version.Root
	}
	if v := m.versions; v[ours].Settings != nil && !slices.Equal(strayLines(v[theirs]), strayLines(v[base])) && !slices.Equal(strayLines(v[theirs]), strayLines(v[ours])) {
		return nil, errors.New("theirs changed a line that is neither a key nor a section")
	}
	m.roots = tree.InNamesOfBase(m.roots)
	if options.Choice == Theirs {
		return m.settle(theirs)
	}
	result, err := m.settle(ours)
	if err != nil || options.Choice == Ours || len(result.Conflicts) == 0 {
		return result, err
	}
	other, err := m.settle(theirs)
	if err != nil {
		return nil, err
	}
	settled := [3][]string{ours: splitLines(result.Content), theirs: splitLines(other.Content)}
	marked, hunks := align.Mark(settled[ours], settled[theirs], cmp.Or(options.MarkerSize, align.MarkerSize), text.LineEnding(result.Content))
	result.Content = slices.Concat(result.Content[:text.BOMLength(result.Content)], marked)
	result.Conflicts = distinct(append(result.Conflicts, other.Conflicts...))
	locate(result.Conflicts, m.versions, settled, hunks)
	return result, nil
}

type merger struct {
	Options
	versions [3]*tree.Version
	roots    tree.Trio
	faults   *[3][]diag.Finding // of each side, once they are needed
}

// settle merges with every conflict decided for one side.
func (m *merger) settle(prefer tree.Side) (*Result, error) {
	c := newCombiner(m.roots, prefer)
	for {
		want := c.run()
		merged, err := m.write(c, want)
		if err != nil {
			return nil, err
		}
		result := &Result{Content: merged.Content}
		if merged.Doc != nil {
			if result.Warnings = m.judge(c, want, merged); c.pinned {
				continue
			}
			result.Content = carryComments(m.versions, merged)
		}
		result.Conflicts = distinct(c.found())
		return result, nil
	}
}

// write edits our version until it reads as want. It tries the ways of editing in order, from the one that changes least.
func (m *merger) write(c *combiner, want *tree.Node) (*tree.Version, error) {
	mine := m.versions[ours]
	if mine.Settings == nil && tree.Same(mine.Root, want) {
		return mine, nil
	}
	var tried []*tree.Version
	proven := func(content []byte, err error) bool {
		if err != nil {
			return false
		}
		v, err := tree.Read(tree.File{Name: mine.Name, Content: content, Project: mine.Project}, m.Name)
		if err == nil {
			tried = append(tried, v)
		}
		return err == nil && tree.Same(v.Root, want)
	}
	if mine.Settings != nil {
		if proven(patchSettings(m.versions[base], mine, m.versions[theirs], want)) {
			return tried[0], nil
		}
		return nil, errUnproven
	}
	// Their text may mean something else beside ours, as an older field does beside its successor. Then it is spelled anew.
	originals := map[*document.Document]*document.Document{}
	patched := func(parse func() *document.Document, eager bool, have, want *tree.Node) bool {
		return proven((&patcher{parse(), mine.Project, eager, originals}).file(have, want)) || proven((&patcher{parse(), mine.Project, eager, nil}).file(have, want))
	}
	// Two people with an older editor must get a file that it can still read. So must one who added an older field.
	if m.versions[theirs].Doc.Edited() && (mine.Doc.Edited() || !m.versions[base].Doc.Edited()) {
		written := tree.Trio{m.versions[base].AsWritten(), mine.AsWritten(), m.versions[theirs].AsWritten()}
		plain := newCombiner(tree.InNamesOfBase(written), c.prefer)
		if root := plain.run(); len(plain.found()) == len(c.found()) && patched(mine.Parse, false, written[ours], root) {
			return tried[len(tried)-1], nil
		}
		tried = nil
	}
	for _, eager := range []bool{false, true} {
		if patched(mine.Parse, eager, mine.Root, want) {
			return tried[len(tried)-1], nil
		}
	}
	migrated := func() *document.Document {
		doc := mine.Parse()
		upgrade.Migrate(doc, mine.Project)
		return doc
	}
	if patched(migrated, false, mine.Root, want) {
		return tried[len(tried)-1], nil
	}
	// The merged tree may hold what the editor would drop, such as a size on a node that became automatic.
	if n := len(tried); n > 0 && tree.Same(tried[n-1].AsWritten(), want) {
		return tried[slices.IndexFunc(tried, func(v *tree.Version) bool { return tree.Same(v.Root, tried[n-1].Root) })], nil
	}
	return nil, errUnproven
}
