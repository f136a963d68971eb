package usage

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/refs"
	"github.com/refold/refold/internal/kind/atlas"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Unused is what nothing in a game reaches.
type Unused struct {
	Files   []string `json:"files"`
	Entries []Entry  `json:"entries"`
}

// Entry is an image or animation of an atlas that is itself in use.
type Entry struct {
	diag.Place
	Kind   string `json:"kind"`
	Target string `json:"target"`
}

// A study is what one file contributes.
type study struct {
	uses    []*project.File
	plays   []play
	strings []string // from Lua, and from overrides
}

// A play is an animation that something shows. With no name, the whole atlas is in use.
type play struct {
	atlas, name string
	swappable   bool // a script may give the atlas to any sprite
}

// Find returns the unused assets among some of a project's files.
func Find(ctx context.Context, p *project.Project, among []*project.File) (Unused, error) {
	files, err := p.Files()
	if err != nil {
		return Unused{}, err
	}
	studies := make([]study, len(files))
	if err := eachFile(ctx, files, func(i int) { studies[i] = studyFile(files[i]) }); err != nil {
		return Unused{}, err
	}
	byFile, said := make(map[*project.File]study, len(files)), newMentions()
	for i, f := range files {
		byFile[f] = studies[i]
		said.add(studies[i].strings)
	}
	roots := refs.Roots(p, files)
	for _, f := range files {
		if schema.Extension(f.Path) == "editor_script" || said.file(f.Resource()) {
			roots = append(roots, f)
		}
	}
	order, reached := refs.Reach(roots, func(f *project.File) []*project.File {
		if _, own := byFile[f]; !own {
			byFile[f] = studyFile(f) // in a library, which may use the game's files
		}
		return byFile[f].uses
	})
	played := map[play]bool{}
	for _, f := range order {
		for _, shown := range byFile[f].plays {
			played[shown], played[play{name: shown.name}] = true, true
		}
	}
	unused := Unused{}
	for _, f := range among {
		if !reached[f] && isAsset(f) {
			unused.Files = append(unused.Files, f.Name)
		} else if reached[f] && schema.Extension(f.Path) == "atlas" {
			unused.Entries = append(unused.Entries, unusedEntries(f, played, said)...)
		}
	}
	return unused, nil
}

// isAsset leaves out what the build never reaches by a reference: documents, tools and native extensions.
func isAsset(f *project.File) bool {
	kinds := []string{"png", "jpg", "jpeg", "tga", "wav", "ogg", "opus", "ttf", "otf", "fnt", "glb", "dae", "buffer", "spinejson", "riv"}
	if !refs.MayHave(f) && !slices.Contains(kinds, schema.Extension(f.Path)) || f.IsGoSource() {
		return false
	}
	for folder := path.Dir(f.Resource()); folder != "/"; folder = path.Dir(folder) {
		if f.Workspace().Exists(f.Project().Path(folder + "/ext.manifest")) {
			return false
		}
	}
	return true
}

func studyFile(f *project.File) (s study) {
	for _, r := range refs.Of(f) {
		if target := r.Target(); target != nil {
			s.uses = append(s.uses, target)
		}
		switch owner := r.Node.Parent(); {
		case schema.Extension(r.Resource) != "atlas", owner.Is("Sprite"), owner.Is("SpriteTexture"), owner.Is("Emitter"), owner.Is("GuiTexture"):
		case !owner.Exists() || owner.Is("Property"):
			s.plays = append(s.plays, play{atlas: r.Resource, swappable: true})
		default: // a Spine or Rive scene names its images in a file of its own
			s.plays = append(s.plays, play{atlas: r.Resource})
		}
	}
	if f.IsLua() {
		script := f.Script()
		for _, literal := range script.Strings {
			if !slices.Contains(script.Requires, literal) {
				s.strings = append(s.strings, literal.Value)
			}
		}
	} else if doc, err := f.Parsed(); err == nil {
		doc.Root().Walk(func(n document.Node) bool { return s.note(f, n) })
	}
	return s
}

func (s *study) note(f *project.File, n document.Node) (descend bool) {
	switch {
	case n.Is("Sprite"):
		for _, texture := range append(n.List("textures"), n) {
			if source := texture.Get("texture").Or(texture.Get("tile_set")).Text(); source != "" && n.String("default_animation") != "" {
				s.plays = append(s.plays, play{atlas: source, name: n.String("default_animation")})
			}
		}
	case n.Is("Emitter") && n.String("animation") != "":
		s.plays = append(s.plays, play{atlas: n.String("tile_source"), name: n.String("animation")})
	case n.Is("Property") && !strings.HasPrefix(n.String("value"), "/"):
		s.strings = append(s.strings, n.String("value"))
	case n.Is("Gui"):
		for _, layout := range append(n.Keys("layouts"), "") {
			nodes, _ := gui.Expand(f, layout) // a scene that cannot be expanded is for check to report
			for _, node := range nodes {
				if _, name, _ := strings.Cut(node.Source("texture").String("texture"), "/"); name != "" {
					s.plays = append(s.plays, play{atlas: node.Resource("texture").String("texture"), name: name})
				}
			}
		}
	default:
		return !n.Is("TileLayer")
	}
	return false
}

func unusedEntries(f *project.File, played map[play]bool, said *mentions) []Entry {
	root, err := f.Root()
	resource := f.Resource()
	if err != nil || played[play{atlas: resource}] {
		return nil
	}
	var entries []Entry
	for n := range root.Children() {
		kind, name := "animation", n.String("id")
		if n.Is("AtlasImage") {
			kind, name = "image", atlas.ImageName(root, n.String("image"))
		}
		swappedIn := played[play{atlas: resource, swappable: true}] && played[play{name: name}]
		if name != "" && !played[play{atlas: resource, name: name}] && !swappedIn && !said.animation(name) {
			entries = append(entries, Entry{n.Finding().Place, kind, name})
		}
	}
	return entries
}
