package luanames

import (
	"fmt"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema/document"
)

const hashProperty = "PROPERTY_TYPE_HASH"

// hashOverrides reports the overrides that give a script an old name, which it may then hand to the engine.
func (a *audit) hashOverrides() {
	files, _ := a.x.FilesWith(a.project, "go", "collection") // check reports a folder that cannot be listed
	for _, f := range files {
		if f.IsIgnored() || !f.Mentions(hashProperty) {
			continue
		}
		root, _ := f.Root() // the rename has told of a file that does not parse
		root.Walk(func(n document.Node) bool {
			if !n.Is("Property") || n.String("type") != hashProperty {
				return true
			}
			value := n.Get("value")
			for _, old := range a.byName[value.Text()] {
				// As a hash, an object's id starts with a slash, and is followed.
				if old.kind != index.Object && a.canFlow(old) {
					a.found = append(a.found, Leftover{f, value.SpanOfText(text.Span{End: len(old.name)}), old.kind, old.first.File,
						fmt.Sprintf("the value of %s may mean %s", n.Key(), old.describe())})
				}
			}
			return false
		})
	}
}
