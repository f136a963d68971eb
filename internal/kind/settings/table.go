package settings

import (
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/ini"
)

// Table is the keys that one project knows: Defold's own, and those of its extensions. The zero Table has only Defold's.
type Table struct{ load func() []Key }

// Of returns a project's keys. Its extensions are read only once a key is asked for that Defold does not have.
func Of(p *project.Project) Table {
	return Table{sync.OnceValue(func() (added []Key) {
		seen := map[string]bool{}
		for _, f := range slices.Backward(p.PropertyFiles()) {
			for _, k := range declaredIn(f).keys {
				if _, isDefolds := Lookup(k.Section, k.Name); !isDefolds && !seen[k.Field()] {
					added, seen[k.Field()] = append(added, k), true
				}
			}
		}
		return added
	})}
}

// Added returns the keys of extensions. The caller must not change them.
func (t Table) Added() []Key {
	if t.load == nil {
		return nil
	}
	return t.load()
}

// Keys returns Defold's keys, and then those of extensions.
func (t Table) Keys() []Key { return slices.Concat(keys(), t.Added()) }

// Lookup finds a key. Any other is text with no default.
func (t Table) Lookup(section, name string) (key Key, known bool) {
	list, _ := cutNumber(name)
	if _, isDefolds := Lookup(section, list); !isDefolds {
		for _, k := range t.Added() {
			if k.Name == name && k.Section == section {
				return k, true
			}
		}
	}
	return Lookup(section, name)
}

// A declaration is what one ext.properties says.
type declaration struct {
	keys     []Key
	defaults []Path
}

// DefaultPaths returns the files and folders that the defaults in an ext.properties name.
func DefaultPaths(f *project.File) []Path { return declaredIn(f).defaults }

func declaredIn(f *project.File) declaration {
	type key struct{ resource string }
	resource := f.Resource()
	return project.Memo(f, key{resource}, func(content []byte) (d declaration) {
		file, seen := ini.Parse(content), map[[2]string]bool{}
		for _, entry := range file.Entries() {
			end := strings.LastIndexByte(entry.Key, '.')
			if end <= 0 || seen[[2]string{entry.Section, entry.Key[:end]}] { // a line with no attribute is about the section
				continue
			}
			k := declaredKey(file, entry.Section, entry.Key[:end])
			k.DeclaredIn, seen[[2]string{k.Section, k.Name}] = resource, true
			d.keys = append(d.keys, k)
			if own, isDefolds := Lookup(k.Section, k.Name); isDefolds {
				k = own
			}
			if given, _ := file.Lookup(k.Section, k.Name+".default"); k.HoldsPaths() {
				d.defaults = append(d.defaults, k.pathsIn(given)...)
			}
		}
		return d
	})
}

func declaredKey(file *ini.File, section, name string) Key {
	attribute := func(attribute string) string { return file.Get(section, name+"."+attribute) }
	k := Key{Section: section, Name: name, Default: attribute("default"), Help: attribute("help")}
	switch attribute("type") {
	case "bool":
		if k.Kind = Boolean; k.Default == "" {
			k.Default = "0"
		}
	case "integer":
		k.Kind = Integer
	case "number":
		k.Kind = Number
	case "string_array":
		k.Kind = Numbered
	case "resource":
		if k.Kind = CompiledPath; attribute("preserve-extension") == "1" {
			k.Kind = PlainPath
		}
		for _, extension := range project.SplitList(attribute("filter")) {
			k.Extensions = append(k.Extensions, strings.ToLower(strings.TrimLeft(extension, "*.")))
		}
	default:
		for option := range strings.SplitSeq(attribute("options"), ",") { // each is VALUE or VALUE: LABEL
			if choice, _, _ := strings.Cut(option, ":"); strings.TrimSpace(choice) != "" {
				k.Choices = append(k.Choices, strings.TrimSpace(choice))
			}
		}
	}
	return k
}
