package scene

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// Site is the place in the user's file where one script's properties are overridden.
type Site struct {
	model.Scope
	address   string
	anchor    document.Node   // the component, referenced object or sub-collection that holds the overrides
	object    string          // under a sub-collection, the object's path
	component string          // under an object or sub-collection, the component's id
	script    *script.Parsed  // nil when it cannot be read
	inherited []document.Node // blocks of values further in, nearest first
}

// Declared lists the properties of the site's script.
func (s Site) Declared() []string { return s.script.DeclaredNames() }

// Sites returns the site of each script that a target names. The target may lead into
// files that do not exist yet, and an object stands for its only script.
func Sites(s model.Scope, target string) ([]Site, error) {
	if !s.Root.Is("Collection") && !s.Root.Is("GameObject") {
		return nil, s.File.Errorf("only collections and game objects hold script overrides; in a gui, use set")
	}
	if t, rest, err := locate(s, target); err != nil && isInstance(t.Node) && !model.IsPattern(target) && (IsObject(t.Node) || strings.Contains(rest, "#")) {
		site, err := siteAt(s, strings.TrimPrefix(target, "/"), document.Node{})
		return []Site{site}, err
	}
	things, err := model.Resolve(s, target, true)
	if err != nil {
		return nil, err
	}
	var sites []Site
	for _, t := range things {
		if t, err = scriptIn(t); model.Lacks(err) && len(things) > 1 {
			continue // a pattern may also match what has no script
		} else if err != nil {
			return nil, err
		}
		site, err := siteOf(t)
		if err != nil {
			return nil, err
		}
		sites = append(sites, site)
	}
	if len(sites) == 0 {
		return nil, s.File.Errorf("no script matches %q", target)
	}
	return sites, nil
}

func scriptIn(t model.Thing) (model.Thing, error) {
	if IsScript(t.Node) {
		return t, nil
	}
	object := t.Scope
	if IsObject(t.Node) {
		var err error
		if object, err = Inside(t); err != nil {
			return t, err
		}
	} else if !t.Node.Is("GameObject") {
		return t, model.LackError{Err: t.File.Errorf("%s is not a script, and only scripts have properties to override", t.Address)}
	}
	var scripts []model.Thing
	for _, component := range Components(object.Root) {
		if IsScript(component) {
			scripts = append(scripts, thingOf(object, component))
		}
	}
	if len(scripts) == 1 {
		return scripts[0], nil
	}
	err := t.File.Errorf("%s has %s; name the one to override%s", t.Address, diag.Count(len(scripts), "script"), diag.Suggest("", model.Addresses(scripts)))
	if len(scripts) == 0 {
		return t, model.LackError{Err: err}
	}
	return t, err
}

func siteOf(script model.Thing) (Site, error) {
	s, err := script.Open()
	if err != nil {
		return Site{}, err
	}
	return siteAt(s, script.Address, script.Node)
}

func siteAt(s model.Scope, address string, component document.Node) (Site, error) {
	site := Site{Scope: s, address: address, anchor: component, script: ScriptOf(s.Project(), component)}
	if s.Root.Is("GameObject") {
		return site, nil
	}
	path, id, _ := strings.Cut(address, "#")
	var way []document.Node
	for _, step := range Follow(index.Scope{File: s.Owner, Block: s.Root}, path).Steps {
		if step.Instance.Exists() {
			way = append(way, step.Instance)
		}
	}
	if len(way) == 0 {
		return site, s.File.Errorf("%s cannot hold overrides: an id on the way has # or / in it", address)
	}
	if way[0].Is("EmbeddedInstance") {
		return site, nil
	}
	site.anchor, site.component = way[0], id
	for i, instance := range way {
		path = strings.TrimPrefix(strings.TrimPrefix(path, instance.Key()), "/")
		if i == 0 {
			site.object = path
		} else {
			site.inherited = append(site.inherited, blockIn(instance, path, id))
		}
	}
	site.inherited = append(site.inherited, component)
	return site, nil
}

func blockIn(instance document.Node, object, component string) document.Node {
	if !IsSubCollection(instance) {
		return instance.Find("component_properties", component)
	}
	return instance.Find("instance_properties", object).Or(instance.Find("instance_properties", "/"+object)).Find("properties", component)
}

