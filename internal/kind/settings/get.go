package settings

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/syntax/ini"
)

// All returns what the file states, as an object of sections with typed values.
func (t Table) All(f *ini.File) value.Value {
	all, sectionAt, seen := value.ObjectOf(), map[string]int{}, map[[2]string]bool{}
	for _, entry := range f.Entries() {
		k := t.keyIn(f, entry.Section, entry.Key)
		if list, ok := cutNumber(entry.Key); ok && t.keyIn(f, entry.Section, list).Kind == Numbered {
			k = t.keyIn(f, entry.Section, list)
		}
		if seen[[2]string{k.Section, k.Name}] {
			continue
		}
		seen[[2]string{k.Section, k.Name}] = true
		if _, ok := sectionAt[k.Section]; !ok {
			sectionAt[k.Section] = len(all.Members)
			all.Members = append(all.Members, value.Field(k.Section, value.ObjectOf()))
		}
		section := &all.Members[sectionAt[k.Section]].Value
		member := value.Field(k.Name, k.read(f))
		if strings.Contains(k.Name, "://") { // a library's URL that was pasted without its key
			name, rest, _ := strings.Cut(text.WithoutSecrets(entry.Key+"="+entry.Value), "=")
			member = value.Field(name, value.Text(rest))
		}
		section.Members = append(section.Members, member)
	}
	return all
}

// Get returns one key's value or default, or what the file states in one section.
func (t Table) Get(f *ini.File, field string) (value.Value, error) {
	k, isKey := t.find(f, field)
	if !isKey {
		if section, ok := t.All(f).Member(field); ok {
			return section, nil
		} else if len(t.namesIn(field)) > 0 {
			return value.ObjectOf(), nil
		}
		return value.Value{}, fmt.Errorf("no section %q%s", field, t.suggest(f, field))
	}
	if _, known := t.Lookup(k.Section, k.Name); !known && !k.isIn(f) {
		return value.Value{}, fmt.Errorf("%s is not set%s", field, t.suggest(f, field))
	}
	return k.read(f), nil
}

// find reads section.key. Either part may hold a dot, so the file's own keys are tried first.
func (t Table) find(f *ini.File, field string) (k Key, isKey bool) {
	for _, entry := range f.Entries() {
		if entry.Section == field {
			return Key{}, false
		} else if name, ok := strings.CutPrefix(field, entry.Section+"."); ok && name == entry.Key {
			return t.keyIn(f, entry.Section, name), true
		}
	}
	section, name, isKey := strings.Cut(field, ".")
	return t.keyIn(f, section, name), isKey
}

// keyIn is Lookup, but knows an extension's list by its numbered lines.
func (t Table) keyIn(f *ini.File, section, name string) Key {
	k, known := t.Lookup(section, name)
	if !known && f.Get(section, name) == "" && len(f.List(section, name)) > 0 {
		k.Kind = Numbered
	}
	return k
}

func cutNumber(name string) (list string, ok bool) {
	list, digits, numbered := strings.Cut(name, "#")
	if !numbered {
		return list, false
	}
	_, err := strconv.ParseUint(digits, 10, 64)
	return list, err == nil
}

func (k Key) isIn(f *ini.File) bool {
	_, ok := f.Lookup(k.Section, k.Name)
	return ok || len(f.List(k.Section, k.Name)) > 0
}

func (k Key) stored(f *ini.File) string {
	if entry, ok := f.Lookup(k.Section, k.Name); ok {
		return entry.Value
	}
	return k.Default
}

func (k Key) items(f *ini.File) []string {
	items := k.split(k.stored(f))
	if k.Kind == Numbered {
		for _, entry := range f.List(k.Section, k.Name) {
			items = append(items, entry.Value)
		}
	}
	return items
}

// read gives a value that does not fit its type as text, so that nothing is lost.
func (k Key) read(f *ini.File) value.Value {
	stored := k.stored(f)
	_, notNumber := strconv.ParseFloat(stored, 64)
	switch {
	case k.Field() == "project.dependencies":
		urls := k.items(f)
		for i := range urls {
			urls[i] = text.WithoutSecrets(urls[i])
		}
		return value.Strings(urls)
	case k.IsList():
		return value.Strings(k.items(f))
	case k.Kind == Boolean && (stored == "0" || stored == "1"):
		return value.Boolean(stored == "1")
	case (k.Kind == Integer || k.Kind == Number) && notNumber == nil && json.Valid([]byte(stored)):
		return value.Value{Kind: value.Number, Text: stored}
	}
	return value.Text(stored)
}

// suggest ends a message about a field or section that neither Defold nor the file has.
func (t Table) suggest(f *ini.File, field string) string {
	var fields, groups []string
	all := t.Keys()
	for _, entry := range f.Entries() {
		all = append(all, Key{Section: entry.Section, Name: entry.Key})
	}
	for _, k := range all {
		if k.Name == field {
			return diag.DidYouMean(k.Field())
		}
		fields, groups = append(fields, k.Field()), append(groups, k.Section)
	}
	if meant := diag.NearMiss(field, groups); meant != "" {
		return diag.DidYouMean(meant)
	}
	return diag.DidYouMean(diag.Nearest(field, fields))
}
