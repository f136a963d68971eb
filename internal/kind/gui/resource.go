package gui

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// A list holds things that a scene knows by name.
type list struct {
	name string // the scene's field
	kind string
	path string // an entry's field that has its file, if it has one
	use  string // a node's field that names an entry, if there is one
}

var lists = []list{
	{"fonts", "font", "font", "font"},
	{"textures", "texture", "texture", "texture"},
	{"materials", "material", "material", "material"},
	{"particlefxs", "particlefx", "particlefx", "particlefx"},
	{"resources", "resource", "path", "spine_scene"},
	{"spine_scenes", "spine_scene", "spine_scene", "spine_scene"},
	{"layers", "layer", "", "layer"},
	{"layouts", "layout", "", ""},
}

func listWhere(matches func(list) bool) (list, bool) {
	if i := slices.IndexFunc(lists, matches); i >= 0 {
		return lists[i], true
	}
	return list{}, false
}

func listNamed(name string) (list, bool) {
	return listWhere(func(l list) bool { return l.name == name })
}
func listOfKind(kind string) (list, bool) {
	return listWhere(func(l list) bool { return l.kind == kind })
}

func (l list) thing(s model.Scope, entry document.Node) model.Thing {
	return s.Thing(l.kind, l.kind+":"+entry.Key(), entry)
}

// ResourcePath returns the file of an entry of resources, or of the older spine_scenes.
func ResourcePath(entry document.Node) string {
	return entry.Get("path").Or(entry.Get("spine_scene")).Text()
}

// cutName splits the value of a node's field into an entry's name and, for a texture, "/animation".
func cutName(use, text string) (name, rest string) {
	if i := strings.IndexByte(text, '/'); i >= 0 && use == "texture" {
		return text[:i], text[i:]
	}
	return text, ""
}

func findResource(scene document.Node, use, text string) document.Node {
	name, _ := cutName(use, text)
	for _, l := range lists {
		if l.use == use && text != "" {
			if entry := scene.Find(l.name, name); entry.Exists() {
				return entry
			}
		}
	}
	return document.Node{}
}

// cutPath splits what a user gave for a node's field into a file and, for a texture, "/animation".
// The path is empty if the value is a name.
func (l list) cutPath(text string) (path, rest string) {
	extensions := sceneType.Message().Field(l.name).Message().Field(l.path).Extensions
	if slices.Contains(extensions, schema.Extension(text)) {
		return text, ""
	}
	if i := strings.LastIndexByte(text, '/'); i > 0 && l.use == "texture" && slices.Contains(extensions, schema.Extension(text[:i])) {
		return text[:i], text[i:]
	}
	if strings.HasPrefix(text, "/") {
		return text, ""
	}
	return "", ""
}

// nameFor turns a path given for a node's field into the name that the scene has for that file.
func nameFor(s model.Scope, n Node, use, text string) (string, error) {
	l, ok := listWhere(func(l list) bool { return l.use == use && l.path != "" })
	if !ok || n.resolve(use, text, s.Root).Exists() {
		return text, nil
	}
	path, rest := l.cutPath(text)
	if path == "" {
		return text, nil
	}
	path, err := s.Input.Path(path)
	if err != nil {
		return "", err
	}
	if use == "texture" && rest == "" && schema.TypeOf(path) != nil && !slices.Contains([]string{"cubemap", "render_target"}, schema.Extension(path)) {
		s.Notef("%s: %s names no image of %s; give one as texture=%[3]s/NAME", s.Owner.Name, n.ID, path)
	}
	return l.ensure(s, path, document.Stem(path)) + rest, nil
}

// ensure returns the scene's name for a file, adding the file under that name or a numbered one.
func (l list) ensure(s model.Scope, path, name string) string {
	if s.Root.Find(l.name, name).String(l.path) == path {
		return name
	}
	for _, known := range s.Root.Mentions(l.path, path) {
		if known.Parent().Name() == l.name {
			return known.Parent().Key()
		}
	}
	// The build pools the names of a scene and its templates, so another file's name would replace that file.
	scenes := view{project: s.Project(), root: s.Root}.reach()
	name = model.FreeID(cmp.Or(name, l.kind), func(name string) bool {
		return slices.ContainsFunc(scenes, func(scene document.Node) bool {
			entry := scene.Find(l.name, name)
			return entry.Exists() && entry.String(l.path) != path
		})
	})
	s.Root.AppendKeyed(l.name, name).Set(l.path, path)
	return name
}

