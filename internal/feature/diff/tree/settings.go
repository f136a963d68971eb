package tree

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/ini"
)

// game.project reads as one block, with a field for each section.key.

func readSettings(f File) (*Version, error) {
	file := ini.Parse(f.Content)
	if err := file.Err(f.Name); err != nil {
		return nil, err
	}
	root, seen := &Node{Form: Block}, map[string]bool{}
	for _, entry := range file.Entries() {
		key := KeyOf(entry)
		if seen[key.Field()] {
			continue
		}
		seen[key.Field()] = true
		if n := readSetting(file, key); n != nil {
			root.Kids = append(root.Kids, n)
		}
	}
	return &Version{File: f, Root: root.Seal(), Settings: file}, nil
}

// KeyOf returns the setting that a line belongs to. A numbered line belongs to its list.
func KeyOf(entry ini.Entry) settings.Key {
	name, number, _ := strings.Cut(entry.Key, "#")
	if _, err := strconv.ParseUint(number, 10, 64); err != nil {
		name = entry.Key
	}
	key, _ := settings.Lookup(entry.Section, name)
	return key
}

func readSetting(file *ini.File, key settings.Key) *Node {
	stored := file.Get(key.Section, key.Name)
	var items []string
	if key.IsList() {
		items = strings.Split(stored, ",")
	}
	for _, item := range file.List(key.Section, key.Name) {
		items = append(items, item.Value)
	}
	if items == nil {
		return readSingleSetting(key, stored)
	}
	l := &Node{Name: key.Field(), Form: List}
	for _, item := range items {
		if item = strings.TrimSpace(item); item != "" {
			entry := &Node{Name: l.Name, Form: Quoted, Text: item, Key: item}
			if key.Kind == settings.Numbered {
				entry.Key = library(item)
			}
			l.Kids = append(l.Kids, entry.Seal())
		}
	}
	if len(l.Kids) == 0 {
		return nil
	}
	return l.Seal()
}

func readSingleSetting(key settings.Key, stored string) *Node {
	n := &Node{Name: key.Field(), Form: Quoted, Text: stored}
	normal := func(text string) string { return text }
	if key.Kind == settings.Boolean || key.Kind == settings.Integer || key.Kind == settings.Number {
		n.Form, normal = Word, plainNumber
	}
	if _, known := settings.Lookup(key.Section, key.Name); known {
		if normal(stored) == normal(key.Default) {
			return nil
		}
		n.Field = &schema.Field{Name: n.Name, Kind: schema.String, Default: key.Default}
		if n.Form == Word {
			n.Field.Kind = schema.Double
		}
	}
	n.Sum = (&Node{Name: n.Name, Text: normal(stored)}).Seal().Sum
	return n
}

var versionNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\d+(\.\d+)+`) })

// library returns a dependency's address without its version, so that two versions of one library meet.
func library(url string) string {
	if repository, _, found := strings.Cut(url, "/archive/"); found {
		return repository
	}
	if repository, rest, found := strings.Cut(url, "/releases/"); found {
		url = repository + "/" + rest[strings.LastIndexByte(rest, '/')+1:] // a release may hold several
	}
	name := strings.Index(url, "://") + len("://")
	if host := strings.IndexByte(url[min(name, len(url)):], '/'); host >= 0 {
		return url[:name+host] + versionNumber().ReplaceAllString(url[name+host:], "")
	}
	return url
}

const dependencies = "project.dependencies"

// withoutNumber drops the digits at the end of a library's name. They may be a version, or what tells two libraries
// apart, so they count as a version only where one address took the other's place.
func withoutNumber(library string) string {
	return strings.TrimRight(strings.TrimSuffix(library, ".zip"), "0123456789")
}
