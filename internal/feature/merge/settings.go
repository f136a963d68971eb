package merge

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/syntax/ini"
)

// patchSettings edits ours until it reads as want. New values are spelled as theirs has them.
func patchSettings(base, ours, theirs *tree.Version, want *tree.Node) ([]byte, error) {
	file := ini.Parse(ours.Content)
	var err error
	done := map[string]bool{}
	for _, entry := range slices.Concat(theirs.Settings.Entries(), ours.Settings.Entries()) {
		key := tree.KeyOf(entry)
		if done[key.Field()] {
			continue
		}
		done[key.Field()] = true
		have, wanted := ours.Root.Get(key.Field()), want.Get(key.Field())
		spelled, inTheirs := theirs.Settings.Lookup(key.Section, key.Name)
		_, inBase := base.Settings.Lookup(key.Section, key.Name)
		_, inOurs := ours.Settings.Lookup(key.Section, key.Name)
		// Defaults change between releases, so it counts whether theirs spelled one out or took it away.
		spellsDefault := wanted == nil && inTheirs && theirs.Root.Get(key.Field()) == nil && (have != nil || !inBase && !inOurs)
		dropsDefault := wanted == nil && inBase && !inTheirs
		switch {
		case tree.Same(have, wanted) && !spellsDefault && !dropsDefault:
		case cmp.Or(wanted, have) != nil && cmp.Or(wanted, have).Form == tree.List:
			err = errors.Join(err, setItems(file, theirs.Settings, key, wanted))
		case wanted != nil:
			err = errors.Join(err, file.Set(key.Section, key.Name, wanted.Text))
		case spellsDefault:
			err = errors.Join(err, file.Set(key.Section, key.Name, spelled.Value))
		default:
			file.Unset(key.Section, key.Name)
		}
	}
	return file.Bytes(), err
}

// setItems writes a list on numbered lines or between commas, as the file has it, or else as theirs does.
func setItems(file, theirs *ini.File, key settings.Key, wanted *tree.Node) error {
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
func strayLines(v *tree.Version) (lines []string) {
	index := text.NewLines(v.Content)
	for _, fault := range v.Settings.Faults() {
		line, _ := index.Position(fault.Offset)
		lines = append(lines, string(index.Text(line)))
	}
	return lines
}
