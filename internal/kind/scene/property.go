package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// This file converts script property values, which a file stores as strings.

const storedPrefix = "PROPERTY_TYPE_"

// PropertyTypes lists the names that ParseType accepts.
func PropertyTypes() []string {
	return []string{"number", "hash", "url", "vector3", "vector4", "quat", "boolean", "resource", "text"}
}

// ParseType reads the name of a property type, short or as a file has it.
func ParseType(name string) (script.PropertyType, error) {
	if name == "bool" {
		return script.TypeBoolean, nil
	}
	if kind := StoredType(strings.ToUpper(name)); kind != script.TypeUnknown || name == "" {
		return kind, nil
	}
	return script.TypeUnknown, diag.Usagef("no property type %q%s", name, diag.Suggest(name, PropertyTypes()))
}

// StoredType returns the type that an override's enum value stands for.
func StoredType(name string) script.PropertyType {
	if name = strings.ToLower(strings.TrimPrefix(name, storedPrefix)); slices.Contains(PropertyTypes(), name) {
		return script.PropertyType(name)
	}
	return script.TypeUnknown
}

// StoredName returns the enum value for a type. A resource is stored as the hash of its path.
func StoredName(kind script.PropertyType) string {
	if kind == script.TypeResource {
		kind = script.TypeHash
	}
	return storedPrefix + strings.ToUpper(string(kind))
}

// PropertyAxes returns how many numbers a type holds; 0 for those that hold text.
func PropertyAxes(kind script.PropertyType) int {
	switch kind {
	case script.TypeNumber:
		return 1
	case script.TypeVector3:
		return 3
	case script.TypeVector4, script.TypeQuat:
		return 4
	}
	return 0
}

// PropertyNumbers reads a stored number or vector, and reports whether it suits the type.
func PropertyNumbers(kind script.PropertyType, stored string) ([]float64, bool) {
	numbers, err := field.Numbers("", value.Text(stored), 64)
	return numbers, err == nil && len(numbers) == PropertyAxes(kind) && !strings.Contains(stored, "[")
}

func sameProperty(kind script.PropertyType, a, b string) bool {
	first, ok := PropertyNumbers(kind, a)
	second, _ := PropertyNumbers(kind, b)
	return a == b || ok && len(first) > 0 && slices.Equal(first, second)
}

func spellProperty(in field.Input, kind script.PropertyType, present string, a field.Assignment) (string, error) {
	name, v := a.Path[0].Name, a.Value
	if a.Mode != field.Replace || a.Path[0].Pick != field.Whole || len(a.Path) > 1 && PropertyAxes(kind) < 3 {
		return "", fmt.Errorf("%s is %s property, set as %[1]s=VALUE", name, "a "+string(kind))
	}
	switch kind {
	case script.TypeNumber:
		number, err := field.Number(name, v, 64)
		return document.FormatDouble(number), err
	case script.TypeBoolean:
		truth, err := field.Boolean(name, v)
		return strconv.FormatBool(truth), err
	case script.TypeVector3, script.TypeVector4, script.TypeQuat:
		return spellVector(kind, present, a)
	}
	if !v.IsScalar() {
		return "", fmt.Errorf("%s takes text, not %s", name, v.Kind)
	}
	if kind == script.TypeResource {
		return in.Path(v.Text)
	}
	return v.Text, nil
}

func spellVector(kind script.PropertyType, present string, a field.Assignment) (string, error) {
	name, rest := a.Path[0].Name, a.Path[1:]
	axes, ok := PropertyNumbers(kind, present)
	if !ok {
		axes = make([]float64, PropertyAxes(kind))
	}
	v, err := field.Colour(name, a.Value)
	if err != nil {
		return "", err
	}
	given, _ := field.Numbers(name, v, 64)
	if !ok && v.Kind != a.Value.Kind && len(axes) == 4 {
		axes[3] = 1 // a colour is opaque unless it says otherwise
	}
	// Three numbers for a rotation are degrees, as the editor shows it.
	isEuler := kind == script.TypeQuat && len(rest) == 0 && len(given) == 3
	if kind == script.TypeQuat && len(rest) > 0 && rest[0].Name == "euler" {
		isEuler, rest = true, rest[1:]
	}
	for _, step := range slices.Backward(rest) {
		v = value.ObjectOf(value.Field(step.Name, v))
	}
	if isEuler {
		angles := geom.Quat(axes).Euler()
		if axes, err = field.Patch(name, angles[:], v, 64); err != nil {
			return "", err
		}
		rotation := geom.FromEuler(geom.Vec3(axes))
		axes = rotation[:]
		for i, number := range axes {
			axes[i], _ = strconv.ParseFloat(document.FormatFloat(number+0), 64)
		}
	} else if kind == script.TypeQuat && len(rest) == 0 && len(given) != 4 && v.Kind != value.Object {
		return "", fmt.Errorf("%s takes three angles in degrees, or the four numbers of a quaternion", name)
	} else if axes, err = field.Patch(name, axes, v, 64); err != nil {
		return "", err
	}
	spelled := make([]string, len(axes))
	for i, number := range axes {
		spelled[i] = document.FormatDouble(number)
	}
	return strings.Join(spelled, ", "), nil
}

func propertyValue(kind script.PropertyType, stored string) value.Value {
	switch numbers, ok := PropertyNumbers(kind, stored); {
	case ok && len(numbers) == 1:
		return value.Value{Kind: value.Number, Text: document.FormatDouble(numbers[0])}
	case ok && len(numbers) > 1:
		return field.Vector(numbers...)
	case kind == script.TypeBoolean:
		return value.Boolean(stored == "true")
	}
	return value.Text(stored)
}
