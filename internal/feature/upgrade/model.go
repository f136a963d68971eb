package upgrade

import (
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Samplers names the samplers that an older model's textures go to, by their order in its material.
// When it cannot, the model keeps its older form.
type Samplers func(material string, textures []string) (names []string, known bool)

// samplersOf returns the samplers of a material, in their order. Its root is absent if it cannot be read.
func samplersOf(p *project.Project, material string) (names []string, root document.Node) {
	_, root = p.Peek(material)
	names = root.Keys("samplers")
	for _, older := range root.Strings("textures") {
		if !slices.Contains(names, older) {
			names = append(names, older)
		}
	}
	return names, root
}

// likelySamplers never fails, as two versions of a file must be compared in one form. A texture that its
// material has no name for is numbered, as in the built-in materials.
func likelySamplers(p *project.Project) Samplers {
	return func(material string, textures []string) ([]string, bool) {
		names, _ := samplersOf(p, material)
		for i := len(names); len(names) < len(textures); i++ {
			if name := "tex" + strconv.Itoa(i); !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
		return names[:len(textures)], true
	}
}

// Model migrates one model, with the samplers of its material in a project, which may be nil.
func Model(n document.Node, p *project.Project) {
	model(n, likelySamplers(p))
	sortLists(n)
}

// SamplersFor reads the names from the materials in a file's project, and notes each model that has to stay as it is.
func SamplersFor(f *project.File) Samplers {
	return func(material string, textures []string) ([]string, bool) {
		isGiven := func(texture string) bool { return texture != "" }
		names, root := samplersOf(f.Project(), material)
		reason := "has too few samplers for its textures"
		if strings.HasPrefix(material, "/builtins/materials/model") && !root.Exists() {
			names = []string{"tex0"}
		} else if !root.Is("Material") {
			reason = "cannot be read for the names of its samplers"
		}
		if count := min(len(names), len(textures)); !slices.ContainsFunc(textures[count:], isGiven) {
			return names[:count], true
		}
		f.Workspace().Notef("%s: a model keeps its older form, since its material %q %s", f.Name, material, reason)
		return nil, false
	}
}

func model(n document.Node, samplers Samplers) {
	if textures := n.Strings("textures"); !n.Has("materials") && (n.String("material") != "" || len(textures) > 0) {
		names, known := samplers(n.String("material"), textures)
		if !known {
			return
		}
		binding := n.AppendKeyed("materials", "default")
		binding.Set("material", n.String("material"))
		for i, name := range names {
			binding.AppendKeyed("textures", name).Set("texture", textures[i])
		}
	}
	drop(n, "material", "textures")
}
