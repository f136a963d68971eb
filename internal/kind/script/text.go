package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/syntax/lua"
)

// Text is a string or a hash that is known wholly or in part, with the literals that it came from.
// The zero Text is the empty string.
type Text struct {
	Pieces []Piece
	Hashed bool
}

// Piece is a run of a Text.
type Piece struct {
	// Value is empty when Unknown is set.
	Value   string
	Unknown bool
	// Literal is the whole string literal or bare key, and Offset is where Value starts in that one's value.
	// Literal is zero for digits that come from a number.
	Literal Place
	Offset  int
}

func unknownText() Text { return Text{Pieces: []Piece{{Unknown: true}}} }

// IsEmpty reports whether t is known to be the empty string.
func (t Text) IsEmpty() bool { return t.length() == 0 }

// Known returns the value if all of it is known.
func (t Text) Known() (string, bool) {
	if slices.ContainsFunc(t.Pieces, func(p Piece) bool { return p.Unknown }) {
		return "", false
	}
	return t.String(), true
}

// IsUnknown reports whether t could be anything.
func (t Text) IsUnknown() bool {
	return !t.IsEmpty() && !slices.ContainsFunc(t.Pieces, func(p Piece) bool { return p.Value != "" })
}

// String shows each unknown run as "*". Offsets into a Text count the bytes of this form.
func (t Text) String() string {
	var s string
	for _, p := range t.Pieces {
		if s += p.Value; p.Unknown {
			s += "*"
		}
	}
	return s
}

func (p Piece) length() int {
	if p.Unknown {
		return 1
	}
	return len(p.Value)
}

func (t Text) length() (n int) {
	for _, p := range t.Pieces {
		n += p.length()
	}
	return n
}

// Matches reports whether t is name, or may be.
func (t Text) Matches(name string) bool {
	runs := []string{""}
	for _, p := range t.Pieces {
		if runs[len(runs)-1] += p.Value; p.Unknown {
			runs = append(runs, "")
		}
	}
	name, ok := strings.CutPrefix(name, runs[0])
	if len(runs) == 1 {
		return ok && name == ""
	}
	for i := 1; ok && i < len(runs)-1; i++ {
		_, name, ok = strings.Cut(name, runs[i])
	}
	return ok && strings.HasSuffix(name, runs[len(runs)-1])
}

// Slice returns a part of t, such as one id of a path.
func (t Text) Slice(start, end int) Text {
	part := Text{Hashed: t.Hashed}
	for _, p := range t.Pieces {
		size := p.length()
		if from, to := max(start, 0), min(end, size); from < to {
			if !p.Unknown {
				p.Value, p.Offset = p.Value[from:to], p.Offset+from
			}
			part.Pieces = append(part.Pieces, p)
		}
		start, end = start-size, end-size
	}
	return part
}

// Change replaces a part of the value of one literal.
type Change struct {
	Literal Place
	// Part counts bytes of the literal's value.
	Part text.Span
	With string
}

// Replace returns the change that gives t a new value. Where t is joined from several literals, the one that
// holds the whole difference is changed. It fails when there is none, or when t is empty or not known.
func (t Text) Replace(with string) (Change, bool) {
	old, known := t.Known()
	if !known {
		return Change{}, false
	}
	// The last piece is tried first, since a shared prefix is the usual reason to join.
	end := len(old)
	for _, p := range slices.Backward(t.Pieces) {
		start := end - len(p.Value)
		middle, before := strings.CutPrefix(with, old[:start])
		middle, after := strings.CutSuffix(middle, old[end:])
		if before && after && p.Literal.File != "" {
			return Change{p.Literal, text.Span{Start: p.Offset, End: p.Offset + len(p.Value)}, middle}, true
		}
		end = start
	}
	return Change{}, false
}

// Locate returns the bytes that spell a piece, which must have a Literal.
func (a *Analyzer) Locate(p Piece) Place {
	part := text.Span{Start: p.Offset, End: p.Offset + len(p.Value)}
	return Place{p.Literal.File, lua.Locate(a.unit(p.Literal.File).src, p.Literal.Span, part)}
}

// Splices turns changes into the splices of each file. Equal changes count once, and conflicting ones are an error.
func (a *Analyzer) Splices(changes []Change) (map[string][]text.Splice, error) {
	parts, seen := map[Place][]text.Splice{}, map[Change]bool{}
	for _, c := range changes {
		if !seen[c] {
			seen[c] = true
			parts[c.Literal] = append(parts[c.Literal], text.Splice{Start: c.Part.Start, End: c.Part.End, Text: []byte(c.With)})
		}
	}
	splices := map[string][]text.Splice{}
	for _, literal := range slices.SortedFunc(maps.Keys(parts), func(a, b Place) int { return a.Start - b.Start }) {
		src := a.unit(literal.File).src
		splice, err := lua.Rewrite(src, literal.Span, parts[literal]...)
		if err != nil {
			line, column := text.NewLines(src).Position(literal.Start)
			return nil, fmt.Errorf("%s:%d:%d: cannot rewrite %s: %w", literal.File, line, column, src[literal.Start:literal.End], err)
		}
		splices[literal.File] = append(splices[literal.File], splice)
	}
	return splices, nil
}

// Strings returns every string literal of the file.
func (f *File) Strings() []Piece {
	var all []Piece
	for n := range f.Syntax.Nodes() {
		if n.Kind() == lua.String {
			all = append(all, Piece{Value: n.Text(), Literal: Place{f.Path, n.Span()}})
		}
	}
	return all
}
