package merge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/schema/document"
)

// carryComments makes the changes to comments that theirs made, in a file that is otherwise merged.
// A new comment from embedded data goes on a line of its own between the string's parts, where it means the same.
func carryComments(versions [3]*tree.Version, merged *tree.Version) []byte {
	count := func(v *tree.Version) map[string]int {
		counts := map[string]int{}
		for _, c := range v.Comments {
			counts[strings.TrimSpace(c.Text)]++
		}
		return counts
	}
	inBase, inTheirs, inMerged := count(versions[base]), count(versions[theirs]), count(merged)
	var splices []text.Splice
	for _, c := range merged.Comments {
		if words := strings.TrimSpace(c.Text); inBase[words] > 0 && inTheirs[words] == 0 && !c.Embedded {
			splices = append(splices, erasure(merged.Content, c.Span))
		}
	}
	var added []document.Comment
	for _, c := range versions[theirs].Comments {
		// The first ones of its text are those that were there, or that ours added too.
		if words := strings.TrimSpace(c.Text); inBase[words] > 0 || inMerged[words] > 0 {
			inBase[words]--
			inMerged[words]--
		} else {
			added = append(added, c)
		}
	}
	if len(splices) > 0 {
		erased, err := text.Apply(merged.Content, splices)
		if err != nil {
			return merged.Content
		}
		doc := document.Parse(merged.Name, merged.Doc.Type, erased)
		merged = &tree.Version{File: tree.File{Name: merged.Name, Content: erased}, Comments: doc.Comments()}
	}
	if len(added) == 0 {
		return merged.Content
	}
	return insertComments(added, versions[theirs], merged)
}

// erasure removes a comment, and its line if nothing else is on it.
func erasure(src []byte, span text.Span) text.Splice {
	for span.Start > 0 && (src[span.Start-1] == ' ' || src[span.Start-1] == '\t') {
		span.Start--
	}
	if span.Start == text.BOMLength(src) || src[span.Start-1] == '\n' {
		for span.End < len(src) && src[span.End-1] != '\n' {
			span.End++
		}
	}
	return text.Splice{Start: span.Start, End: span.End}
}

// withoutComments returns the version's lines without their comments.
func withoutComments(v *tree.Version) []string {
	lines, index := splitLines(v.Content), text.NewLines(v.Content)
	for _, c := range v.Comments {
		if line, _ := index.Position(c.Start); !c.Embedded {
			lines[line-1] = strings.TrimSuffix(strings.TrimRight(lines[line-1], "\r\n"), strings.TrimRight(c.Text, "\r"))
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return lines
}

func insertComments(comments []document.Comment, from, into *tree.Version) []byte {
	source, target, index := withoutComments(from), withoutComments(into), text.NewLines(from.Content)
	lines, ending := splitLines(into.Content), text.LineEnding(into.Content)
	// Blank lines say nothing of where things are, so they are kept from being paired.
	marked := slices.Clone(source)
	for i := range marked {
		marked[i] = cmp.Or(marked[i], "#")
	}
	partners, above := partnersOf(marked, target), make([]string, len(lines)+1)
	for _, c := range comments {
		number, _ := index.Position(c.Start)
		words, at := strings.TrimSpace(c.Text), number-1
		if to := partners[at]; source[at] != "" && !c.Embedded && to < len(lines) && target[to] == source[at] {
			code := strings.TrimRight(lines[to], "\r\n")
			lines[to] = code + " " + words + lines[to][len(code):]
			continue
		}
		for at < len(source) && source[at] == "" {
			at++
		}
		own := string(index.Text(number))
		above[partners[at]] += own[:len(own)-len(strings.TrimLeft(own, " \t"))] + words + ending
	}
	out := slices.Clone(into.Content[:text.BOMLength(into.Content)])
	for i, line := range lines {
		out = append(append(out, above[i]...), line...)
	}
	if last := above[len(lines)]; last != "" {
		if len(lines) > 0 && out[len(out)-1] != '\n' {
			out = append(out, ending...)
		}
		out = append(out, last...)
	}
	return out
}
