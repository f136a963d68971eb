package importer

import (
	"strings"

	"github.com/refold/refold/internal/syntax/ldtk"
)

// This file names the collections of an LDtk project. LDtk renumbers levels unasked, so a level that was edited
// in the project keeps its name there: otherwise the edits would end up in another level.

const levelKey = "level " // in the record, before the level's id

// nameLevels gives each level a file name of its own. Where two worlds use one name, the world's comes first.
func (c *ldtkConverter) nameLevels(p *ldtk.Project) map[*ldtk.Level]string {
	kept := c.editedLevels()
	uses, taken, names := map[string]int{}, map[string]bool{}, map[*ldtk.Level]string{}
	for key, name := range kept { // Those that the source has dropped count too, while their files stay.
		c.now.IDs[key], taken[strings.ToLower(name)] = name, true
	}
	spellings := map[string]string{} // To Windows and macOS, a name in another letter case is the same file.
	for key, name := range c.last.IDs {
		if strings.HasPrefix(key, levelKey) && name == safeName(name, "") {
			spellings[strings.ToLower(name)] = name
		}
	}
	for _, l := range c.levels {
		uses[strings.ToLower(safeName(l.Name, "level"))]++
	}
	for _, world := range p.Worlds {
		for _, l := range world.Levels {
			own := safeName(l.Name, "level")
			stem := own
			if uses[strings.ToLower(own)] > 1 && world.Name != "" {
				stem = safeName(world.Name+"_"+own, "level")
			}
			name, why := stem, "its own name is taken or unfit for a file"
			for n := 2; taken[strings.ToLower(name)] || name != own && uses[strings.ToLower(name)] > 0; n++ {
				name = numbered(stem, n)
			}
			if old := spellings[strings.ToLower(name)]; old != "" && old != name {
				name, why = old, "its files keep their letter case"
			}
			if old, edited := kept[levelKey+l.ID]; edited {
				name, why = old, "it was edited under that name"
				delete(kept, levelKey+l.ID)
			}
			if names[l], taken[strings.ToLower(name)] = name, true; name != l.Name {
				c.omit(c.place(l.Place), "the level %q becomes %s.collection, as %s", l.Name, name, why)
			}
			if l.ID != "" {
				c.now.IDs[levelKey+l.ID] = name
			}
		}
	}
	return names
}

// editedLevels returns the names of the levels that have a file which was changed since the last import, by their keys.
func (c *ldtkConverter) editedLevels() map[string]string {
	keys, edited := map[string]string{}, map[string]string{}
	for key, name := range c.last.IDs {
		if strings.HasPrefix(key, levelKey) && name == safeName(name, "") {
			keys[name] = key
		}
	}
	for file := range c.last.Files {
		// A level's files are NAME.collection and NAME_PART.EXTENSION, and the longest name that fits is its own.
		name, _, _ := strings.Cut(file, ".")
		for keys[name] == "" && name != "" {
			name = name[:max(strings.LastIndexByte(name, '_'), 0)]
		}
		if name == "" {
			continue
		}
		if c.isEdited(file) {
			edited[keys[name]] = name
		}
	}
	return edited
}
