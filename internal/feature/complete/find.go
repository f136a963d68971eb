package complete

import (
	"cmp"

	"github.com/refold/refold/internal/feature/find"
	"github.com/refold/refold/internal/feature/verb"
)

// acrossProject offers the kinds and fields of find, and of an edit with --each.
func (c *completer) acrossProject(p verb.Param) []Choice {
	here := c.ProjectAt(c.Dir)
	fields := plainChoices(find.Fields(here, cmp.Or(c.given["each"], c.given["kind"]))...)
	switch {
	case p.Name == "kind", p.Name == "each":
		return plainChoices(find.Kinds(here)...)
	case p.Name == "where", p.Type == verb.FieldsType:
		return prefixed("", fields, "=")
	case p.Placeholder == "FIELD":
		return fields
	}
	return nil
}
