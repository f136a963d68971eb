package project

import (
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/text"
)

// Library is one dependency of a project.
type Library struct {
	URL  string    // as written, so it may hold a credential
	Span text.Span // where game.project has it
	Zip  *File     // in the cache; nil until it is fetched
	Tag  string    // the ETag that the zip came with
	Err  error     // why the zip cannot be used

	*archive // nil unless it is mounted
}

// Mounted reports whether the library's files are part of the project.
func (l Library) Mounted() bool { return l.archive != nil }

// Name returns the URL without the parts that may hold a credential: the user, the token and the query.
func (l Library) Name() string {
	scheme, rest, found := strings.Cut(l.URL, "://")
	if !found {
		scheme, rest = "", l.URL
	} else {
		scheme += "://"
	}
	rest = rest[text.HostOffset(rest):]
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	return scheme + rest
}

// declared returns the libraries that game.project lists, in its order and each once.
func (p *Project) declared() (libraries []Library) {
	add := func(url string, start int) {
		if url != "" && !slices.ContainsFunc(libraries, func(l Library) bool { return l.URL == url }) {
			libraries = append(libraries, Library{URL: url, Span: text.Span{Start: start, End: start + len(url)}})
		}
	}
	if entry, found := p.Settings().Lookup("project", "dependencies"); found {
		at := 0
		for _, url := range splitURLs(entry.Value) {
			at += strings.Index(entry.Value[at:], url)
			add(url, entry.ValueSpan.Start+at)
			at += len(url)
		}
	}
	for _, entry := range p.Settings().Entries() {
		if number, isItem := strings.CutPrefix(entry.Key, "dependencies#"); isItem && entry.Section == "project" {
			if _, err := strconv.ParseUint(number, 10, 64); err == nil {
				add(entry.Value, entry.ValueSpan.Start)
			}
		}
	}
	return libraries
}

// splitURLs reads the older list on one line, in which double quotes keep a URL's commas.
func splitURLs(list string) (urls []string) {
	for i, part := range strings.Split(list, `"`) {
		if i%2 == 1 {
			urls = append(urls, part)
		} else {
			urls = append(urls, SplitList(part)...)
		}
	}
	return urls
}

// Dependencies returns the URLs of the project's libraries.
func (p *Project) Dependencies() (urls []string) {
	for _, l := range p.declared() {
		urls = append(urls, l.URL)
	}
	return urls
}

// SplitList splits a setting on commas and spaces.
func SplitList(setting string) []string {
	return strings.FieldsFunc(setting, func(r rune) bool { return r == ',' || r == ' ' || r == '\t' })
}
