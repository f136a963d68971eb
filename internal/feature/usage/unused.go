package usage

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Unused is what nothing in a game reaches.
type Unused struct {
	Files   []string `json:"files"`
	Entries []Entry  `json:"entries"`
}

// Entry is an image or animation of an atlas, or a font or texture of a GUI scene, in a file that is itself in use.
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
	gui     guiStudy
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
	roots := slices.Concat(paths.Roots(p, files), readSettingsAndData(files, said))
	for _, f := range files {
		if schema.Extension(f.Path) == "editor_script" || said.file(f.Resource()) || p.Config().Keeps(f.Resource()) {
			roots = append(roots, f)
		}
	}
	uses := func(f *project.File) []*project.File {
		if _, own := byFile[f]; !own {
			byFile[f] = studyFile(f) // in a library, which may use the game's files
			said.add(byFile[f].strings)
		}
		return byFile[f].uses
	}
	order, reached := index.Reach(roots, uses)
	played, shown := map[play]bool{}, map[guiResource]bool{}
	for _, f := range order {
		for _, resource := range byFile[f].gui.shown {
			shown[resource] = true
		}
		for _, one := range byFile[f].plays {
			played[one], played[play{name: one.name}] = true, true
		}
	}
	unused := Unused{}
	for _, f := range among {
		switch extension := schema.Extension(f.Path); {
		case !reached[f]:
			if isAsset(f) {
				unused.Files = append(unused.Files, f.Name)
			}
		case p.Config().Keeps(f.Resource()):
		case extension == "atlas":
			unused.Entries = append(unused.Entries, unusedEntries(f, played, said)...)
		case extension == "gui" && !byFile[f].gui.incomplete:
			scripts, _ := index.Reach(slices.DeleteFunc(slices.Clone(uses(f)), func(used *project.File) bool { return !used.IsLua() }), uses)
			makesText := slices.ContainsFunc(scripts, func(script *project.File) bool { return byFile[script].gui.makesText })
			unused.Entries = append(unused.Entries, unusedInScene(f, shown, said, makesText)...)
		}
	}
	return unused, nil
}

// isAsset leaves out what the build never reaches by a reference: documents, tools and native extensions.
func isAsset(f *project.File) bool {
	kinds := []string{"png", "jpg", "jpeg", "tga", "wav", "ogg", "opus", "ttf", "otf", "fnt", "glb", "dae", "buffer", "spinejson", "riv"}
	if !paths.MayHave(f) && !slices.Contains(kinds, schema.Extension(f.Path)) || f.IsGoSource() {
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
	for _, r := range paths.Of(f) {
		if target := r.Target(); target != nil {
			s.uses = append(s.uses, target)
		}
		switch owner := r.Node.Parent(); {
		case schema.Extension(r.Name) != "atlas", owner.Is("Sprite"), owner.Is("SpriteTexture"), owner.Is("Emitter"), owner.Is("GuiTexture"):
		case !owner.Exists() || owner.Is("Property"):
			s.plays = append(s.plays, play{atlas: r.Name, swappable: true})
		default: // a Spine or Rive scene names its images in a file of its own
			s.plays = append(s.plays, play{atlas: r.Name})
		}
	}
	if f.IsLua() {
		script := f.Script()
		s.gui.makesText = f.Mentions("new_text_node")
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
		s.noteScene(f, n)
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
			kind, name = "image", index.NameAfter(root, n.String("image"))
		}
		swappedIn := played[play{atlas: resource, swappable: true}] && played[play{name: name}]
		if name != "" && !played[play{atlas: resource, name: name}] && !swappedIn && !said.name(name) {
			entries = append(entries, Entry{n.Finding().Place, kind, name})
		}
	}
	return entries
}
