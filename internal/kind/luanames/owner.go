package luanames

import (
	"sync"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// game is a project's Lua with the files around it. Each part is worked out when it is first needed.
type game struct {
	*code
	scope index.Scope // of the names that belong to the whole project

	ownerLists, names, views, namesakes sync.Map

	census  func() *census
	habits  func() *habits
	focused func() *focus
	folders func() []string // that the project bundles or shares

	settingPaths func() []index.Use
}

func gameOf(x *index.Index, p *project.Project) *game {
	type key struct{ *project.Project }
	return index.Memo(x, p.SettingsFile(), key{p}, func() *game {
		g := &game{code: codeOf(x, p), scope: index.ProjectScope(p)}
		g.census = sync.OnceValue(func() *census { return index.MemoWithoutLua(x, key{p}, g.takeCensus) })
		g.habits, g.focused = sync.OnceValue(g.findHabits), sync.OnceValue(g.findFocus)
		g.settingPaths = sync.OnceValue(func() []index.Use { return x.PathsIn(g.scope.File) })
		g.folders = sync.OnceValue(func() []string {
			return append(paths.Folders(p.Settings()), paths.AddedFolders(p.PropertyFiles()...)...)
		})
		return g
	})
}

// open returns what a file says. That is nil unless it is Lua that its project can run.
func open(x *index.Index, f *project.File) (*game, *script.File) {
	if !isGameLua(f) || f.Resource() == "" {
		return nil, nil
	}
	g := gameOf(x, f.Project())
	return g, g.File(f.Resource())
}

// Owner is one place where a script runs. A render script, and a GUI script whose scene nothing shows, have no Object.
type Owner struct {
	scene.Owner
	Component document.Node // the script, or the GUI
	Scene     index.Scope   // the GUI scene, or the render file
	// Idle is set for a scene that is only a template, whose script never runs.
	Idle bool
	// Name says which owner it is, as "hero in /main/main.collection" does.
	Name string
}

// Owners returns the places where a script runs. The instances of one file in one collection count as one.
func Owners(x *index.Index, f *project.File) []Owner {
	if f.Resource() == "" {
		return nil
	}
	return gameOf(x, f.Project()).owners(f.Resource())
}

func (g *game) owners(path string) []Owner {
	return once(&g.ownerLists, path, func() (owners []Owner) {
		for _, u := range g.referrers(g.file(path)) {
			holder := index.Scope{File: u.File, Block: u.Node.Parent()}
			switch {
			case holder.Block.Is("Component"):
				owners = append(owners, g.placed(u, index.Scope{})...)
			case holder.Block.Is("Render"):
				owners = append(owners, Owner{Scene: holder, Name: holder.Resource()})
			case holder.Block.Is("Gui"):
				owners = append(owners, g.showing(holder)...)
			}
		}
		return owners
	})
}

func (g *game) referrers(f *project.File) (uses []index.Use) {
	if f != nil {
		uses, _ = g.x.Referrers(f) // check reports a folder that cannot be listed
	}
	return uses
}

// placed returns the places of the component that has a path.
func (g *game) placed(path index.Use, gui index.Scope) (owners []Owner) {
	component := path.Node.Parent()
	object := index.Scope{File: path.File, Block: component.Parent()}
	name := Describe(object)
	for _, place := range scene.Owners(g.x, object) {
		owner := Owner{Owner: place, Component: component, Scene: gui, Name: name}
		if place.Collection.File != nil && place.Collection.File != object.File {
			owner.Name += " in " + place.Collection.Resource()
		}
		owners = append(owners, owner)
	}
	return owners
}

func (g *game) showing(gui index.Scope) (owners []Owner) {
	isTemplate := false
	for _, u := range g.referrers(gui.File) {
		if isTemplate = isTemplate || u.Node.Parent().Is("GuiNode"); u.Node.Parent().Is("Component") {
			owners = append(owners, g.placed(u, gui)...)
		}
	}
	if len(owners) == 0 {
		return []Owner{{Scene: gui, Idle: isTemplate, Name: gui.Resource()}}
	}
	return owners
}
