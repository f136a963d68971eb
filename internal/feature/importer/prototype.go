package importer

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// This file makes instances of the user's game objects, and overrides of a source's properties.

// A receiver is a script of an instance, and the place for its overrides.
type receiver struct {
	scene.Site
	script *script.Parsed
}

func colourProperty(name string, ink color.NRGBA) property {
	return property{name: name, value: value.Text(fmt.Sprintf("#%02x%02x%02x%02x", ink.R, ink.G, ink.B, ink.A)), colour: &ink}
}

// fileProperty takes a file's absolute path, and how the source spells that.
func (j *job) fileProperty(name, path, spelled string) property {
	resource := j.project.Resource(path)
	return property{name: name, value: value.Text(cmp.Or(resource, spelled)), outside: resource == ""}
}

func (j *job) prototype(path string) (document.Node, error) {
	f, root, err := j.project.Load(path)
	if err == nil && !root.Is("GameObject") {
		err = f.Errorf("a prototype must be a game object")
	}
	return root, err
}

func (b *builder) omitProperties(o *object) {
	var names []string
	for _, p := range o.properties {
		names = append(names, p.name)
	}
	if len(names) > 0 && o.class == "" {
		b.omit(o.at, "custom properties are left out (%s); with a class and --prototype, they become overrides", diag.List(names))
	} else if len(names) > 0 {
		b.omit(o.at, "custom properties are left out (%s); with --prototype %s, they become overrides", diag.List(names), verb.ShellWord(o.class+"=/PATH.go"))
	}
}

func (b *builder) addInstance(f *floor, id string, o *object, z float64, path string) {
	root, err := b.prototype(path)
	if err != nil {
		b.fail(b.errorAt(o.at, "the prototype for the class %q cannot be used: %v; --prototype gives another", o.class, err))
		return
	}
	scale := unscaled()
	if s := o.sprite; s != nil {
		if own, _ := b.sizes(s); own.X > 0 {
			signed := b.scaleOf(s)
			scale = point{X: math.Abs(signed.X), Y: math.Abs(signed.Y)}
		}
		if s.pose != (pose{}) {
			b.omit(o.at, "an instance of a prototype is not flipped, as physics cannot mirror a body")
		}
	}
	if f.hidden || o.hidden {
		b.omit(o.at, "an instance of a prototype cannot start hidden, so this one shows")
	}
	b.addGameObject(f.id, id, o.at, fields{}.text("prototype", path).placed(b.local(f, o.position), z, o.rotation, scale))
	var sites []receiver
	for _, component := range scene.Components(root) {
		if scene.IsScript(component) && b.err == nil {
			found, err := scene.Sites(b.collection.Scope, id+"#"+component.Key())
			b.fail(err)
			for _, site := range found {
				sites = append(sites, receiver{site, scene.ScriptOf(b.project, component)})
			}
		}
	}
	var undeclared []string
	for _, p := range o.properties {
		if !b.override(sites, o, p) {
			undeclared = append(undeclared, p.name)
		}
	}
	if len(undeclared) > 0 {
		b.omit(o.at, "custom properties are left out (%s), as no script of %s declares them", diag.List(undeclared), path)
	}
	b.handOverShape(sites, o, path)
}

// handOverShape gives the size of an area to the scripts that ask for it. All else of a shape is the prototype's to have.
func (b *builder) handOverShape(sites []receiver, o *object, path string) {
	taken := false
	for i, name := range []string{"width", "height"} {
		side := [...]float64{o.size.X, o.size.Y}[i]
		if side > 0 && !slices.ContainsFunc(o.properties, func(p property) bool { return strings.EqualFold(p.name, name) }) {
			taken = b.override(sites, o, property{name: name, value: value.Float(side)}) || taken
		}
	}
	if (len(o.shapes) > 0 || o.label != nil) && !taken {
		b.omit(o.at, "the object's own shape or text is left out, as %s takes its place; script properties named width and height would get its size", path)
	}
}

// override sets a property in each script that declares it, in any letter case, and reports whether there is one.
func (b *builder) override(sites []receiver, o *object, p property) (declared bool) {
	if p.object != "" {
		p.value = value.Text(b.objectIDs[p.object])
	}
	for _, site := range sites {
		names := site.Declared()
		i := slices.Index(names, p.name)
		if i < 0 {
			i = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, safeName(p.name, "")) })
		}
		if i < 0 {
			continue
		}
		declaration, _ := site.script.Declaration(names[i])
		given := p.value
		if p.colour != nil && declaration.Type == script.TypeVector3 {
			ink := colourOf(*p.colour)
			if given = value.ListOf(value.Float(ink[0]), value.Float(ink[1]), value.Float(ink[2])); ink[3] < 1 {
				b.omit(o.at, "the alpha of the colour %q is left out, as the script declares a vector3", p.name)
			}
		}
		switch {
		case p.outside && declaration.ResourceKind != "":
			b.omit(o.at, "the property %q is left out, as its file %s is not in the project", p.name, p.value.Text)
		case p.object != "" && p.value.Text == "":
			b.omit(o.at, "the property %q is left out, as it names an object that is not in this level", p.name)
		case p.value.Kind != value.Null: // Without a value, the script's own holds.
			if err := site.Set(field.Assign(names[i], given), script.TypeUnknown); err != nil {
				b.omit(o.at, "the property %q is left out: %s", p.name, verb.FindingOf(err).Message)
			}
		}
		declared = true
	}
	return declared
}
