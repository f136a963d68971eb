package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// Manual is every topic. The operations' topics come from their table, which lies above this package.
type Manual struct {
	Operations []Topic
	Synonyms   map[string]string // words that people try for an operation
	Project    *project.Project  // whose extensions add topics; it may be nil
}

func (m Manual) index() Topic {
	t := Topic{Name: "index", Kind: "index", Help: "refold explain TOPIC gives help and an example, which runs in the project that refold init example makes."}
	t.add("Topics", append([]Entry{
		{Name: "TYPE", Help: "A file type, with its fields and what can be added: sprite, .gui"},
		{Name: "TYPE.FIELD", Help: "A field, its default and its values: sprite.blend_mode, gui.nodes.pivot"},
		{Name: "TYPE.KIND", Help: "Something that add makes, with its fields: gui.text, particlefx.emitter"},
		{Name: "SECTION.KEY", Help: "A setting: display.width; game.project lists the sections"},
		{Name: "OPERATION", Help: "Its arguments, on the command line and in JSON: set, tiles fill"},
		{Name: "RULE", Help: "A finding of check, and how to mend it: missing-file"},
		{Name: "types, kinds, operations, rules", Help: "Each of them, with a line of help"},
		{Name: "releases", Help: "What each release of Defold adds and removes"},
	}, summaries(guides())...))
	t.add("Types", namesOnly(namesOf(typePlaces(), (*place).path)))
	var verbs []string
	for _, op := range m.Operations {
		verbs = append(verbs, op.Name)
	}
	t.add("Operations", namesOnly(verbs))
	return t
}

func namesOnly(names []string) (all []Entry) {
	for _, name := range names {
		all = append(all, Entry{Name: name})
	}
	return all
}

func summaries(topics []Topic) (all []Entry) {
	for _, t := range topics {
		all = append(all, Entry{Name: t.Name, Help: t.Help})
	}
	return all
}

func listing(name, help string, entries []Entry) Topic {
	return Topic{Name: name, Kind: "index", Help: help, Sections: []Section{{"Topics", entries}}}
}

func placeEntries(places []*place) (all []Entry) {
	for _, p := range places {
		all = append(all, Entry{Name: p.path(), Help: p.help()})
	}
	return all
}

func allKinds() (kinds []*place) {
	for _, t := range typePlaces() {
		kinds = append(kinds, t.kinds()...)
	}
	return kinds
}

func allFields() (fields []*place) {
	for _, t := range typePlaces() {
		fields = append(fields, t.descendants()...)
	}
	return fields
}

// general returns the topics that have a plain name, other than types and sections.
func (m Manual) general() []Topic {
	return slices.Concat([]Topic{
		m.index(),
		listing("types", "The file types of Defold "+schema.DefoldVersion+" and of some extensions.", append(placeEntries(typePlaces()), summaries([]Topic{settingsTopic()})...)),
		listing("kinds", "What add takes, by type of file. In an object, each embeddable type is a kind too.", placeEntries(allKinds())),
		listing("operations", "The verbs of the command line, which are also the operations of apply.", summaries(m.Operations)),
		listing("rules", "What check finds.", summaries(ruleTopics())),
		releasesTopic(),
		settingsTopic(),
	}, guides(), m.Operations, ruleTopics())
}

func guides() (all []Topic) {
	for _, r := range recordsOf("guide") {
		all = append(all, Topic{Name: r.word(1), Kind: "guide", Help: r.text[0], Notes: r.text[1:], Example: r.more})
	}
	return all
}

func ruleTopics() (all []Topic) {
	for _, rule := range check.Rules() {
		r := recordOf("rule", rule.ID)
		facts := Facts{Type: fmt.Sprint(rule.Severity)}
		if rule.Blocks {
			facts.Remark = "an edit that causes it is refused"
		}
		all = append(all, Topic{Name: rule.ID, Kind: "rule", Help: rule.Summary, Facts: facts, Notes: []string{rule.Help},
			Example: slices.Concat(r.setup, []string{"refold check  # reports " + rule.ID}, r.more)})
	}
	return all
}

// All returns every topic, with a field once for each path that reaches it.
func (m Manual) All() []Topic {
	all := m.general()
	for _, p := range slices.Concat(typePlaces(), allFields()) {
		all = append(all, p.topic())
	}
	for _, kind := range allKinds() {
		for _, p := range append([]*place{kind}, kind.fields()...) {
			all = append(all, p.topic())
		}
	}
	for _, name := range sectionNames() {
		all = append(all, sectionTopic(name))
	}
	for _, k := range settings.Keys() {
		all = append(all, settingTopic(k))
	}
	return all
}

// Next returns the topics that may complete a partial name: those with the same path up to its last dot.
func (m Manual) Next(partial string) []Entry {
	end := strings.LastIndexByte(partial, '.')
	if end <= 0 {
		dot := partial[:end+1]
		all := placeEntries(typePlaces())
		for i := range all {
			all[i].Name = dot + all[i].Name
		}
		for _, t := range m.general() {
			all = append(all, Entry{Name: strings.ReplaceAll(t.Name, " ", "."), Help: t.Help})
		}
		for _, name := range sectionNames() {
			if schema.TypeByExtension(name) == nil {
				all = append(all, Entry{Name: name, Help: sectionTopic(name).Help})
			}
		}
		return append(all, m.addedEntries(partial)...)
	}
	path := partial[:end]
	all := append(m.Next(""), m.addedEntries(partial)...)
	add := func(name, help string) { all = append(all, Entry{Name: path + "." + name, Help: help}) }
	places, _ := walk(m.Project.Schemas(), strings.TrimPrefix(path, "."))
	for _, p := range places {
		for _, next := range p.next() {
			add(next.name, next.help())
		}
	}
	for _, k := range keysIn(strings.TrimPrefix(path, settingsFile+".")) {
		add(k.Name, k.Help)
	}
	if path == settingsFile {
		for _, name := range sectionNames() {
			add(name, sectionTopic(name).Help)
		}
	}
	return slices.DeleteFunc(all, func(e Entry) bool { return !strings.HasPrefix(e.Name, path+".") })
}
