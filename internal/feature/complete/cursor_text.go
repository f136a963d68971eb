package complete

import (
	"bytes"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// markedNode returns the field whose name or value holds the mark, if the text around it parses.
func (c *cursor) markedNode(marked []byte) document.Node {
	doc := document.Parse(c.file.Name, c.file.Type, marked)
	n := doc.NodeAt(c.offset + 1)
	if !n.Exists() || strings.Contains(n.Name(), mark) {
		return n
	} else if f := n.Field(); n.IsBlock() || f != nil && f.Is(schema.EmbedsObject|schema.EmbedsComponent) || !strings.Contains(n.Text(), mark) {
		return document.Node{}
	}
	return n
}

// largestRepaired is the size of file up to which other lines are mended too. Each try is a parse.
const largestRepaired = 1 << 20

// mend tries the ways in which a line may be unfinished, in the file and in embedded data, until the text parses.
func (c *cursor) mend() (marked []byte, n document.Node) {
	end := c.line().End
	if bytes.HasPrefix(bytes.TrimSpace(c.content[c.line().Start:c.offset]), []byte("#")) {
		return nil, document.Node{}
	}
	// These finish a field's name, or a string at each depth. The endings close the embedded data that the line is in.
	closings, endings := []string{"", ": 0", `"`, `\"`, `\\\"`}, []string{""}
	if bytes.Contains(c.content[c.line().Start:c.offset], []byte{'"'}) {
		endings = append(endings, `\n"`, `\\n\"\n"`)
	}
	repairs := []func([]byte) []byte{func(marked []byte) []byte { return marked }}
	if len(c.content) < largestRepaired {
		withoutRest := func(marked []byte) []byte { return closeBlocks(marked[:len(marked)-len(c.content[end:])]) }
		repairs = append(repairs, closeBlocks, c.withoutFaultyLines, withoutRest)
	}
	for i, repair := range repairs {
		for _, ending := range endings {
			for _, closing := range closings {
				marked = repair(c.marked(mark+closing, ending))
				if n = c.markedNode(marked); n.Exists() && (i == 0 || fitsSchema(n)) {
					return marked, n
				}
			}
		}
	}
	return nil, document.Node{}
}

// fitsSchema reports whether a marked node is in a known place. A wrong repair puts it into another block.
func fitsSchema(n document.Node) bool {
	return n.Field() != nil || strings.Contains(n.Name(), mark) && n.Parent().Message() != nil
}

// withoutFaultyLines blanks a few other lines that do not parse, as when two are half typed.
func (c *cursor) withoutFaultyLines(marked []byte) []byte {
	for range 3 {
		faults := document.Parse(c.file.Name, c.file.Type, marked).Faults()
		if len(faults) == 0 {
			break
		}
		at := min(faults[0].Span.Start, len(marked))
		start := bytes.LastIndexByte(marked[:at], '\n') + 1
		line, _, _ := bytes.Cut(marked[start:], []byte("\n"))
		if bytes.Contains(line, []byte(mark)) {
			break
		}
		copy(line, bytes.Repeat([]byte(" "), len(line)))
	}
	return marked
}

// closeBlocks adds the braces that lines have opened and not closed.
func closeBlocks(marked []byte) []byte {
	depth := 0
	for line := range bytes.Lines(marked) {
		outside, _, _ := bytes.Cut(line, []byte{'"'})
		depth += bytes.Count(outside, []byte("{")) - bytes.Count(outside, []byte("}"))
	}
	return append(marked, strings.Repeat("\n}", max(depth, 0))...)
}

func (c *cursor) inTextFormat() (o Offer) {
	marked, n := c.mend()
	switch f := n.Field(); {
	case !n.Exists():
	case strings.Contains(n.Name(), mark):
		o = c.offer("field", n.NameSpan(), asItIs)
		o.Choices = c.fieldsOf(n.Parent())
	case f == nil:
	case f.Kind == schema.Bool:
		o = c.withWords(c.offer("value", n.ValueSpan(), asItIs), []string{"true", "false"})
	case f.Kind == schema.Enum:
		o = c.offer("value", n.ValueSpan(), asItIs)
		for _, name := range f.Enum().Names() {
			if v := f.Enum().ByName(name); v.Lifetime.Offered(c.file.Project().Release()) {
				o.Choices = append(o.Choices, Choice{name, v.Help})
			}
		}
	case f.Kind == schema.String && n.IsQuoted():
		o = c.inString(marked, n)
	case f.Kind == schema.String: // The quotes come with the choice.
		word, quote := n.ValueSpan(), n.Escape(`"`)
		whole := c.offer("", word, nil)
		quoted := &cursor{live: c.live, file: c.file, offset: word.Start + len(quote),
			content: slices.Concat(marked[:word.Start], []byte(quote+quote), marked[word.End:])}
		if o = quoted.inTextFormat(); o.Spell != nil {
			spell := o.Spell
			o.Span, o.Spell = whole.Span, func(word string) string { return quote + spell(word) + quote }
		}
	}
	return o
}

// fieldsOf lists the fields that a block can still be given.
func (c *cursor) fieldsOf(block document.Node) (all []Choice) {
	message := block.Message()
	kind := strings.ToLower(strings.TrimPrefix(block.String("type"), "TYPE_"))
	hasKind := block.Is("GuiNode") && block.Has("type") && slices.Contains([]string{"box", "text", "pie", "template", "particlefx"}, kind)
	for i := 0; message != nil && i < len(message.Fields); i++ {
		f := &message.Fields[i]
		isUnused := f.Is(schema.RuntimeOnly|schema.Draft|schema.Deprecated) || !f.Lifetime.Offered(c.file.Project().Release()) || message.Axes > 0 && i >= message.Axes
		if !isUnused && (f.Is(schema.Repeated) || !block.Has(f.Name)) && (!hasKind || gui.HasField(kind, f.Name)) {
			all = append(all, Choice{f.Name, f.Help})
		}
	}
	return all
}

func (c *cursor) inString(marked []byte, n document.Node) (o Offer) {
	whole := c.offer(string(index.File), n.ValueSpan(), n.EscapeValue)
	switch f := n.Field(); {
	case f.Is(schema.Resource) && n.Parent().Is("Component"):
		return c.withWords(whole, c.paths(componentExtensions(c.file.Project())))
	case f.Is(schema.Resource):
		return c.withWords(whole, c.paths(f.Extensions))
	case f.Name == "type" && n.Parent().Is("EmbeddedComponent"):
		for _, t := range c.file.Project().Schemas().Types() {
			if t.Role == schema.Embeddable && t.AliasOf == "" && t.Lifetime.Offered(c.file.Project().Release()) {
				whole.Kind, whole.Choices = "value", append(whole.Choices, Choice{t.Extension, t.Help})
			}
		}
		return whole
	}
	c.live.Try(c.file, marked, func() {
		doc, _ := c.file.Parsed() // the text is at hand
		at := index.Site{File: c.file, Node: doc.NodeAt(c.offset + 1)}
		var words []string
		var span text.Span
		for _, u := range c.live.Index().Names(at) {
			// Of a sprite's several atlases, only the first must have the name.
			if strings.Contains(u.Name, mark) && (words == nil || u.Certainty == index.Certain) {
				o.Kind, span, words = string(u.Kind), u.Range(), append(words, c.visibleTo(u)...)
			}
		}
		o = c.withWords(c.offer(o.Kind, span, n.EscapeValue), words)
	})
	return o
}

// visibleTo returns the names that a use may have.
func (c *cursor) visibleTo(u index.Use) (words []string) {
	x, holder := c.live.Index(), u.Node.Parent()
	isFamily := u.Node.Field().Is(schema.Structural)
	for _, d := range x.Offered(u.Kind, u.Scope).Definitions {
		switch {
		case d.Node.Exists() && isFamily && (d.Node == holder || scene.IsSubCollection(d.Node)):
		case scene.IsSubCollection(d.Node):
			words = append(words, d.Name+"/")
		case u.Kind == index.Component && u.Override.Exists() && !scene.IsScript(d.Node): // Only a script has properties.
		case d.Node.Is("GuiTexture") && schema.TypeOf(d.Node.String("texture")) != nil:
			for _, animation := range x.Offered(index.Animation, index.ScopeAt(c.file.Project(), d.Node.String("texture"))).Names() {
				words = append(words, d.Name+"/"+animation)
			}
		default:
			words = append(words, d.Name)
		}
	}
	return words
}
