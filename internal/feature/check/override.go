package check

import (
	"strings"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/refs"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/syntax/luascan"
)

var (
	overrideTarget = doubt("override-target", "An override names an object or component that is not there.",
		"It was removed or renamed in its own file, so the value has no effect. refold rename follows ids into overrides; unset the entry if it is no longer wanted.")
	overrideValue = blocking("override-value", "An override's value does not parse as its type.",
		`A number is "1.5", a vector "1.0, 2.0, 3.0" and a boolean "true" or "false". refold override writes these.`)
	overrideUndeclared = doubt("override-undeclared", "An override names a property that the script does not declare.",
		"It has no effect, and the editor drops it on its next save. refold keeps it until you unset it.")
	overrideType = doubt("override-type", "An override has another type than the script declares.",
		"The script's go.property changed after the value was set. Override it again to get the right type.")
	overrideDropped = doubt("override-dropped", "An embedded object has component_properties.",
		"The editor drops them on its next save. refold override puts the values inside the object's data, where they last.")
)

func (p *pass) instanceOverrides(instance document.Node) {
	if instance.Is("EmbeddedInstance") {
		for block := range instance.Each("component_properties") {
			p.report(overrideDropped, block, "the editor drops component_properties of an embedded object; they belong in its data")
		}
		return
	}
	for block := range instance.Each("component_properties") {
		p.componentOverrides(block, scene.Body(p.project, instance))
	}
	for entry := range instance.Each("instance_properties") {
		way, in, complete := scene.Trace(p.project, scene.Body(p.project, instance), entry.Key())
		switch {
		case !entry.Has("id"):
		case complete && scene.IsObject(way[len(way)-1]):
			for block := range entry.Each("properties") {
				p.componentOverrides(block, scene.Body(p.project, way[len(way)-1]))
			}
		case in.Exists():
			hint := p.hint(func() string {
				return diag.DidYouMean(diag.Nearest(document.Stem(entry.Key()), keys(scene.Instances(in))))
			})
			p.report(overrideTarget, at(entry, "id"), "%s has no object %q%s", instance.String("collection"), entry.Key(), hint)
		}
	}
}

func keys(entries []document.Node) []string {
	ids := make([]string, len(entries))
	for i, entry := range entries {
		ids[i] = entry.Key()
	}
	return ids
}

func (p *pass) componentOverrides(block, object document.Node) {
	if !object.Is("GameObject") || !block.Has("id") {
		return
	}
	if component := scene.Component(object, block.Key()); component.Exists() {
		p.properties(block, component)
		return
	}
	hint := p.hint(func() string { return diag.DidYouMean(diag.Nearest(block.Key(), keys(scene.Components(object)))) })
	p.report(overrideTarget, at(block, "id"), "the object has no component %q%s", block.Key(), hint).
		Related = related(object, "the object is defined here")
}

// properties compares a block of values with what the component's script declares.
func (p *pass) properties(block, component document.Node) {
	if !block.Has("properties") {
		return
	}
	script := scene.ScriptOf(p.project, component)
	if script == nil {
		return
	}
	for property := range block.Each("properties") {
		declared, _ := scene.Declaration(script, property.Key())
		switch stored := property.Get("type"); {
		case !property.Has("id") || !stored.Exists() || stored.UnknownEnum() || stored.Problem() != "":
		case declared == nil:
			p.report(overrideUndeclared, at(property, "id"), "%s declares no property %q%s", component.String("component"), property.Key(),
				diag.DidYouMean(diag.Nearest(property.Key(), scene.DeclaredNames(script))))
		case declared.Type != luascan.Unknown && scene.StoredName(declared.Type) != stored.Text():
			source, _ := p.project.Open(component.String("component"))
			p.report(overrideType, stored, "%q is %s here, but the script declares a %s", property.Key(), stored.Text(), declared.Type).
				Related = &diag.Related{Place: source.FindingAt(declared.Offset).Place, Message: "declared here"}
		case declared.Type == luascan.Resource && property.String("value") != "":
			p.reference(refs.Reference{From: p.file, Resource: property.String("value"), Role: property.Key(), Node: property.Get("value"),
				Extensions: refs.ResourceExtensions(declared.ResourceKind)})
		}
	}
}

func (p *pass) propertyValue(property document.Node) {
	kind, stored := scene.StoredType(property.String("type")), property.String("value")
	_, numeric := scene.PropertyNumbers(kind, stored)
	switch axes := scene.PropertyAxes(kind); {
	case axes == 1 && !numeric:
		p.report(overrideValue, at(property, "value"), `%q is not a number, such as "1.5"`, stored)
	case axes > 1 && !numeric:
		p.report(overrideValue, at(property, "value"), "%q is not a %s: that takes %s with commas between them", stored, kind, diag.Count(axes, "number"))
	case kind == luascan.Text && (strings.ContainsRune(stored, 0) || !utf8.ValidString(stored)):
		p.report(overrideValue, at(property, "value"), "%q is not a text: that takes UTF-8 without NUL", stored)
	case kind == luascan.Boolean && stored != "true" && stored != "false":
		p.report(overrideValue, at(property, "value"), `%q is not a boolean: that takes "true" or "false"`, stored)
	}
}
