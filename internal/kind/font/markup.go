package font

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/schema"
)

// A Tag is one opening tag of markup.
type Tag struct {
	Name  string
	Value string // what follows =, as in <color=#ff6600> or <color value=#ff6600>
}

var tagNames = []string{"color", "size", "gradient", "ul", "strike", "outline", "shadow", "shake", "wave", "sprite", "link"}

func readTag(inside string) Tag {
	first, attributes, _ := strings.Cut(inside, " ")
	name, value, short := strings.Cut(first, "=")
	if !short {
		_, value, _ = strings.Cut(" "+attributes, " value=")
		value, _, _ = strings.Cut(value, " ")
	}
	return Tag{name, strings.Trim(value, `"'`)}
}

// Tags reads a style's markup, and reports whether it is nothing but opening tags.
func Tags(markup string) (tags []Tag, ok bool) {
	for markup = strings.TrimSpace(markup); markup != ""; markup = strings.TrimSpace(markup) {
		inside, rest, closed := strings.Cut(markup, ">")
		inside, opened := strings.CutPrefix(inside, "<")
		if !opened || !closed || inside == "" || inside[0] == '/' || strings.Contains(inside, "<") {
			return nil, false
		}
		tags, markup = append(tags, readTag(inside)), rest
	}
	return tags, true
}

// A Span is visible text, and the tags around it from the outermost in.
type Span struct {
	Text string
	Tags []Tag
}

// mostNested bounds the tags that each span copies.
const mostNested = 64

// Visible returns text without its markup.
func Visible(text string, release schema.Release) string {
	var visible strings.Builder
	for _, span := range Spans(text, release) {
		visible.WriteString(span.Text)
	}
	return visible.String()
}

// Spans reads the text of a label or text node. Text that is not well-formed markup is shown
// as it stands, and so is all text in a release from before styles.
func Spans(text string, release schema.Release) []Span {
	plain := []Span{{Text: text}}
	if !strings.ContainsAny(text, "<&") || schema.MessageByName("Font").Field("styles").Lifetime.Lacks(release) {
		return plain
	}
	entities := strings.NewReplacer("&amp;", "&", "&apos;", "'", "&gt;", ">", "&lt;", "<", "&quot;", `"`)
	var spans []Span
	var open []Tag
	for text != "" {
		visible, rest, hasTag := strings.Cut(text, "<")
		spans = append(spans, Span{entities.Replace(visible), slices.Clone(open)})
		if !hasTag {
			break
		}
		inside, rest, closed := strings.Cut(rest, ">")
		name, closes := strings.CutPrefix(inside, "/")
		tag, last := readTag(strings.TrimSuffix(name, "/")), len(open)-1
		switch {
		case !closed, !slices.Contains(tagNames, tag.Name), closes && (last < 0 || open[last].Name != name), last >= mostNested:
			return plain
		case closes:
			open = open[:last]
		case strings.HasSuffix(inside, "/"):
			spans = append(spans, Span{Tags: append(slices.Clone(open), tag)})
		default:
			open = append(open, tag)
		}
		text = rest
	}
	if len(open) > 0 {
		return plain
	}
	return spans
}
