package complete

import (
	"bytes"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/syntax/ini"
)

// inSettings completes a section, a key that its section lacks, or a value.
func (c *cursor) inSettings() Offer {
	line, section := c.line(), ""
	for above := range bytes.Lines(c.content[text.BOMLength(c.content[:line.Start]):line.Start]) {
		if name, isHeader := strings.CutPrefix(strings.TrimSpace(string(above)), "["); isHeader {
			section = strings.TrimSuffix(name, "]")
		}
	}
	typed, rest := strings.TrimLeft(string(c.content[line.Start:c.offset]), " \t"), string(c.content[c.offset:line.End])
	// around returns an offer for the word at the cursor, which ends at any of the bytes.
	around := func(kind, ends string) Offer {
		start := c.offset - len(strings.TrimLeft(typed[strings.LastIndexAny(typed, ends)+1:], " \t"))
		word := rest[:strings.IndexAny(rest+ends[:1], ends)]
		return Offer{Span: text.Span{Start: start, End: c.offset + len(strings.TrimRight(word, " \t"))}, Kind: kind, Spell: asItIs}
	}
	keys := slices.DeleteFunc(settings.Of(c.file.Project()).Keys(), func(k settings.Key) bool { return !k.Lifetime.Offered(c.file.Project().Release()) })
	name, _, hasValue := strings.Cut(typed, "=")
	switch {
	case strings.HasPrefix(typed, "[") && !strings.Contains(typed, "]"):
		var sections []string
		for _, key := range keys {
			sections = append(sections, key.Section)
		}
		slices.Sort(sections)
		return c.withWords(around("section", "[]"), slices.Compact(sections))
	case strings.HasPrefix(typed, "["):
		return Offer{}
	case !hasValue:
		o, parsed := around("setting", "="), ini.Parse(c.content)
		for _, key := range keys {
			if entry, isGiven := parsed.Lookup(key.Section, key.Name); key.Section == section && (!isGiven || entry.KeySpan.Touches(c.offset)) {
				o.Choices = append(o.Choices, Choice{key.Name, key.Help})
			}
		}
		return o
	}
	switch key, _ := settings.Of(c.file.Project()).Lookup(section, strings.TrimSpace(name)); {
	case key.Kind == settings.Boolean:
		return c.withWords(around("value", "="), []string{"0", "1"})
	case key.Kind == settings.PathList:
		var paths []string
		for _, path := range c.paths(nil) {
			if !strings.HasPrefix(path, "/builtins/") {
				paths = append(paths, path, path[:strings.LastIndexByte(path, '/')])
			}
		}
		return c.withWords(around(string(index.File), "=,"), paths)
	case key.HoldsPaths():
		paths := c.paths(key.Extensions)
		for i, path := range paths {
			paths[i] = key.Stored(path)
		}
		return c.withWords(around(string(index.File), "="), paths)
	default:
		return c.withWords(around("value", "="), slices.Clone(key.Choices))
	}
}
