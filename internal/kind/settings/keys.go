// Package settings is what the keys of game.project mean: their types, defaults and paths.
package settings

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/schema"
)

// Kind is what a key holds.
type Kind uint8

// The kinds of key.
const (
	Text Kind = iota
	Boolean
	Integer
	Number
	CompiledPath // a project path with a "c" after it
	PlainPath
	PathList // files and folders between commas, whose leading "/" may be left out
	NameList // words between commas
	Numbered // a list kept as key#0, key#1 and so on
)

// Key is one setting.
type Key struct {
	Section, Name string
	Kind          Kind
	Default       string   // as the file would spell it
	Choices       []string // for text, if only some values are allowed
	Extensions    []string // for a path, without the compiled file's "c"
	BundleOnly    bool     // the game builds and runs without the file
	Optional      bool     // the default names a file that need not exist
	Lifetime      schema.Lifetime
	Always        string // for a removed key, the value that says what Defold has done since
	Help          string
	DeclaredIn    string // the ext.properties of an extension's key
}

// Field returns the key as users name it, such as display.width.
func (k Key) Field() string { return k.Section + "." + k.Name }

// HoldsPaths reports whether the key names files or folders of the project.
func (k Key) HoldsPaths() bool {
	return k.Kind == CompiledPath || k.Kind == PlainPath || k.Kind == PathList
}

// IsList reports whether the setting holds several items.
func (k Key) IsList() bool { return k.Kind == PathList || k.Kind == NameList || k.Kind == Numbered }

//go:embed keys.txt
var table string

var keys = sync.OnceValue(func() (all []Key) {
	types := map[string]Key{
		"text": {Kind: Text}, "boolean": {Kind: Boolean}, "integer": {Kind: Integer}, "number": {Kind: Number},
		"compiled": {Kind: CompiledPath}, "path": {Kind: PlainPath}, "paths": {Kind: PathList},
		"asset": {Kind: PlainPath, BundleOnly: true}, "assets": {Kind: PathList, BundleOnly: true},
		"optional": {Kind: PlainPath, BundleOnly: true, Optional: true}, "names": {Kind: NameList}, "urls": {Kind: Numbered},
	}
	section := ""
	for line := range strings.Lines(table) {
		if line[0] == '[' {
			section = strings.Trim(line, "[]\r\n")
		} else if line[0] != '#' {
			cells := strings.Split(line, "|")
			lifetime, words, err := schema.ParseLifetime(strings.Fields(cells[1]))
			if err != nil {
				panic(err) // the table is part of the program
			}
			k := types[words[0]]
			k.Lifetime = lifetime
			if always, found := strings.CutPrefix(words[len(words)-1], "always="); found {
				k.Always, words = always, words[:len(words)-1]
			}
			k.Section, k.Name, k.Default, k.Help = section, strings.TrimSpace(cells[0]), strings.TrimSpace(cells[2]), strings.TrimSpace(cells[3])
			if k.HoldsPaths() {
				k.Extensions = words[1:]
			} else {
				k.Choices = words[1:]
			}
			all = append(all, k)
		}
	}
	return all
})

// Keys returns Defold's own keys, section by section. The caller must not change them.
func Keys() []Key { return keys() }

// Lookup finds one of Defold's own keys. Any other is text with no default.
func Lookup(section, name string) (key Key, known bool) {
	if k := keysByName()[[2]string{section, name}]; k != nil {
		return *k, true
	}
	return Key{Section: section, Name: name}, false
}

var keysByName = sync.OnceValue(func() map[[2]string]*Key {
	all := keys()
	byName := make(map[[2]string]*Key, len(all))
	for i := range all {
		byName[[2]string{all[i].Section, all[i].Name}] = &all[i]
	}
	return byName
})

// Misspelled returns the field that an unknown key is most likely a slip for, or "". Extensions and users
// have their own keys, so a section that only resembles one of Defold's is not enough.
func (t Table) Misspelled(section, name string) string {
	name, _ = cutNumber(name)
	if _, known := t.Lookup(section, name); known {
		return ""
	}
	if len(t.namesIn(section)) == 0 {
		section = diag.NearMiss(section, sections())
	}
	if _, known := Lookup(section, name); !known {
		if name = diag.NearMiss(name, t.namesIn(section)); name == "" {
			return ""
		}
	}
	return section + "." + name
}

func (t Table) namesIn(section string) (names []string) {
	for _, list := range [][]Key{keys(), t.Added()} {
		for i := range list {
			if list[i].Section == section {
				names = append(names, list[i].Name)
			}
		}
	}
	return names
}

func sections() (names []string) {
	for _, k := range keys() {
		names = append(names, k.Section)
	}
	return slices.Compact(names)
}
