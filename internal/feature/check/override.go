package check

import (
	"strings"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

var (
	overrideTarget = doubt("override-target", "An override names an object or component that is not there.",
		"It was removed or renamed in its own file, so the value has no effect. refold rename follows ids into overrides; unset the entry if it is no longer wanted.")
	overrideAddress = doubt("override-address", "A URL in an override points at an object or component that is not there.",
		"Messages to it go nowhere, and other calls fail. An absolute path starts at the collection that game.project or a proxy loads.")
	overrideValue = blocking("override-value", "An override's value does not parse as its type.",
		`A number is "1.5", a vector "1.0, 2.0, 3.0" and a boolean "true" or "false". refold override writes these.`)
	overrideUndeclared = doubt("override-undeclared", "An override names a property that the script does not declare.",
		"It has no effect, and the editor drops it on its next save. refold keeps it until you unset it.")
	overrideType = doubt("override-type", "An override has another type than the script declares.",
		"The script's go.property changed after the value was set. Override it again to get the right type.")
	overrideDropped = doubt("override-dropped", "An embedded object has component_properties.",
		"The editor drops them on its next save. refold override puts the values inside the object's data, where they last.")
)

func (p *pass) embeddedOverrides(instance document.Node) {
	if instance.Is("EmbeddedInstance") {
		for block := range instance.Each("component_properties") {
			p.report(overrideDropped, block, "the editor drops component_properties of an embedded object; they belong in its data")
		}
	}
}

// declaredProperty compares an override with what its script declares.
func (p *pass) declaredProperty(property document.Node, source *project.File) {
	declared, _ := script.Of(source).Declaration(property.Key())
	switch stored := property.Get("type"); {
	case !stored.Exists() || stored.UnknownEnum() || stored.Problem() != "":
	case declared.Type != script.TypeUnknown && scene.StoredName(declared.Type) != stored.Text():
		p.report(overrideType, stored, "%q is %s here, but the script declares a %s", property.Key(), stored.Text(), declared.Type).
			Related = source.FindingAt(declared.At.Start).AsRelated("declared here")
	case declared.Type == script.TypeResource && property.String("value") != "":
		u := index.Whole(index.Site{File: p.file, Node: property.Get("value")}, index.File, index.Scope{})
		u.Role, u.Extensions = property.Key(), paths.ResourceExtensions(declared.ResourceKind)
		p.reference(u)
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
	case kind == script.TypeText && (strings.ContainsRune(stored, 0) || !utf8.ValidString(stored)):
		p.report(overrideValue, at(property, "value"), "%q is not a text: that takes UTF-8 without NUL", stored)
	case kind == script.TypeBoolean && stored != "true" && stored != "false":
		p.report(overrideValue, at(property, "value"), `%q is not a boolean: that takes "true" or "false"`, stored)
	}
}
