// Package text holds byte spans, the splices that edit them, and line positions.
package text

import (
	"cmp"
	"fmt"
	"slices"
)

// BOM is the UTF-8 byte-order mark.
const BOM = "\xef\xbb\xbf"

// Span is the bytes from Start up to, but not including, End.
type Span struct{ Start, End int }

// Splice replaces the bytes from Start to End with Text.
type Splice struct {
	Start, End int
	Text       []byte
}

// Sort puts splices in source order. Insertions at one place keep their order,
// and come before a replacement that starts there.
func Sort(splices []Splice) {
	slices.SortStableFunc(splices, func(a, b Splice) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
}

// Apply sorts the splices and returns a copy of src with them made. They must not overlap.
func Apply(src []byte, splices []Splice) ([]byte, error) {
	Sort(splices)
	size, at := len(src), 0
	for _, s := range splices {
		if s.Start < at || s.End < s.Start || s.End > len(src) {
			return nil, fmt.Errorf("edits overlap at byte %d", s.Start)
		}
		size += len(s.Text) - (s.End - s.Start)
		at = s.End
	}
	out := make([]byte, 0, size)
	at = 0
	for _, s := range splices {
		out = append(append(out, src[at:s.Start]...), s.Text...)
		at = s.End
	}
	return append(out, src[at:]...), nil
}
