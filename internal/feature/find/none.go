package find

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// whyNone says what there is instead, when nothing matches. It searches again, so that a search with matches pays nothing.
func (q *Query) whyNone(c *verb.Call) string {
	why := "no " + q.kind + " matches"
	var conditions, fields []condition
	for _, text := range q.where {
		parsed, _ := parseCondition(text) // The first search has parsed it.
		if !slices.ContainsFunc(fields, func(other condition) bool { return other.name == parsed.name }) {
			conditions, fields = append(conditions, parsed), append(fields, condition{name: parsed.name, path: parsed.path})
		}
	}
	if len(fields) == 0 {
		return why
	}
	s, err := (&Query{kind: q.kind, in: q.in}).prepare(c, fields)
	if err != nil {
		return why
	}
	rows := make([][][]value.Value, len(s.files))
	err = s.run(c, &verb.Subject{}, func(i int, found harvest) {
		for _, m := range found.matches {
			if !found.file.InLibrary() || s.asked[found.file] {
				rows[i] = append(rows[i], m.values)
			}
		}
		if len(rows) > project.ManyFiles {
			found.file.Release()
		}
	})
	all := slices.Concat(rows...)
	if err != nil || len(all) == 0 {
		return why
	}
	why += fmt.Sprintf(", out of %d", len(all))
	for i, condition := range conditions {
		counts := map[string]int{}
		for _, row := range all {
			if row[i].Kind != value.Null {
				counts[verb.Brief(row[i])]++
			}
		}
		why += condition.contrast(counts)
	}
	return why
}

// contrast lists some of the values that a condition's field has: first those that hold the given text, then the commonest.
func (c *condition) contrast(counts map[string]int) (said string) {
	const mostValues = 4
	wanted := strings.ToLower(strings.Trim(c.given, "*"))
	distance := func(v string) int {
		if strings.Contains(strings.ToLower(v), wanted) {
			return 0
		}
		return 1
	}
	values := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(distance(a)-distance(b), counts[b]-counts[a], strings.Compare(a, b))
	})
	if len(values) > mostValues {
		values = append(values[:mostValues], fmt.Sprintf("%d more", len(values)-mostValues))
	}
	if len(values) > 0 {
		said = "; " + c.name + " is " + strings.Join(values, " or ")
	}
	if c.operator == "=" && strings.Contains(c.given, "*") {
		said += "; for a glob, write " + verb.ShellWord(c.name+"~="+c.given)
	}
	return said
}
