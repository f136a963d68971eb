package navigate

import (
	"bytes"
	"context"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/ini"
)

// Symbol is a thing in a file, as an outline shows it.
type Symbol struct {
	Name, Kind string
	Place                // of its name
	Whole      text.Span // of all of it
	Children   []Symbol
}

// outline returns nothing for a file that does not parse.
func outline(x *index.Index, f *project.File) (things []model.Thing) {
	if scope, err := (&model.Request{File: f, Families: all.FamilyOf, Index: x}).Open(); err == nil {
		things, _ = scope.Family().Outline(scope, false)
	}
	return things
}

// Symbols returns a file's things: the targets of tree, a script's properties, or the sections and keys of game.project.
func Symbols(x *index.Index, f *project.File) (symbols []Symbol) {
	switch {
	case f.Type != nil:
		return symbolsOf(f, outline(x, f))
	case f.IsLua():
		parsed := script.Of(f)
		for _, p := range parsed.Properties() {
			if name, known := p.Name.Known(); known && name != "" {
				symbols = append(symbols, Symbol{Name: name, Kind: string(index.Property), Place: Place{f, parsed.Locate(p.Name.Pieces[0])}, Whole: p.At.Span})
			}
		}
	case f.IsSettings():
		content, _ := f.Bytes() // check reports a file that cannot be read
		for _, entry := range ini.Parse(content).Entries() {
			whole := text.Span{Start: entry.KeySpan.Start, End: max(entry.KeySpan.End, entry.ValueSpan.End)}
			symbols = append(symbols, Symbol{Name: entry.Section + "." + entry.Key, Kind: "setting", Place: Place{f, entry.KeySpan}, Whole: whole})
		}
	}
	return symbols
}

func symbolsOf(f *project.File, things []model.Thing) (symbols []Symbol) {
	for _, t := range things {
		children := symbolsOf(f, t.Children)
		if !t.Node.Exists() || t.Owner != f || t.Node.Name() == "" || strings.TrimSpace(t.Address) == "" {
			symbols = append(symbols, children...)
			continue
		}
		symbols = append(symbols, Symbol{t.Address, t.Kind, Place{f, nameSpan(t.Node)}, t.Node.Span(), children})
	}
	return symbols
}

// Flatten lists symbols, each before its children.
func Flatten(symbols []Symbol) (flat []Symbol) {
	for _, s := range symbols {
		flat = append(append(flat, s), Flatten(s.Children)...)
	}
	return flat
}

// Search returns up to so many of a project's symbols whose names hold a text, in any letter case.
func Search(ctx context.Context, x *index.Index, p *project.Project, query string, most int) (found []Symbol, err error) {
	query = strings.ToLower(query)
	// A file spells an address in parts, and other characters as escapes.
	word := []byte(query[strings.LastIndexFunc(query, func(r rune) bool { return r != '_' && (r < 'a' || r > 'z') })+1:])
	if bytes.ContainsFunc(word, func(r rune) bool { return r > 'z' }) {
		word = nil
	}
	files, err := p.Files()
	for i := 0; i < len(files) && len(found) < most && err == nil; i, err = i+1, ctx.Err() {
		f := files[i]
		if f.Type == nil && !script.IsScript(f.Path) && !f.IsSettings() {
			continue
		} else if content, _ := f.Bytes(); !bytes.Contains(bytes.ToLower(content), word) {
			continue
		}
		for _, s := range Flatten(Symbols(x, f)) {
			if len(found) < most && strings.Contains(strings.ToLower(s.Name), query) {
				found = append(found, s)
			}
		}
	}
	return found, err
}