func (l list) checkName(root document.Node, name string) error {
	if other := root.Find(l.name, name); other.Exists() {
		return model.Taken(other, name)
	}
	if l.use == "texture" {
		return model.CheckID(root, name, "/")
	}
	return model.CheckID(root, name, "")
}

func (l list) add(s model.Scope, a model.Addition) (model.Thing, error) {
	name := strings.TrimPrefix(a.Address, l.kind+":")
	if err := l.checkName(s.Root, name); err != nil {
		return model.Thing{}, err
	}
	if l.kind == "layout" {
		noteUnusedLayout(s, name)
	}
	t := l.thing(s, s.Root.AppendKeyed(l.name, name))
	if a.Placement != (model.Placement{}) {
		if err := l.move(t, a.Placement); err != nil {
			return t, err
		}
	}
	return t, model.SetAll(t, a.Fields)
}

func (l list) move(t model.Thing, to model.Placement) error {
	if to.Parent != "" {
		return model.Cannot(t, "given a parent; only a node can")
	}
	sibling, err := model.One(t.Scope, l.kind+":"+strings.TrimPrefix(cmp.Or(to.Before, to.After), l.kind+":"))
	if err == nil && sibling.Node.Name() != l.name {
		return t.Node.Errorf("%s is not in the list of %s", sibling.Address, l.name)
	} else if err == nil {
		t.Node.MoveBeside(sibling.Node, to.After != "")
	}
	return err
}

func (l list) rename(t model.Thing, name string) error {
	old, name := t.Node.Key(), strings.TrimPrefix(name, l.kind+":")
	if name == old {
		return nil
	}
	if err := l.checkName(t.Root, name); err != nil {
		return err
	}
	if l.kind == "layout" {
		noteUnusedLayout(t.Scope, name)
	}
	return t.SetKey(name)
}

// remove takes an entry off the scene's own nodes too, and names those that then show nothing.
func (l list) remove(t model.Thing) error {
	d, _ := t.Definition()
	uses, err := t.Index.Uses(d)
	var bare []string
	for _, u := range uses {
		block := u.Node.Parent()
		if block.Is("GuiProperty") {
			block = block.Parent()
		}
		if u.File != t.Owner || IsStub(block) && !Overrides(block, l.use) {
			continue
		}
		if u.Certainty == index.Certain && l.use != "layer" {
			bare = append(bare, block.Key())
		}
		block.Unset(l.use)
		dropOverride(block, l.use) // or the custom property
	}
	if t.Node.Remove(); len(bare) > 0 {
		t.Notef("%s: these nodes no longer have the %s %q: %s", t.Owner.Name, l.kind, d.Name, diag.List(slices.Compact(bare)))
	}
	return err
}

func (l list) copy(t model.Thing, to model.Scope, name string) (model.Thing, error) {
	added, err := l.add(to, model.Addition{Address: name})
	if err != nil {
		return model.Thing{}, err
	}
	added.Node.CopyFrom(t.Node, "name")
	if to.Root == t.Root {
		return added, nil
	}
	v := view{project: to.Project(), root: to.Root}
	for _, block := range added.Node.List("nodes") {
		if n := v.find(block.Key()); n.Base.Exists() {
			identify(block, n)
			bringResources(block, t.Root, to)
		} else {
			block.Remove()
		}
	}
	return added, nil
}

// bringResources gives a scene what a block that was copied into it names in the scene it came from.
func bringResources(block, from document.Node, to model.Scope) {
	for _, l := range lists {
		if l.use == "" || IsStub(block) && !Overrides(block, l.use) {
			continue
		}
		name, rest := cutName(l.use, textOf(block, l.use))
		switch entry := from.Find(l.name, name); {
		case name == "" || !entry.Exists():
		case l.path == "":
			to.Root.EnsureKeyed(l.name, name)
		default:
			holder, use := holderOf(block, l.use)
			holder.Set(use, l.ensure(to, entry.String(l.path), name)+rest)
		}
	}
}
