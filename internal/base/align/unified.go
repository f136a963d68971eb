package align

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// contextLines is how many unchanged lines stand before and after a change.
const contextLines = 3

// Unified returns a unified diff under a header, as patch and git apply read it.
func Unified(header string, before, after []byte) string {
	// Only the stretch that differs is compared, so a small edit of a huge file stays cheap.
	start, tail := SharedEnds(before, after, 20)
	a, b := Split(before[start:len(before)-tail]), Split(after[start:len(after)-tail])
	skipped := bytes.Count(before[:start], []byte{'\n'})
	var out strings.Builder
	out.WriteString(header)
	write := func(sign byte, lines []string) {
		for _, line := range lines {
			out.Grow(len(line) + 1) // unlike a write, this doubles the room
			out.WriteByte(sign)
			if out.WriteString(line); !strings.HasSuffix(line, "\n") {
				out.WriteString("\n\\ No newline at end of file\n")
			}
		}
	}
	for rest := differences(a, b); len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].a.start-rest[n-1].a.end <= 2*contextLines {
			n++
		}
		first, last := rest[0], rest[n-1]
		lead, trail := min(contextLines, first.a.start), min(contextLines, len(a)-last.a.end)
		fmt.Fprintf(&out, "@@ -%s +%s @@\n", lineRange(skipped+first.a.start-lead, skipped+last.a.end+trail), lineRange(skipped+first.b.start-lead, skipped+last.b.end+trail))
		at := first.a.start - lead
		for _, d := range rest[:n] {
			write(' ', a[at:d.a.start])
			write('-', a[d.a.start:d.a.end])
			write('+', b[d.b.start:d.b.end])
			at = d.a.end
		}
		write(' ', a[at:at+trail])
		rest = rest[n:]
	}
	return out.String()
}

func lineRange(start, end int) string {
	switch end - start {
	case 0:
		return fmt.Sprintf("%d,0", start)
	case 1:
		return fmt.Sprint(end)
	}
	return fmt.Sprintf("%d,%d", start+1, end-start)
}

// A difference is lines of one text and those that stand in their place in the other.
type difference struct{ a, b chunk }

// differences pairs whole blocks first, and then any equal lines in what is left.
func differences(a, b []string) (all []difference) {
	same := slices.DeleteFunc(Lines(a, b), func(p Pair) bool { return a[p.A] != b[p.B] })
	gaps(same, Pair{}, Pair{len(a), len(b)}, func(d difference) {
		from := Pair{d.a.start, d.b.start}
		inner := appendCommon(nil, a[d.a.start:d.a.end], b[d.b.start:d.b.end], from)
		gaps(inner, from, Pair{d.a.end, d.b.end}, func(d difference) { all = append(all, d) })
	})
	return all
}

// gaps visits what the pairs leave out of a stretch.
func gaps(pairs []Pair, from, to Pair, visit func(difference)) {
	for _, p := range append(pairs, to) {
		if p != from {
			visit(difference{chunk{from.A, p.A}, chunk{from.B, p.B}})
		}
		from = Pair{p.A + 1, p.B + 1}
	}
}

// SharedEnds returns how many bytes of whole lines the texts share at each end, less a margin of lines.
func SharedEnds(a, b []byte, margin int) (start, tail int) {
	for start < min(len(a), len(b)) && a[start] == b[start] {
		start++
	}
	for tail < min(len(a), len(b))-start && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	for range margin {
		start = bytes.LastIndexByte(a[:max(start-1, 0)], '\n') + 1
		if i := bytes.IndexByte(a[len(a)-tail:], '\n'); i >= 0 {
			tail -= i + 1
		} else {
			tail = 0
		}
	}
	return start, tail
}
