package diff

import (
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/text"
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
	root, seen := &node{form: block}, map[string]bool{}
	for _, entry := range file.Entries() {
		key := keyOf(entry)
		if seen[key.Field()] {
			continue
		}
		seen[key.Field()] = true
		if n := readSetting(file, key); n != nil {
			root.kids = append(root.kids, n)
		}
	}
	return &Version{File: f, root: root.seal(), settings: file}, nil
}

// keyOf returns the setting that a line belongs to. A numbered line belongs to its list.
func keyOf(entry ini.Entry) settings.Key {
	name, number, _ := strings.Cut(entry.Key, "#")
	if _, err := strconv.ParseUint(number, 10, 64); err != nil {
		name = entry.Key
	}
	key, _ := settings.Lookup(entry.Section, name)
	return key
}

func readSetting(file *ini.File, key settings.Key) *node {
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
	l := &node{name: key.Field(), form: list}
	for _, item := range items {
		if item = strings.TrimSpace(item); item != "" {
			entry := &node{name: l.name, form: quoted, text: item, key: item}
			if key.Kind == settings.Numbered {
				entry.key = library(item)
			}
			l.kids = append(l.kids, entry.seal())
		}
	}
	if len(l.kids) == 0 {
		return nil
	}
	return l.seal()
}

func readSingleSetting(key settings.Key, stored string) *node {
	n := &node{name: key.Field(), form: quoted, text: stored}
	normal := func(text string) string { return text }
	if key.Kind == settings.Boolean || key.Kind == settings.Integer || key.Kind == settings.Number {
		n.form, normal = word, plainNumber
	}
	if _, known := settings.Lookup(key.Section, key.Name); known {
		if normal(stored) == normal(key.Default) {
			return nil
		}
		n.field = &schema.Field{Name: n.name, Kind: schema.String, Default: key.Default}
		if n.form == word {
			n.field.Kind = schema.Double
		}
	}
	n.sum = (&node{name: n.name, text: normal(stored)}).seal().sum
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

// patchSettings edits ours until it reads as want. New values are spelled as theirs has them.
func patchSettings(base, ours, theirs *Version, want *node) ([]byte, error) {
	file := ini.Parse(ours.Content)
	var err error
	done := map[string]bool{}
	for _, entry := range slices.Concat(theirs.settings.Entries(), ours.settings.Entries()) {
		key := keyOf(entry)
		if done[key.Field()] {
			continue
		}
		done[key.Field()] = true
		have, wanted := ours.root.get(key.Field()), want.get(key.Field())
		spelled, inTheirs := theirs.settings.Lookup(key.Section, key.Name)
		_, inBase := base.settings.Lookup(key.Section, key.Name)
		_, inOurs := ours.settings.Lookup(key.Section, key.Name)
		// Defaults change between releases, so it counts whether theirs spelled one out or took it away.
		spellsDefault := wanted == nil && inTheirs && theirs.root.get(key.Field()) == nil && (have != nil || !inBase && !inOurs)
		dropsDefault := wanted == nil && inBase && !inTheirs
		switch {
		case same(have, wanted) && !spellsDefault && !dropsDefault:
		case cmp.Or(wanted, have) != nil && cmp.Or(wanted, have).form == list:
			err = errors.Join(err, setItems(file, theirs.settings, key, wanted))
		case wanted != nil:
			err = errors.Join(err, file.Set(key.Section, key.Name, wanted.text))
		case spellsDefault:
			err = errors.Join(err, file.Set(key.Section, key.Name, spelled.Value))
		default:
			file.Unset(key.Section, key.Name)
		}
	}
	return file.Bytes(), err
}

// setItems writes a list on numbered lines or between commas, as the file has it, or else as theirs does.
func setItems(file, theirs *ini.File, key settings.Key, wanted *node) error {
	items := texts(wanted)
	numbered := func(f *ini.File) bool { return len(f.List(key.Section, key.Name)) > 0 }
	if stored := file.Get(key.Section, key.Name); len(items) > 0 && !numbered(file) && (stored != "" || !numbered(theirs)) {
		separator := ","
		if strings.Contains(stored, ", ") {
			separator = ", "
		}
		return file.Set(key.Section, key.Name, strings.Join(items, separator))
	}
	file.Unset(key.Section, key.Name)
	return file.SetList(key.Section, key.Name, items)
}

// strayLines returns the lines of a game.project that are neither keys nor sections.
func (v *Version) strayLines() (lines []string) {
	index := text.NewLines(v.Content)
	for _, fault := range v.settings.Faults() {
		line, _ := index.Position(fault.Offset)
		lines = append(lines, string(index.Text(line)))
	}
	return lines
}
