package explain

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
)

// This file has the topics that the extensions of the project at hand add.

// Find answers for a name as people type it, and for "" with the index.
// It reads the project's extensions only for what Defold itself does not have.
func (m Manual) Find(name string) (Answer, error) {
	answer, err := m.findBuiltIn(name)
	path := strings.Trim(strings.Join(strings.Fields(name), "."), "*.[]")
	first, _, _ := strings.Cut(path, ".")
	if known := schema.TypeByExtension(first); err == nil && (known == nil || known.Library == "") {
		return answer, nil
	}
	if kind := m.Project.Schemas().TypeByExtension(first); kind != nil && kind.DeclaredIn != "" {
		places, pathErr := walk(kind.Catalog(), path)
		if answer, err = (Answer{topicsOf(path, places)}), pathErr; err == nil {
			return answer, nil
		}
	}
	var keys []settings.Key
	for _, k := range settings.Of(m.Project).Added() {
		if wanted := strings.TrimPrefix(path, settingsFile+"."); err != nil && k.Field() == wanted {
			return Answer{[]Topic{settingTopic(k)}}, nil
		} else if err != nil && k.Section == wanted {
			keys = append(keys, k)
		}
	}
	if len(keys) > 0 {
		return Answer{[]Topic{keysTopic(keys)}}, nil
	}
	return answer, err
}

// addedEntries lists the types and settings of extensions, with the fields of the type that a partial name starts with.
func (m Manual) addedEntries(partial string) (all []Entry) {
	schemas := m.Project.Schemas()
	end := strings.LastIndexByte(partial, '.')
	for _, kind := range schemas.Types() {
		if end <= 0 && schema.TypeByExtension(kind.Extension) == nil {
			all = append(all, Entry{Name: kind.Extension, Help: kind.Help})
		}
	}
	for _, k := range settings.Of(m.Project).Added() {
		if end > 0 {
			all = append(all, Entry{Name: k.Field(), Help: k.Help})
		} else if !slices.ContainsFunc(all, func(e Entry) bool { return e.Name == k.Section }) && len(keysIn(k.Section)) == 0 {
			all = append(all, Entry{Name: k.Section, Help: keysTopic([]settings.Key{k}).Help})
		}
	}
	return all
}
