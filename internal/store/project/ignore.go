package project

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema"
)

// Ignored reports whether a project path is not part of the game: what the editor hides, and what .defignore covers.
func (p *Project) Ignored(resource string) bool {
	if p == nil || resource == "/" {
		return false
	}
	if hiddenByEditor(resource) {
		return true
	}
	p.ignoreOnce.Do(func() {
		if p.workspace.isFile(p.Path(IgnoreName)) {
			content, _ := p.workspace.At(p.Path(IgnoreName)).Bytes()
			p.ignored = p.patterns(content)
		}
	})
	return slices.ContainsFunc(p.ignored, func(line pattern) bool { return line.covers(resource) })
}

func hiddenByEditor(resource string) bool {
	switch top, _, _ := strings.Cut(strings.TrimPrefix(resource, "/"), "/"); top {
	case "build", ".internal", ".git", ".editor_settings", ".deps": // the last holds libraries, whose files have other paths
		return true
	}
	return strings.HasSuffix(resource, "/.DS_Store")
}

// A pattern is a line of .defignore or .defunload.
type pattern struct {
	text string
	wild bool // it has a * or ?, and the project's Defold reads them as wildcards
}

// patterns reads the contents of a .defignore or .defunload as the project's Defold does.
func (p *Project) patterns(content []byte) (patterns []pattern) {
	for line := range strings.Lines(string(text.DecodeUnicode(content))) {
		if line = strings.TrimRight(line, "/ \t\r\n"); strings.HasPrefix(line, "/") {
			patterns = append(patterns, pattern{line, strings.ContainsAny(line, "*?") && p.hasWildcards()})
		}
	}
	return patterns
}

// hasWildcards is true from Defold 1.14.0 on, and when no version is given.
func (p *Project) hasWildcards() bool {
	since, _ := schema.ParseRelease("1.14.0")
	return !schema.Lifetime{Since: since}.Lacks(p.Release())
}

// covers reports whether the pattern matches all of a project path, or of a folder above it.
func (p pattern) covers(resource string) bool {
	if !p.wild {
		return Under(p.text, resource)
	}
	pattern := strings.TrimSuffix(p.text, "/**")
	literal := strings.IndexAny(pattern+"*", "*?")
	if !strings.HasPrefix(resource, pattern[:literal]) {
		return false
	}
	// ends[i] says that the pattern so far can match rest[:i]. One pass for each of its parts keeps the cost at their product.
	rest := []rune(resource[literal:])
	ends := make([]bool, len(rest)+1)
	ends[0] = true
	for parts := []rune(pattern[literal:]); len(parts) > 0; {
		parts = advance(ends, rest, parts)
	}
	for i, reached := range ends {
		if reached && (i == len(rest) || rest[i] == '/') {
			return true
		}
	}
	return false
}

// advance updates ends by the first part of a pattern, and returns the other parts.
func advance(ends []bool, name, pattern []rune) []rune {
	switch start := string(pattern[:min(3, len(pattern))]); {
	case start == "**/":
		started := false
		for i, c := range name {
			started = started || ends[i]
			ends[i+1] = ends[i+1] || started && c == '/'
		}
		return pattern[3:]
	case strings.HasPrefix(start, "**"):
		for i := range name {
			ends[i+1] = ends[i+1] || ends[i]
		}
		return pattern[2:]
	case pattern[0] == '*':
		for i, c := range name {
			ends[i+1] = ends[i+1] || ends[i] && c != '/'
		}
	default:
		for i, c := range slices.Backward(name) {
			ends[i+1] = ends[i] && (c == pattern[0] || pattern[0] == '?' && c != '/')
		}
		ends[0] = false
	}
	return pattern[1:]
}