// block returns what holds this site's own values, which may be absent.
func (s Site) block() document.Node {
	if s.component == "" {
		return s.anchor
	}
	return blockIn(s.anchor, s.object, s.component)
}

func (s Site) ensureBlock() document.Node {
	switch block := s.block(); {
	case block.Exists():
		return block
	case IsSubCollection(s.anchor):
		return s.anchor.EnsureKeyed("instance_properties", s.object).AppendKeyed("properties", s.component)
	}
	return s.anchor.AppendKeyed("component_properties", s.component)
}

// effective returns the type and value that a property has here: the nearest override, or the script's own.
func (s Site) effective(name string) (kind script.PropertyType, spelled string) {
	declared, _ := s.script.Declaration(name)
	if declared != nil {
		kind, spelled = declared.Type, declared.Default
	}
	for _, block := range append([]document.Node{s.block()}, s.inherited...) {
		if entry := block.Find("properties", name); entry.Exists() {
			if kind == script.TypeUnknown {
				kind = StoredType(entry.String("type"))
			}
			return kind, entry.String("value")
		}
	}
	return kind, spelled
}

func (s Site) errorf(format string, args ...any) error {
	f := s.block().Or(s.anchor).Finding()
	f.Target, f.Message = s.address, fmt.Sprintf(format, args...)
	return f
}

func (s Site) unknown(name string) error {
	names := s.script.DeclaredNames()
	for _, key := range s.block().Keys("properties") {
		if !slices.Contains(names, key) {
			names = append(names, key)
		}
	}
	switch declared, _ := s.script.Declaration(name); {
	case declared != nil:
		return s.errorf("the type of %q cannot be told from its go.property; give it with --type", name)
	case s.script == nil:
		return s.errorf("the script cannot be read, so the type of %q is unknown; give it with --type%s", name, diag.DidYouMean(diag.Nearest(name, names)))
	case len(names) == 0:
		return model.LackError{Err: s.errorf("the script declares no property %q, nor any other; add a go.property, or give --type", name)}
	}
	return model.LackError{Err: s.errorf("the script declares no property %q%s", name, diag.Suggest(name, names))}
}

// Set overrides a property. A path such as speed.x sets one axis. Kind may be Unknown, to use the script's.
func (s Site) Set(a field.Assignment, kind script.PropertyType) error {
	name := a.Path[0].Name
	if a.Value.Kind == value.Null {
		return s.Unset(name)
	}
	known, present := s.effective(name)
	if kind == script.TypeUnknown {
		kind = known
	}
	if kind == script.TypeUnknown {
		return s.unknown(name)
	}
	spelled, err := spellProperty(s.Input, kind, present, a)
	if err != nil {
		return s.errorf("%v", err)
	}
	entry := placeProperty(s.ensureBlock(), name, s.script)
	if !sameProperty(kind, entry.String("value"), spelled) {
		entry.Set("value", spelled)
	}
	entry.Set("type", StoredName(kind))
	return nil
}

// Unset removes an override, and the blocks that it leaves empty.
func (s Site) Unset(name string) error {
	block := s.block()
	if !block.Find("properties", name).Exists() {
		if kind, _ := s.effective(name); kind != script.TypeUnknown {
			return nil
		}
		return s.errorf("no override of %q%s", name, diag.Suggest(name, block.Keys("properties")))
	}
	for entry := block.Find("properties", name); entry.Exists(); entry = block.Find("properties", name) {
		entry.Remove()
	}
	for ; block != s.anchor && !block.Has("properties"); block = block.Parent() {
		block.Remove()
	}
	return nil
}

func getProperty(t model.Thing, path field.Path) (value.Value, error) {
	site, err := siteOf(t)
	if err != nil {
		return value.Value{}, err
	}
	kind, spelled := site.effective(path[0].Name)
	if kind == script.TypeUnknown {
		return value.Value{}, site.unknown(path[0].Name)
	}
	if axes, ok := PropertyNumbers(kind, spelled); ok && kind == script.TypeQuat && len(path) > 1 && path[1].Name == "euler" {
		angles := geom.Quat(axes).Euler()
		return field.Descend(field.Vector(angles[:]...), path[1], path[2:])
	}
	return field.Descend(propertyValue(kind, spelled), path[0], path[1:])
}
