// Package explain is the reference manual: a topic for each file type, field, kind, setting,
// operation and rule, made from the same tables that the verbs work by.
package explain

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/schema"
)

// Topic is what there is to say about one name.
type Topic struct {
	Name string `json:"topic"`
	Kind string `json:"kind"` // index, guide, type, field, shortcut, kind, section, setting, builtin, operation or rule
	Help string `json:"help"`
	Facts
	Usage    string    `json:"usage,omitempty"`
	Notes    []string  `json:"notes,omitempty"`
	Sections []Section `json:"sections,omitempty"`
	Example  []string  `json:"example,omitempty"`      // shell commands, which start in the example project
	Call     string    `json:"json_example,omitempty"` // an operation, as apply takes it
	See      []string  `json:"see,omitempty"`
}

// Facts describes the values of a field, a setting or an argument.
type Facts struct {
	Type     string `json:"type,omitempty"`
	Required bool   `json:"required,omitempty"`
	Default  string `json:"default,omitempty"`
	Start    string `json:"start,omitempty"` // in a new file, where that is not the default
	Remark   string `json:"remark,omitempty"`
	Since    string `json:"since,omitempty"`   // the release of Defold that brings it
	Removed  string `json:"removed,omitempty"` // the release that removes it
}

func (f Facts) during(l schema.Lifetime) Facts {
	f.Since, f.Removed = l.Since.String(), l.Removed.String()
	return f
}

// Section is a list under a topic.
type Section struct {
	Title   string  `json:"title"`
	Entries []Entry `json:"entries"`
}

// Entry is one item of a section.
type Entry struct {
	Name string `json:"name"`
	Facts
	Help string `json:"help,omitempty"`
}

func (t *Topic) add(title string, entries []Entry) {
	if len(entries) > 0 {
		t.Sections = append(t.Sections, Section{title, entries})
	}
}

// Summary gives the facts on one line.
func (f Facts) Summary() string {
	parts := []string{f.Type}
	if f.Required {
		parts = append(parts, "required")
	}
	if f.Default != "" {
		parts = append(parts, "default "+f.Default)
	}
	if f.Start != "" {
		parts = append(parts, "starts as "+f.Start)
	}
	if f.Since != "" {
		parts = append(parts, "since Defold "+f.Since)
	}
	if f.Removed != "" {
		parts = append(parts, "removed in Defold "+f.Removed)
	}
	return strings.Join(slices.DeleteFunc(append(parts, f.Remark), func(part string) bool { return part == "" }), "; ")
}

// Answer is the result of explain. A name may mean several things, as gui.material is a field and a kind.
type Answer struct {
	Topics []Topic `json:"topics"`
}

// Text gives the answer for a terminal.
func (a Answer) Text() string {
	texts := make([]string, len(a.Topics))
	for i, t := range a.Topics {
		texts[i] = t.text()
	}
	return strings.Join(texts, "\n")
}

func (t Topic) text() string {
	var out strings.Builder
	paragraph := func(title, indent string, lines ...string) {
		if len(lines) == 0 || lines[0] == "" {
			return
		}
		out.WriteString("\n" + title)
		for _, line := range lines {
			out.WriteString(indent + line + "\n")
		}
	}
	if t.Kind != "index" {
		fmt.Fprintf(&out, "%s (%s): ", t.Name, t.Kind)
	}
	out.WriteString(t.Help + "\n")
	if summary := t.Summary(); summary != "" {
		out.WriteString("  " + summary + "\n")
	}
	paragraph("Usage:\n", "  ", t.Usage)
	paragraph("", "", t.Notes...)
	for _, s := range t.Sections {
		paragraph(s.Title+":\n", "  ", s.lines()...)
	}
	paragraph("Example:\n", "  ", t.Example...)
	paragraph("As JSON:\n", "  ", t.Call)
	paragraph("See also: ", "", strings.Join(t.See, ", "))
	return out.String()
}

// packed fills lines with the entries' names.
func (s Section) packed() (lines []string) {
	const width = 100
	for _, e := range s.Entries {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(e.Name) < width {
			lines[last] += ", " + e.Name
		} else {
			lines = append(lines, e.Name)
		}
	}
	return lines
}

// lines gives two aligned columns, or two lines for each entry that has facts.
func (s Section) lines() (lines []string) {
	if !slices.ContainsFunc(s.Entries, func(e Entry) bool { return e != Entry{Name: e.Name} }) {
		return s.packed()
	}
	width := 0
	for _, e := range s.Entries {
		width = max(width, len(e.Name))
	}
	for _, e := range s.Entries {
		if summary := e.Summary(); summary == "" {
			lines = append(lines, strings.TrimSpace(fmt.Sprintf("%-*s  %s", width, e.Name, e.Help)))
		} else if lines = append(lines, e.Name+": "+summary); e.Help != "" {
			lines = append(lines, "    "+e.Help)
		}
	}
	return lines
}
