package parts

import (
	"github.com/refold/refold/internal/kind/font"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

func textStyle() *part {
	p := &part{kind: "style", list: "styles", key: "name", facts: []string{"markup"}, rename: renameStyle}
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

// renameStyle follows a style into the labels and text nodes that use it.
func renameStyle(t model.Thing, id string) error {
	resource, old := t.Owner.Resource(), t.Node.Key()
	if resource == "" || old == "" || old == font.DefaultStyle { // the default style is there under any name
		return nil
	}
	return model.Users(t.Owner, old, []string{"collection", "go", "label", "gui"}, func(f *project.File, root document.Node) error {
		if root.Is("Gui") {
			return renameNodeStyles(f, root, resource, old, id)
		}
		root.Walk(func(n document.Node) bool {
			if n.Is("Label") && n.String("font") == resource && n.String("style") == old {
				n.Set("style", id)
			}
			return true
		})
		return nil
	})
}

func renameNodeStyles(f *project.File, root document.Node, resource, old, id string) error {
	for _, layout := range append([]string{""}, root.Keys("layouts")...) {
		nodes, err := gui.Expand(f, layout)
		if err != nil {
			return err
		}
		for _, n := range nodes {
			block := n.Source("style")
			if block.String("style") == old && block.Document() == root.Document() && n.Resource("font").String("font") == resource {
				block.Set("style", id)
			}
		}
	}
	return nil
}
