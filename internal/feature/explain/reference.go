package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/schema"
)

const referenceStart = `# Reference

Generated from the topics of ` + "`refold explain`" + `, which also has an example for each field and setting; do not edit it.
The examples start in the project that ` + "`refold init example`" + ` makes. A path under ` + "`/assets`" + ` stands for a file of your own.
A block that several types share is described once.

[Basics](#basics) · [Operations](#operations) · [File types](#file-types) · [Enums](#enums) · [Settings](#settings) · [Rules](#rules)
`

// Reference returns the whole manual as a Markdown page.
func (m Manual) Reference() string {
	page := &markdown{}
	page.WriteString(referenceStart)
	page.chapter("Basics", guides())
	page.chapter("Operations", m.Operations)

	page.chapter("File types", nil)
	var blocks []*schema.Message
	var enums []Topic
	for _, t := range typePlaces() {
		page.topic("###", t.topic())
		for _, kind := range t.kinds() {
			topic := kind.topic()
			topic.Sections, topic.Usage = nil, ""
			page.topic("####", topic)
		}
		for _, p := range t.descendants() {
			if p.opens() && !slices.Contains(blocks, p.block()) {
				blocks = append(blocks, p.block())
				topic := p.topic()
				topic.Example, topic.Facts = nil, Facts{}
				page.topic("####", topic)
			}
			if p.field == nil || p.field.Kind != schema.Enum {
				continue
			}
			enum := p.field.Enum()
			i := slices.IndexFunc(enums, func(t Topic) bool { return t.Name == enum.Name })
			if i < 0 {
				i, enums = len(enums), append(enums, Topic{Name: enum.Name, Help: enum.Help, Sections: []Section{{"Values", enumEntries(enum)}}})
			}
			enums[i].See = append(enums[i].See, p.path())
		}
	}
	slices.SortFunc(enums, func(a, b Topic) int { return strings.Compare(a.Name, b.Name) })
	page.chapter("Enums", enums)

	file := settingsTopic()
	file.Sections, file.See = nil, nil
	page.chapter("Settings", []Topic{file})
	for _, name := range sectionNames() {
		page.table(sectionTopic(name).Sections[0])
	}
	page.chapter("Rules", ruleTopics())
	return page.String()
}

type markdown struct{ strings.Builder }

func (page *markdown) chapter(title string, topics []Topic) {
	fmt.Fprintf(page, "\n## %s\n", title)
	for _, t := range topics {
		page.topic("###", t)
	}
}

func escape(text string) string {
	return strings.NewReplacer(`\`, `\\`, "|", `\|`, "*", `\*`, "<", `\<`, "`", "\\`", "~", `\~`).Replace(text)
}

func (page *markdown) topic(level string, t Topic) {
	if t.Kind == "kind" {
		t.Name += " (kind)"
	}
	fmt.Fprintf(page, "\n%s %s\n\n%s", level, t.Name, escape(t.Help))
	if summary := t.Summary(); summary != "" {
		fmt.Fprintf(page, " (%s)", escape(summary))
	}
	page.WriteString("\n")
	if t.Usage != "" {
		fmt.Fprintf(page, "\n`%s`\n", t.Usage)
	}
	if notes := strings.Join(t.Notes, "\n"); strings.Contains(notes, "\n  ") { // laid out for a terminal
		fmt.Fprintf(page, "\n```text\n%s\n```\n", notes)
	} else if notes != "" {
		fmt.Fprintf(page, "\n%s\n", escape(notes))
	}
	for _, s := range t.Sections {
		page.table(s)
	}
	if len(t.Example) > 0 {
		fmt.Fprintf(page, "\n```sh\n%s\n```\n", strings.Join(t.Example, "\n"))
	}
	if t.Call != "" {
		fmt.Fprintf(page, "\n```json\n%s\n```\n", t.Call)
	}
	if len(t.See) > 0 {
		fmt.Fprintf(page, "\nSee `%s`.\n", strings.Join(t.See, "`, `"))
	}
}

func (page *markdown) table(s Section) {
	typed := slices.ContainsFunc(s.Entries, func(e Entry) bool { return e.Summary() != "" })
	if typed {
		fmt.Fprintf(page, "\n| %s | Value | Meaning |\n|---|---|---|\n", s.Title)
	} else {
		fmt.Fprintf(page, "\n| %s | Meaning |\n|---|---|\n", s.Title)
	}
	for _, e := range s.Entries {
		if fmt.Fprintf(page, "| `%s` | ", e.Name); typed {
			page.WriteString(escape(e.Summary()) + " | ")
		}
		page.WriteString(escape(e.Help) + " |\n")
	}
}
