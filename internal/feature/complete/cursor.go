package complete

import (
	"bytes"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// This file completes at a cursor in a file. It puts a mark there, closes what the line leaves open, and asks what the marked name is.

// mark is a word in every syntax that is completed.
const mark = "refold_cursor"

// Offer is what may stand at a cursor.
type Offer struct {
	text.Span        // what a choice replaces
	Kind      string // such as "animation", "field" or "file"
	Choices   []Choice
	// Spell returns a choice as it must be written there.
	Spell func(word string) string
	IsCut bool // there are more choices, which do not hold what has been typed
}

// A cursor is a place in a file that may be half typed.
type cursor struct {
	live    *check.Live
	file    *project.File
	content []byte
	offset  int
	added   int // how many bytes were put in at the offset
}

// At returns what may stand at an offset of a file.
func At(live *check.Live, f *project.File, offset int) Offer {
	content, err := f.Bytes()
	c := &cursor{live: live, file: f, content: content, offset: offset}
	switch {
	case err != nil:
	case f.Type != nil:
		return c.inTextFormat()
	case f.IsLua():
		return c.inLua()
	case f.IsSettings(), schema.Extension(f.Path) == "settings":
		return c.inSettings()
	}
	return Offer{}
}

// line returns the cursor's line, without its ending.
func (c *cursor) line() text.Span {
	span := text.Span{Start: max(bytes.LastIndexByte(c.content[:c.offset], '\n')+1, min(text.BOMLength(c.content), c.offset)), End: len(c.content)}
	if i := bytes.IndexAny(c.content[c.offset:], "\r\n"); i >= 0 {
		span.End = c.offset + i
	}
	return span
}

// marked returns the text with something at the cursor, and something else at the end of its line.
func (c *cursor) marked(here, atEnd string) []byte {
	end := c.line().End
	c.added = len(here)
	return slices.Concat(c.content[:c.offset], []byte(here), c.content[c.offset:end], []byte(atEnd), c.content[end:])
}

// offer starts an offer for a span of the marked text.
func (c *cursor) offer(kind string, span text.Span, spell func(string) string) Offer {
	line := c.line()
	span.Start, span.End = max(min(span.Start, c.offset), line.Start), min(max(span.End-c.added, c.offset), line.End)
	return Offer{Span: span, Kind: kind, Spell: spell}
}

// withWords adds names that need no help.
func (c *cursor) withWords(o Offer, words []string) Offer {
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" || strings.Contains(word, mark) })
	words, o.IsCut = index.Shortlist(words, string(c.content[o.Start:c.offset]))
	o.Choices = plainChoices(words...)
	return o
}

func asItIs(word string) string { return word }

// paths lists the files of the project, its libraries and Defold that have one of the extensions, or all if there are none.
func (c *cursor) paths(extensions []string) (paths []string) {
	p := c.file.Project()
	if p == nil {
		return nil
	}
	files, _ := c.live.Index().FilesWith(p, extensions...) // check reports a folder that cannot be listed
	if len(extensions) == 0 {
		files, _ = p.Files()
	}
	for _, f := range files {
		paths = append(paths, p.Resource(f.Path))
	}
	for _, path := range slices.Concat(p.LibraryPaths(), project.Builtins()) {
		if len(extensions) == 0 || slices.Contains(extensions, schema.Extension(path)) {
			if lifetime, _ := project.BuiltinLifetime(path); lifetime.Offered(p.Release()) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}
