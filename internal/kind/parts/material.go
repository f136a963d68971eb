package parts

import (
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// followed returns a part of a material whose rename reaches that list of the sprites, models and emitters that use it.
func followed(p *part, list string) *part {
	inMaterial := *p
	inMaterial.rename = func(t model.Thing, id string) error {
		resource, old := t.Owner.Resource(), t.Node.Key()
		if resource == "" || old == "" {
			return nil
		}
		return model.Users(t.Owner, old, []string{"collection", "go", "sprite", "model", "particlefx"}, func(_ *project.File, root document.Node) error {
			root.Walk(func(n document.Node) bool {
				uses := (n.Is("Sprite") || n.Is("ModelMaterial") || n.Is("Emitter") && list == "attributes") && n.String("material") == resource
				if uses && !n.Find(list, id).Exists() {
					if entry := n.Find(list, old); entry.Exists() {
						entry.Set(entry.Field().Key, id)
					}
				}
				return true
			})
			return nil
		})
	}
	return &inMaterial
}
