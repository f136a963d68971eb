package ini

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
)

// Bytes returns the file's present text, which the caller must not change.
func (f *File) Bytes() []byte { return f.src }

// Faults returns the faults in file order.
func (f *File) Faults() []Fault { return f.faults }

// Err returns the first fatal fault as a finding in the named file, or nil.
func (f *File) Err(name string) error {
	for _, fault := range f.faults {
		if fault.Fatal {
			finding := diag.At(name, text.NewLines(f.src), fault.Offset)
			finding.Message = fault.Message
			return finding
		}
	}
	return nil
}

// Entries returns every entry in file order, repeated keys included.
func (f *File) Entries() []Entry {
	entries := make([]Entry, 0, len(f.lines))
	for _, l := range f.lines {
		if l.kind == entryLine {
			entries = append(entries, l.Entry)
		}
	}
	return entries
}

// Lookup finds a key. When it is repeated, the last one wins.
func (f *File) Lookup(section, key string) (Entry, bool) {
	if i := f.find(section, key); i >= 0 {
		return f.lines[i].Entry, true
	}
	return Entry{}, false
}

// Get returns a key's value, or "" when it is absent.
func (f *File) Get(section, key string) string {
	entry, _ := f.Lookup(section, key)
	return entry.Value
}

// List returns key#0, key#1 and so on in numeric order.
// Entries that share a number, as after a merge, are all kept: the editor reads them all.
func (f *File) List(section, key string) []Entry {
	var entries []Entry
	for _, item := range f.items(section, key) {
		entries = append(entries, f.lines[item.line].Entry)
	}
	return entries
}

// find returns the index of a key's last line, or -1.
func (f *File) find(section, key string) int {
	for i := len(f.lines) - 1; i >= 0; i-- {
		if l := &f.lines[i]; l.kind == entryLine && l.Section == section && l.Key == key {
			return i
		}
	}
	return -1
}

type item struct {
	line   int
	number uint64
}

func (f *File) items(section, key string) []item {
	var items []item
	prefix := key + "#"
	for i, l := range f.lines {
		if digits, ok := strings.CutPrefix(l.Key, prefix); ok && l.Section == section {
			if number, err := strconv.ParseUint(digits, 10, 64); err == nil {
				items = append(items, item{i, number})
			}
		}
	}
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(a.number, b.number) })
	return items
}
