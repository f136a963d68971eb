package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/store/project"
)

const settingsFile = project.SettingsName

func sectionNames() (names []string) {
	for _, k := range settings.Keys() {
		names = append(names, k.Section)
	}
	return slices.Compact(names)
}

func keysIn(section string) []settings.Key {
	return slices.DeleteFunc(slices.Clone(settings.Keys()), func(k settings.Key) bool { return k.Section != section })
}

func keyNames(section string) (names []string) {
	for _, k := range keysIn(section) {
		names = append(names, k.Name)
	}
	return names
}

func settingsTopic() Topic {
	t := Topic{
		Name: settingsFile, Kind: "type", Help: "The project's settings, as keys in sections.",
		Notes: []string{
			"It has no targets, and a field is SECTION.KEY. Extensions and games may add keys of their own.",
			`Give a path as it is on disk; refold adds the "c" that the file has after some. += and -= change a list.`,
		},
		Example: []string{"refold set game.project display.width=1280 display.height=720", "refold get game.project bootstrap.main_collection"},
		See:     []string{settingsFile + ".SECTION", "SECTION.KEY"},
	}
	var sections []Entry
	for _, name := range sectionNames() {
		const mostShown = 5
		keys := keyNames(name)
		if len(keys) > mostShown {
			keys = append(keys[:mostShown-1], fmt.Sprintf("and %d more", len(keys)-mostShown+1))
		}
		sections = append(sections, Entry{Name: name, Help: strings.Join(keys, ", ")})
	}
	t.add("Sections", sections)
	return t
}

func sectionTopic(name string) Topic { return keysTopic(keysIn(name)) }

// keysTopic describes the keys of one section.
func keysTopic(keys []settings.Key) Topic {
	name := keys[0].Section
	t := Topic{Name: settingsFile + "." + name, Kind: "section", Help: "The keys under [" + name + "].", Example: settingTopic(keys[0]).Example}
	var all []Entry
	for _, k := range keys {
		all = append(all, Entry{k.Field(), settingFacts(k), k.Help})
	}
	t.add("Keys", all)
	return t
}

func settingTopic(k settings.Key) Topic {
	example := "refold set game.project " + quote(k.Field()+settingSample(k))
	if k.Lifetime.Removed != 0 {
		example = "refold get game.project " + k.Field()
	}
	t := Topic{Name: settingsFile + "." + k.Field(), Kind: "setting", Help: k.Help, Facts: settingFacts(k), Example: []string{example}}
	if k.DeclaredIn != "" {
		t.Notes = []string{"It is declared in " + k.DeclaredIn + "."}
	}
	return t
}

func settingFacts(k settings.Key) Facts {
	facts := Facts{Type: cmp.Or(strings.Join(k.Choices, " | "), "text"), Default: k.Default}
	switch k.Kind {
	case settings.Boolean:
		facts.Type, facts.Default = "boolean", fmt.Sprint(k.Default == "1")
	case settings.Integer:
		facts.Type = "integer"
	case settings.Number:
		facts.Type = "number"
	case settings.CompiledPath:
		facts.Type, facts.Default = pathType(k.Extensions), strings.TrimSuffix(k.Default, "c")
	case settings.PlainPath:
		facts.Type = pathType(k.Extensions)
	case settings.PathList:
		facts.Type = "list of path"
	case settings.NameList, settings.Numbered:
		facts.Type = "list of text"
	case settings.Text:
	}
	return facts.during(k.Lifetime)
}

// settingSample returns what follows the key in an example.
func settingSample(k settings.Key) string {
	if r := recordOf("field", k.Field()); len(r.words) > 2 {
		return "=" + strings.Join(r.words[2:], " ")
	}
	number, _ := strconv.ParseFloat(k.Default, 64)
	switch {
	case len(k.Choices) > 0:
		return "=" + k.Choices[(slices.Index(k.Choices, k.Default)+1)%len(k.Choices)]
	case k.Kind == settings.Boolean:
		return fmt.Sprint("=", k.Default != "1")
	case k.Kind == settings.Integer, k.Kind == settings.Number:
		return "=" + strconv.FormatFloat(cmp.Or(2*number, 1), 'f', -1, 64)
	case k.Kind == settings.PathList:
		return "+=/images"
	case k.Kind == settings.Numbered:
		return "+=https://example.com/library.zip"
	case k.HoldsPaths():
		return "=" + samplePath(k.Name, k.Extensions)
	}
	return "=other"
}

// findSetting answers for SECTION or SECTION.KEY.
func findSetting(name string) (Topic, error) {
	section, key, _ := strings.Cut(name, ".")
	k, known := settings.Lookup(section, key)
	switch {
	case known:
		return settingTopic(k), nil
	case len(keysIn(section)) == 0:
		return Topic{}, fmt.Errorf("refold knows no section %q of game.project%s", section, diag.Suggest(section, sectionNames()))
	case key != "":
		return Topic{}, fmt.Errorf("refold knows no key %q in [%s]%s", key, section, diag.Suggest(key, keyNames(section)))
	}
	return sectionTopic(section), nil
}
