package diff

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/upgrade"
	"github.com/refold/refold/internal/schema/document"
)

// Choice is how conflicts are settled.
type Choice uint8

// The choices.
const (
	Mark Choice = iota // not at all: both versions stand between Git's markers
	Ours
	Theirs
)

// Options is how to merge.
type Options struct {
	Name       string // gives the type; Knows must accept it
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

// Merge merges three ways. An error says why these files cannot be merged by meaning.
func Merge(baseFile, oursFile, theirsFile File, options Options) (*Result, error) {
	switch {
	case bytes.Equal(baseFile.Content, theirsFile.Content), bytes.Equal(oursFile.Content, theirsFile.Content):
		return &Result{Content: oursFile.Content}, nil
	case bytes.Equal(baseFile.Content, oursFile.Content):
		return &Result{Content: theirsFile.Content}, nil
	}
	m := merger{Options: options}
	var failures [3]error
	files := [3]File{baseFile, oursFile, theirsFile}
	_ = parallel.Each(context.Background(), "", len(files), func(v int) { m.versions[v], failures[v] = Read(files[v], options.Name) }) // nothing cancels it
	if err := cmp.Or(failures[:]...); err != nil {
		return nil, err
	}
	for v, version := range m.versions {
		m.roots[v] = version.root
	}
	if v := m.versions; v[ours].settings != nil && !slices.Equal(v[theirs].strayLines(), v[base].strayLines()) && !slices.Equal(v[theirs].strayLines(), v[ours].strayLines()) {
		return nil, errors.New("theirs changed a line that is neither a key nor a section")
	}
	m.roots = inNamesOfBase(m.roots)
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
	marked, hunks := mark(settled, cmp.Or(options.MarkerSize, shortestMarker), text.LineEnding(result.Content))
	result.Content = slices.Concat(result.Content[:text.BOMLength(result.Content)], marked)
	result.Conflicts = distinct(append(result.Conflicts, other.Conflicts...))
	locate(result.Conflicts, m.versions, settled, hunks)
	return result, nil
}

type merger struct {
	Options
	versions [3]*Version
	roots    trio
	faults   *[3][]diag.Finding // of each side, once they are needed
}

// settle merges with every conflict decided for one side.
func (m *merger) settle(prefer side) (*Result, error) {
	c := newCombiner(m.roots, prefer)
	for {
		want := c.run()
		merged, err := m.write(c, want)
		if err != nil {
			return nil, err
		}
		result := &Result{Content: merged.Content}
		if merged.doc != nil {
			if result.Warnings = m.judge(c, want, merged); c.pinned {
				continue
			}
			result.Content = carryComments(m.versions, merged)
		}
		result.Conflicts = distinct(c.found())
		return result, nil
	}
}

// write gives ours with the least change that makes it read as want. Each way to edit it changes more than the last.
func (m *merger) write(c *combiner, want *node) (*Version, error) {
	mine := m.versions[ours]
	if mine.settings == nil && same(mine.root, want) {
		return mine, nil
	}
	var tried []*Version
	proven := func(content []byte, err error) bool {
		if err != nil {
			return false
		}
		v, err := Read(File{mine.Name, content}, m.Name)
		if err == nil {
			tried = append(tried, v)
		}
		return err == nil && same(v.root, want)
	}
	if mine.settings != nil {
		if proven(patchSettings(m.versions[base], mine, m.versions[theirs], want)) {
			return tried[0], nil
		}
		return nil, errUnproven
	}
	// Their text may mean something else beside ours, as an older field does beside its successor. Then it is spelled anew.
	originals := map[*document.Document]*document.Document{}
	patched := func(parse func() *document.Document, eager bool, have, want *node) bool {
		return proven((&patcher{parse(), eager, originals}).file(have, want)) || proven((&patcher{parse(), eager, nil}).file(have, want))
	}
	// Two people with an older editor must get a file that it can still read.
	if mine.doc.Edited() && m.versions[theirs].doc.Edited() {
		written := trio{m.versions[base].asWritten(), mine.asWritten(), m.versions[theirs].asWritten()}
		plain := newCombiner(inNamesOfBase(written), c.prefer)
		if root := plain.run(); len(plain.found()) == len(c.found()) && patched(mine.parse, false, written[ours], root) {
			return tried[len(tried)-1], nil
		}
		tried = nil
	}
	for _, eager := range []bool{false, true} {
		if patched(mine.parse, eager, mine.root, want) {
			return tried[len(tried)-1], nil
		}
	}
	migrated := func() *document.Document {
		doc := mine.parse()
		upgrade.Migrate(doc)
		return doc
	}
	if patched(migrated, false, mine.root, want) {
		return tried[len(tried)-1], nil
	}
	// The merged tree may hold what the editor would drop, such as a size on a node that became automatic.
	if n := len(tried); n > 0 && same(tried[n-1].asWritten(), want) {
		return tried[slices.IndexFunc(tried, func(v *Version) bool { return same(v.root, tried[n-1].root) })], nil
	}
	return nil, errUnproven
}
