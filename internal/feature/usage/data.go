package usage

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/ini"
)

// readSettingsAndData adds to the mentions the paths in settings files, which Bob's --settings can lay over game.project,
// and the strings in the data that any of them bundles. It returns the files that those other settings bundle.
// Own has the folders that the game bundles besides those in game.project.
func readSettingsAndData(files []*project.File, own []string, said *mentions) (bundled []*project.File) {
	var others []string
	for _, f := range files {
		if !slices.Contains([]string{"project", "settings", "ini", "properties", "cfg"}, schema.Extension(f.Path)) {
			continue
		}
		file := ini.Parse(textOf(f))
		if said.addPaths(file); f.Resource() == "/"+project.SettingsName {
			own = append(own, paths.Folders(file)...)
		} else {
			others = append(others, paths.Folders(file)...)
		}
	}
	for _, f := range files {
		holds := func(folder string) bool { return project.Under(folder, f.Resource()) }
		if slices.ContainsFunc(others, holds) {
			bundled = append(bundled, f)
		} else if !slices.ContainsFunc(own, holds) {
			continue
		}
		switch schema.Extension(f.Path) {
		case "json", "tmj", "tsj", "ldtk":
			said.add(jsonStrings(textOf(f)))
		case "csv", "tsv", "xml", "tmx", "tsx", "yaml", "yml", "toml":
			said.add(cells(textOf(f)))
		}
	}
	return bundled
}

// addPaths takes the values of all keys, since extensions and games have keys of their own that name files.
func (m *mentions) addPaths(file *ini.File) {
	for _, entry := range file.Entries() {
		for item := range strings.SplitSeq(entry.Value, ",") {
			if item = strings.TrimSpace(item); strings.Contains(item, "/") {
				m.whole[item] = true
			}
		}
	}
}

func textOf(f *project.File) []byte {
	content, err := f.Bytes()
	noteFault(f, err)
	f.Release()
	return text.DecodeUnicode(content)
}

// jsonStrings returns the keys and the strings of JSON, up to any fault in it.
func jsonStrings(content []byte) (found []string) {
	for decoder := json.NewDecoder(bytes.NewReader(content)); ; {
		token, err := decoder.Token()
		if err != nil {
			return found
		}
		if s, isString := token.(string); isString {
			found = append(found, s)
		}
	}
}

// cells returns what stands between the punctuation of a table or of markup.
func cells(content []byte) (found []string) {
	for cell := range strings.FieldsFuncSeq(string(content), func(c rune) bool { return strings.ContainsRune("\r\n\t,;:=\"'<>[]{}|", c) }) {
		if cell = strings.Trim(cell, " -"); cell != "" {
			found = append(found, cell)
		}
	}
	return found
}
