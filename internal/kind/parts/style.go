package parts

import (
	"github.com/refold/refold/internal/kind/font"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
)

func textStyle() *part {
	p := &part{kind: "style", list: "styles", key: "name", facts: []string{"markup"}}
	p.add = func(_ model.Scope, root document.Node, name string, _ *model.Addition) (document.Node, error) {
		if err := checkFree(p, root, name); err != nil {
			return document.Node{}, err
		}
		// A font that lists one style loses those that it had without listing them.
		font.ListImpliedStyles(root)
		return root.EnsureKeyed("styles", name), nil
	}
	return p
}
