package project

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema"
)

// A word is a stretch of the file without the space around it.
type word struct {
	text   string
	offset int
}

func (w word) slice(start, end int) word {
	part := w.text[start:end]
	return word{strings.TrimSpace(part), w.offset + end - len(strings.TrimLeft(part, " \t"))}
}

func (w word) from(start int) word { return w.slice(start, len(w.text)) }

// items splits at commas, other than those in a glob's braces.
func (w word) items() (items []word) {
	start, depth := 0, 0
	for i, c := range w.text + "," {
		switch {
		case c == '{':
			depth++
		case c == '}':
			depth--
		case c == ',' && depth <= 0, i == len(w.text):
			if item := w.slice(start, i); item.text != "" {
				items = append(items, item)
			}
			start = i + 1
		}
	}
	return items
}

// withoutComment drops what follows a # or ; that starts the line or follows a space, outside quotes.
func (w word) withoutComment() word {
	quoted := false
	for i, c := range w.text {
		quoted = quoted != (c == '"')
		if (c == '#' || c == ';') && !quoted && (i == 0 || w.text[i-1] == ' ' || w.text[i-1] == '\t') {
			return w.slice(0, i)
		}
	}
	return w.from(0)
}

// configKeys is the key that each of configSections takes.
var (
	configSections = []string{"defold", "check", "unused"}
	configKeys     = []string{"version", "ignore", "keep"}
)

type configParser struct {
	Config
	name          string
	lines         *text.Lines
	section, glob string
}

func parseConfig(name string, content []byte) *Config {
	wide := text.IsUTF16(content)
	if wide {
		content = text.DecodeUnicode(content)
	}
	p := configParser{name: name, lines: text.NewLines(content)}
	at := text.BOMLength(content)
	for line := range strings.SplitSeq(strings.ReplaceAll(string(content[at:]), "\r", "\n"), "\n") {
		if err := p.line(word{line, at}.withoutComment()); err != nil {
			return &Config{Err: err}
		}
		at += len(line) + 1
	}
	if wide {
		p.Globs = nil
	}
	return &p.Config
}

func (p *configParser) errorf(at word, format string, args ...any) error {
	f := diag.At(p.name, p.lines, at.offset)
	f.Message = fmt.Sprintf(format, args...)
	return f
}

func (p *configParser) line(line word) error {
	equals := strings.IndexByte(line.text, '=')
	switch {
	case line.text == "":
		return nil
	case strings.HasPrefix(line.text, "<<<<<<<"):
		return p.errorf(line, "a Git conflict marker: finish the merge first")
	case line.text[0] == '[' && !strings.HasSuffix(line.text, "]"):
		return p.errorf(line, "a section's line must end with ]")
	case line.text[0] == '[':
		return p.header(line.slice(1, len(line.text)-1))
	case equals <= 0:
		return p.errorf(line, "expected [section] or key = value")
	}
	return p.entry(line.slice(0, equals), line.from(equals+1))
}

func (p *configParser) header(inside word) error {
	end := strings.IndexAny(inside.text+" ", " \t\"")
	name, rest := inside.slice(0, end), inside.from(end)
	p.section, p.glob = name.text, strings.Trim(rest.text, `"`)
	switch {
	case !slices.Contains(configSections, name.text):
		return p.errorf(name, "no section %q%s", name.text, diag.Suggest(name.text, configSections))
	case rest.text == "":
		return nil
	case name.text != "check":
		return p.errorf(rest, "[%s] takes no glob; only [check] does", name.text)
	case p.glob == "" || rest.text != `"`+p.glob+`"`:
		return p.errorf(rest, `expected a glob in quotes, as in [check "vendor/**"]`)
	}
	return p.addGlob(word{p.glob, rest.offset + 1})
}

func (p *configParser) addGlob(glob word) error {
	switch {
	case strings.Contains(glob.text, `\`):
		return p.errorf(glob, "the glob %s has a backslash%s", glob.text, diag.DidYouMean(strings.ReplaceAll(glob.text, `\`, "/")))
	case strings.Contains(glob.text, `"`):
		return p.errorf(glob, "the glob %s has a quote%s", glob.text, diag.DidYouMean(strings.ReplaceAll(glob.text, `"`, "")))
	case !doublestar.ValidatePattern(glob.text):
		return p.errorf(glob, "%q is not a glob: a [ or { has no partner", glob.text)
	}
	p.Globs = append(p.Globs, text.Span{Start: glob.offset, End: glob.offset + len(glob.text)})
	return nil
}

func (p *configParser) entry(key, value word) error {
	section, home := slices.Index(configSections, p.section), slices.Index(configKeys, key.text)
	switch {
	case home >= 0 && home != section:
		return p.errorf(key, "%s belongs under [%s]", key.text, configSections[home])
	case section < 0:
		return p.errorf(key, "the key %q comes before any [section]", key.text)
	case home < 0:
		return p.errorf(key, "[%s] has no key %q%s", p.section, key.text, diag.DidYouMean(configKeys[section]))
	case key.text == "version":
		return p.version(key, value)
	}
	for _, item := range value.items() {
		if key.text == "ignore" {
			for _, rule := range strings.Fields(item.text) {
				place := diag.At(p.name, p.lines, item.offset+strings.Index(item.text, rule)).Place
				p.Ignores = append(p.Ignores, IgnoredRule{rule, p.glob, place})
			}
		} else if err := p.addGlob(item); err != nil {
			return err
		} else {
			p.Keep = append(p.Keep, item.text)
		}
	}
	return nil
}

func (p *configParser) version(key, value word) error {
	if p.Version != "" {
		return p.errorf(key, "version is given twice")
	}
	if release, _ := schema.ParseRelease(value.text); release == 0 {
		return p.errorf(value, "%q is not a version of Defold, such as 1.12 or 1.14.1", value.text)
	}
	p.Version = value.text
	return nil
}
