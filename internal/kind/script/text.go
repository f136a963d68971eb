package script

import (
	"slices"
	"strings"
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

// unknownPieces is shared, as the pieces of a Text are never changed in place.
var unknownPieces = []Piece{{Unknown: true}}

func unknownText() Text { return Text{Pieces: unknownPieces} }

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
