package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/field"
)

func (m Manual) findBuiltIn(name string) (Answer, error) {
	given := strings.TrimSpace(name)
	if t, known := builtinTopic(given); known {
		return Answer{[]Topic{t}}, nil
	}
	name = cmp.Or(strings.Trim(strings.Join(strings.Fields(strings.Trim(given, "*")), "."), "."), "index")
	if strings.HasPrefix(name, "[") { // as check prints a rule, and as game.project has a section
		name = strings.Trim(name, "[]")
	}
	places, pathErr := walk(nil, name)
	topics := topicsOf(name, places)
	if !strings.Contains(given, ".") || len(topics) == 0 {
		topics = append(topics, m.byName(name)...)
	}
	if len(topics) > 0 {
		return Answer{topics}, nil
	}
	key, inSettings := strings.CutPrefix(name, settingsFile+".")
	setting, settingErr := findSetting(strings.ToLower(key))
	if settingErr == nil {
		return Answer{[]Topic{setting}}, nil
	}
	topics = loosely(key)
	for _, op := range m.Operations {
		if strings.HasSuffix(op.Name, " "+name) {
			topics = append(topics, op)
		}
	}
	if len(topics) > 0 {
		return Answer{topics}, nil
	}
	section, rest, nested := strings.Cut(key, ".")
	switch {
	case inSettings, nested && len(keysIn(section)) > 0 && (pathErr == nil || settings.Table{}.Misspelled(section, rest) != ""):
		return Answer{}, settingErr
	case pathErr != nil:
		return Answer{}, pathErr
	}
	if name == "mcp" || name == "completion" {
		return Answer{}, fmt.Errorf("%s is not an operation; see refold %[1]s --help", name)
	}
	return Answer{}, fmt.Errorf("no topic %q%s", given, cmp.Or(diag.DidYouMean(m.nearest(name)), "; refold explain lists them"))
}

// walk follows a path that starts with a type. It finds nothing, with no error, when the start is not one.
func walk(schemas *schema.Catalog, name string) ([]*place, error) {
	extension, rest, _ := strings.Cut(name, ".")
	t := schemas.TypeByExtension(strings.ToLower(extension))
	if t == nil {
		return nil, nil
	}
	places := []*place{typePlace(t)}
	if rest == "" {
		return places, nil
	}
	path, err := field.ParsePath(rest)
	if err != nil {
		return nil, err
	}
	for _, step := range path {
		var found, choices []*place
		for _, p := range places {
			found, choices = append(found, p.step(step.Name)...), append(choices, p.next()...)
		}
		if len(found) > 0 {
			places = found
			continue
		}
		names := namesOf(choices, (*place).ownName)
		suggestion := diag.Suggest(step.Name, names)
		if deep := diag.NearMiss(step.Name, namesOf(places[0].descendants(), (*place).ownName)); deep != "" && diag.NearMiss(step.Name, names) == "" {
			suggestion = diag.DidYouMean(deep)
		}
		return nil, fmt.Errorf("%s has no field %q%s", places[0].path(), step.Name, suggestion)
	}
	return places, nil
}

// topicsOf gives a few places in full, and many as a list.
func topicsOf(name string, places []*place) (topics []Topic) {
	if len(places) > 2 {
		return []Topic{listing(name, "Several topics match "+name+".", placeEntries(places))}
	}
	for _, p := range places {
		topics = append(topics, p.topic())
	}
	return topics
}

// byName finds operations, rules and guides, whose words may be joined in any way.
func (m Manual) byName(name string) (found []Topic) {
	plain := strings.NewReplacer("_", " ", "-", " ", ".", " ").Replace
	wanted := plain(strings.ToLower(name))
	for _, t := range m.general() {
		if plain(t.Name) == wanted || t.Kind == "operation" && (strings.HasPrefix(t.Name, wanted+" ") || t.Name == m.Synonyms[wanted]) {
			found = append(found, t)
		}
	}
	return found
}

// loosely finds what a name means without its type: a kind, a field, a key, an enum or its value, or a file.
func loosely(name string) []Topic {
	bare, isKind := strings.CutPrefix(name, "add.")
	letters := strings.NewReplacer(".", "", "_", "", "-", "").Replace
	for _, t := range typePlaces() { // as in "game object" and "collision_object"
		if strings.EqualFold(letters(t.name), letters(bare)) || t.name == "go" && strings.EqualFold(t.block().Name, letters(bare)) {
			return []Topic{t.topic()}
		}
	}
	if kinds := named(allKinds(), bare); len(kinds) > 0 || isKind {
		return topicsOf(bare, kinds)
	}
	var places []*place
	for _, p := range allFields() {
		matches := strings.EqualFold(p.name, name) || strings.HasSuffix(p.path(), "."+name)
		if p.field != nil && p.field.Kind == schema.Enum {
			matches = matches || strings.EqualFold(p.field.Enum().Name, name) || p.field.Enum().ByName(strings.ToUpper(name)) != nil
		}
		if matches && !slices.ContainsFunc(places, func(other *place) bool { return other.field == p.field && other.shortcut == p.shortcut }) {
			places = append(places, p)
		}
	}
	topics := topicsOf(name, places)
	for _, k := range settings.Keys() {
		if k.Name == name && len(places) == 0 {
			topics = append(topics, settingTopic(k))
		}
	}
	if len(topics) > 2 {
		return []Topic{listing(name, "Several topics match "+name+".", summaries(topics))}
	}
	if t := schema.TypeOf(name); t != nil && len(topics) == 0 {
		return []Topic{typePlace(t).topic()}
	}
	if strings.HasSuffix(name, "/"+settingsFile) {
		return []Topic{settingsTopic()}
	}
	return topics
}

func (m Manual) nearest(name string) string {
	names := slices.Concat(namesOf(typePlaces(), (*place).path), sectionNames())
	if first, rest, nested := strings.Cut(name, "."); nested && diag.NearMiss(first, names) != "" {
		return diag.NearMiss(first, names) + "." + rest
	}
	for _, t := range m.general() {
		names = append(names, t.Name)
	}
	names = append(names, namesOf(allKinds(), (*place).ownName)...)
	var keys []string
	for _, k := range settings.Keys() {
		keys = append(keys, k.Name)
	}
	return cmp.Or(diag.NearMiss(name, names), diag.NearMiss(name, namesOf(allFields(), (*place).ownName)), diag.Nearest(name, names), diag.Nearest(name, keys))
}
