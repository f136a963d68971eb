package check

import (
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

var (
	pagedAtlas = fault("paged-atlas", "A paged atlas is drawn with a plain material, or the reverse.",
		"An atlas is paged once max_page_width and max_page_height are set. It then needs a material with a sampler2DArray and a max_page_count, such as sprite_paged_atlas.material in /builtins/materials.")
	localMaterial = fault("local-material", "A sprite, label, emitter or GUI scene has a material in local vertex space.",
		"The game builds, but the engine refuses to load the component. Give it a material with vertex_space=world.")
)

// paging says whether a texture has pages, or a material takes them.
type paging uint8

const (
	pagingUnknown paging = iota
	plain
	paged
)

func pagedIf(condition bool) paging {
	if condition {
		return paged
	}
	return plain
}

// materialFacts is what the components that draw with a material need to know of it.
type materialFacts struct {
	paging paging
	local  bool
}

// builtinName returns the file name of a path under /builtins.
func builtinName(resource string) (name string, isBuiltin bool) {
	return path.Base(resource), strings.HasPrefix(resource, "/builtins/")
}

func (p *pass) materialAt(resource string) materialFacts {
	if name, ok := builtinName(resource); ok {
		return materialFacts{pagedIf(strings.Contains(name, "paged_atlas")), strings.Contains(name, "_instanced") || strings.Contains(name, "_skinned")}
	}
	f := p.project.Resolve(resource).File
	if f == nil {
		return materialFacts{}
	}
	return p.materials.get(f, func() materialFacts {
		_, root := p.project.Peek(resource)
		if !root.Is("Material") || !wellFormed(root) {
			return materialFacts{}
		}
		return materialFacts{p.materialPaging(root), root.String("vertex_space") == "VERTEX_SPACE_LOCAL"}
	})
}

func (p *pass) materialPaging(material document.Node) paging {
	if material.Int("max_page_count") <= 0 {
		return plain
	}
	answer := plain
	for _, program := range []string{material.String("vertex_program"), material.String("fragment_program")} {
		name, isBuiltin := builtinName(program)
		if s := p.shaderAt(program); s.samplesArrays || isBuiltin && strings.Contains(name, "paged_atlas") {
			return paged
		} else if !s.complete && !isBuiltin {
			answer = pagingUnknown
		}
	}
	return answer
}

func (p *pass) texturePaging(resource string) paging {
	switch schema.Extension(resource) {
	case "tilesource", "tileset", "png", "jpg", "jpeg":
		return plain
	}
	f := p.project.Resolve(resource).File
	if f == nil {
		return pagingUnknown
	}
	return p.pages.get(f, func() paging {
		switch _, root := p.project.Peek(resource); {
		case root.Is("Atlas"):
			return pagedIf(root.Int("max_page_width") > 0 && root.Int("max_page_height") > 0)
		case root.Is("TPAtlas") && root.Bool("is_paged_atlas"):
			return paged
		case root.Is("TPAtlas"):
			if info := p.project.Resolve(root.String("file")).File; info != nil {
				if pages := len(paths.Of(info)); pages > 0 {
					return pagedIf(pages > 1)
				}
			}
		}
		return pagingUnknown
	})
}

// drawing judges the material of a sprite, label, emitter or GUI scene, and the textures that it is given.
func (p *pass) drawing(block document.Node, textures ...string) {
	material := block.String("material")
	facts := p.materialAt(material)
	if facts.local {
		p.report(localMaterial, at(block, "material"), "%s has vertex_space: VERTEX_SPACE_LOCAL, which only models and meshes take", material)
	}
	p.matchPages(at(block, "material"), material, facts.paging, slices.DeleteFunc(textures, func(texture string) bool { return texture == "" })...)
}

// nodePages judges a box or pie, if the block that this file has for it gives its texture or material.
func (p *pass) nodePages(n gui.Node, block document.Node) {
	place := block.Get("texture")
	if n.Source("texture") != block {
		if place = block.Get("material"); n.Source("material") != block {
			return
		}
	}
	if !place.Exists() {
		return
	}
	material := block.Document().Root().String("material")
	if n.Source("material").String("material") != "" {
		material = n.Resource("material").String("material")
	}
	if texture := n.Resource("texture").String("texture"); texture != "" {
		p.matchPages(place, material, p.materialAt(material).paging, texture)
	}
}

// matchPages lets a paged material have plain textures beside a paged one, since only one sampler needs to be an array.
func (p *pass) matchPages(place document.Node, material string, takes paging, textures ...string) {
	switch takes {
	case plain:
		if i := slices.IndexFunc(textures, func(texture string) bool { return p.texturePaging(texture) == paged }); i >= 0 {
			p.report(pagedAtlas, place, "%s is paged, but %s is not a material for paged atlases", textures[i], material)
		}
	case paged:
		if len(textures) > 0 && !slices.ContainsFunc(textures, func(texture string) bool { return p.texturePaging(texture) != plain }) {
			p.report(pagedAtlas, place, "%s is a material for paged atlases, but %s is not paged", material, textures[0])
		}
	}
}
