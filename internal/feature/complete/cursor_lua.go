package complete

import (
	"bytes"
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/syntax/lua"
)

// unclosed returns the quote that a piece of a Lua line ends in, if any, and what closes the brackets that it leaves open.
func unclosed(line []byte) (quote byte, closers string, endsInComment bool) {
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case bytes.HasPrefix(line[i:], []byte("--")):
			length := longBracket(line[i+len("--"):])
			if length == 0 {
				return 0, closers, true
			}
			i += len("--") + length - 1
		case longBracket(line[i:]) > 0:
			i += longBracket(line[i:]) - 1
		case strings.IndexByte("([{", c) >= 0:
			closers = string(")]}"[strings.IndexByte("([{", c)]) + closers
		case closers != "" && c == closers[0]:
			closers = closers[1:]
		}
	}
	return quote, closers, false
}

// longBracket returns the length of the [[text]] or [=[text]=] that a piece of a line starts with, or 0 if it holds no whole one.
func longBracket(line []byte) int {
	rest, opens := bytes.CutPrefix(line, []byte("["))
	inside := bytes.TrimLeft(rest, "=")
	if !opens || !bytes.HasPrefix(inside, []byte("[")) {
		return 0
	}
	_, after, closes := bytes.Cut(inside, []byte("]"+strings.Repeat("=", len(rest)-len(inside))+"]"))
	if !closes {
		return 0
	}
	return len(line) - len(after)
}

// inLua completes inside a string, and the bare key of a table. All else is a Lua language server's work.
func (c *cursor) inLua() (o Offer) {
	line, here := c.line(), mark
	quote, _, inComment := unclosed(c.content[line.Start:c.offset])
	before := bytes.TrimRight(bytes.TrimRightFunc(c.content[:c.offset], isWordPart), " \t\r\n")
	after := bytes.TrimLeft(bytes.TrimLeftFunc(c.content[c.offset:line.End], isWordPart), " \t")
	switch stillOpen, _, _ := unclosed(c.content[line.Start:line.End]); {
	case inComment, quote == 0 && !bytes.HasSuffix(before, []byte("{")) && !bytes.HasSuffix(before, []byte(",")):
		return o
	case quote != 0 && stillOpen != 0:
		here += string(quote)
	case quote == 0 && !bytes.HasPrefix(after, []byte("=")):
		here += "=0"
	}
	_, closers, _ := unclosed(slices.Concat(c.content[line.Start:c.offset], []byte(here), c.content[c.offset:line.End]))
	marked := c.marked(here, closers) // If nothing mends the text, the parser reads what it can.
	for _, ending := range []string{"", closers, closers + " then end"} {
		if mended := c.marked(here, ending); len(lua.Parse(mended).Errors) == 0 {
			marked = mended
			break
		}
	}
	c.live.Try(c.file, marked, func() { o = c.markedLua(quote) })
	return o
}

func (c *cursor) markedLua(quote byte) Offer {
	x := c.live.Index()
	spell := func(word string) string { return lua.Escape(word, quote) }
	for _, u := range x.PathsIn(c.file) {
		if !strings.Contains(u.Name, mark) {
			continue
		} else if u.Form == index.Module {
			o := c.offer(string(index.File), u.Span, spell)
			return c.withWords(o, c.modules(bytes.Contains(c.content[o.Start:o.End], []byte("/"))))
		} else if strings.HasPrefix(u.Role, "resource.") {
			return c.withWords(c.offer(string(index.File), u.Span, spell), c.paths(u.Extensions))
		}
	}
	found := luanames.ChoicesAt(x, c.file, mark)
	if quote == 0 {
		found.Words = slices.DeleteFunc(found.Words, func(word string) bool { return !lua.IsName(word) })
	}
	o := c.offer(string(found.Kind), found.Span, spell)
	o.Choices, o.IsCut = plainChoices(found.Words...), found.IsCut
	return o
}

// modules lists what require takes. Many games write slashes, which Defold takes as well as dots.
func (c *cursor) modules(withSlashes bool) (names []string) {
	separator := "."
	if withSlashes {
		separator = "/"
	}
	for _, path := range c.paths([]string{"lua"}) {
		if paths.FormFault(index.Module, path) == nil && path != c.file.Resource() {
			names = append(names, strings.ReplaceAll(strings.TrimSuffix(path[1:], ".lua"), "/", separator))
		}
	}
	return names
}

func isWordPart(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}
