package check

import (
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/imported"
	"github.com/refold/refold/internal/schema/document"
)

var (
	missingSkin = fault("missing-skin", "A Spine model or node wears a skin that its skeleton does not have.",
		"The editor refuses to build it. For the default skin, leave the name empty.")
	missingFrame = fault("missing-frame", "A Spine skeleton or a TexturePacker animation needs an image that is not there.",
		"A skeleton's attachments need images of their names in the scene's atlas. The frames of a .tpatlas are the sprites of its .tpinfo.")
)

func (p *pass) spineScene(scene document.Node) {
	atlas := index.ScopeAt(p.project, scene.String("atlas"))
	missing := slices.DeleteFunc(slices.Clone(imported.Regions(index.Scope{File: p.file, Block: scene})), func(region string) bool {
		_, answer := p.index.Lookup(index.Animation, atlas, region)
		return answer != index.Missing
	})
	if len(missing) > 0 {
		p.report(missingFrame, at(scene, "atlas"), "%s needs images that %s does not have: %s", scene.String("spine_json"), atlas.Resource(), diag.List(missing))
	}
}

// model reports a material under a wrong name only where that leaves one of the mesh file's without its own.
// A single material is used whatever it is called.
func (p *pass) model(model document.Node) {
	p.chosenMesh(model)
	if model.Count("materials") < 2 {
		return
	}
	offer := p.index.Offered("material", index.ScopeAt(p.project, model.String("mesh")))
	names := offer.Names()
	unbound := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return model.Find("materials", name).Exists() })
	for entry := range model.Each("materials") {
		if offer.Complete && len(unbound) > 0 && entry.Key() != "default" && !slices.Contains(names, entry.Key()) {
			p.report(missingName, at(entry, "name"), "%s has no material %q%s", model.String("mesh"), entry.Key(), diag.Suggest(entry.Key(), unbound))
		}
	}
}
