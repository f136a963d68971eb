package luanames

import (
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// A census is what a project's objects hold between them, with those that it takes from libraries.
type census struct {
	worlds      map[string][]scene.World // by socket
	collections map[string]string        // the path of a collection of each name, loaded or not
	components  map[string][]index.Scope // the objects that have each id
	groups      map[index.Kind]map[string]bool
	scripts     []string // that libraries supply
	// complete is false when an object or component cannot be read.
	complete bool

	project *project.Project
	seen    map[string]index.Scope
}

func (g *game) takeCensus() *census {
	c := &census{worlds: map[string][]scene.World{}, collections: map[string]string{}, components: map[string][]index.Scope{},
		groups: map[index.Kind]map[string]bool{index.Group: {}, index.SoundGroup: {"master": true}}, project: g.project, seen: map[string]index.Scope{}}
	files, err := g.x.FilesWith(g.project, "collection", "go", "collectionproxy", "collisionobject", "tilesource", "tileset", "sound")
	c.complete = err == nil
	g.each(len(files), func(i int) { _, _ = files[i].Parsed() }) // open finds a failure again
	c.load(g.setting("bootstrap.main_collection"))
	for _, f := range files {
		c.open(g.project.Resource(f.Path))
	}
	return c
}

// setting returns the file that a key of game.project names.
func (g *game) setting(key string) string {
	for _, u := range g.settingPaths() {
		if u.Role == key {
			return u.Name
		}
	}
	return ""
}

func (c *census) open(resource string) index.Scope {
	scope, seen := c.seen[resource]
	if seen {
		return scope
	}
	switch found := c.project.Resolve(resource); {
	case found.Status == project.Unjudged:
		c.complete = c.complete && schema.TypeOf(resource) == nil
	case found.File == nil:
	case found.File.Type != nil:
		root, err := found.File.Root()
		if err == nil {
			scope = index.Scope{File: found.File, Block: root}
		}
		c.complete = c.complete && (err == nil || found.File.IsGoSource())
	case found.File.InLibrary() && script.IsScript(resource):
		c.scripts = append(c.scripts, resource)
	}
	c.seen[resource] = scope
	c.visit(scope)
	return scope
}

func (c *census) load(resource string) {
	if w := (scene.World{Scope: c.open(resource)}); w.Block.Is("Collection") && !slices.Contains(c.worlds[w.Socket()], w) {
		c.worlds[w.Socket()] = append(c.worlds[w.Socket()], w)
	}
}

func (c *census) visit(in index.Scope) {
	switch block := in.Block; {
	case block.Is("Collection"):
		c.collections[block.String("name")] = in.Resource()
		for _, instance := range scene.Instances(block) {
			c.enter(in.File, instance)
		}
	case block.Is("GameObject"):
		for _, component := range scene.Components(block) {
			c.components[component.Key()] = append(c.components[component.Key()], in)
			c.enter(in.File, component)
		}
	case block.Is("Factory"), block.Is("CollectionFactory"):
		c.open(block.String("prototype"))
	case block.Is("CollectionProxy"):
		c.load(block.String("collection"))
	case block.Is("Gui"):
		c.open(block.String("script"))
	case block.Is("CollisionObject"):
		c.note(index.Group, append(block.Strings("mask"), block.String("group"))...)
		c.open(c.open(block.String("collision_shape")).Block.String("tile_set"))
	case block.Is("TileSource"):
		c.note(index.Group, block.Strings("collision_groups")...)
	case block.Is("Sound"):
		c.note(index.SoundGroup, block.String("group"))
	}
}

func (c *census) enter(f *project.File, n document.Node) {
	if reference := scene.Reference(n); reference.Exists() {
		c.open(reference.Text())
	} else {
		c.visit(scene.ScopeIn(f, n))
	}
}

func (c *census) note(kind index.Kind, names ...string) {
	for _, name := range names {
		if name != "" {
			c.groups[kind][name] = true
		}
	}
}

// actions returns the actions of the game's input binding, and whether that could be read.
func (g *game) actions() (names []string, complete bool) {
	binding := index.ScopeAt(g.project, g.setting("input.game_binding"))
	if binding.Builtin == "/builtins/input/all.input_binding" {
		return builtinActions(), true
	}
	for trigger := range binding.Block.Children() {
		names = append(names, trigger.String("action"))
	}
	slices.Sort(names)
	return slices.Compact(names), binding.Block.Is("InputBinding")
}

var builtinActions = sync.OnceValue(func() []string {
	names := strings.Fields("touch touch_multi text marked_text")
	for _, family := range [][2]string{
		{"key_", `a b c d e f g h i j k l m n o p q r s t u v w x y z 0 1 2 3 4 5 6 7 8 9 f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12
			space enter tab esc backspace insert del home end pageup pagedown up down left right pause menu back capslock scrolllock
			lshift rshift lctrl rctrl lalt ralt lsuper rsuper lparen rparen lbracket rbracket lbrace rbrace
			ampersand asterisk at backslash caret colon comma dollarsign doublequote equals exclamationmark grave greaterthan
			hash lessthan minus period pipe plus questionmark semicolon singlequote slash underscore`},
		{"key_numpad_", "0 1 2 3 4 5 6 7 8 9 add subtract multiply divide decimal equal enter numlock"},
		{"mouse_", "wheel_up wheel_down"},
		{"mouse_button_", "left middle right 1 2 3 4 5 6 7 8"},
		{"gamepad_", "ltrigger rtrigger lshoulder rshoulder lstick_click rstick_click start back guide connected disconnected raw"},
		{"gamepad_lstick_", "up down left right"}, {"gamepad_rstick_", "up down left right"},
		{"gamepad_lpad_", "up down left right"}, {"gamepad_rpad_", "up down left right"},
	} {
		for name := range strings.FieldsSeq(family[1]) {
			names = append(names, family[0]+name)
		}
	}
	return names
})

// everywhere returns the scopes in the whole project that have each name of a kind.
func (g *game) everywhere(kind index.Kind) map[string][]index.Scope {
	var extensions []string
	switch kind {
	case index.Component:
		return g.census().components
	case index.Animation:
		extensions = []string{"atlas", "tilesource", "tileset", "tpatlas"}
	case index.Property:
		extensions = []string{"script"}
	case constant:
		extensions = []string{"material"}
	case index.Object:
		extensions = []string{"collection"}
	case index.Sampler:
		extensions = []string{"material", "compute"}
	case layer:
		extensions = []string{"tilemap", "tilegrid"}
	}
	return once(&g.namesakes, kind, func() map[string][]index.Scope {
		scopes := map[string][]index.Scope{}
		files, _ := g.x.FilesWith(g.project, extensions...) // check reports a folder that cannot be listed
		for _, f := range files {
			scope := index.ScopeAt(g.project, g.project.Resource(f.Path))
			for _, name := range g.x.Offered(kind, scope).Names() {
				scopes[name] = append(scopes[name], scope)
			}
		}
		return scopes
	})
}
