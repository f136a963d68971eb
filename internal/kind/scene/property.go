package scene

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/syntax/luascan"
)

// This file converts script property values, which a file stores as strings.

const storedPrefix = "PROPERTY_TYPE_"

// PropertyTypes lists the names that ParseType accepts.
func PropertyTypes() []string {
	var names []string
	for kind := luascan.Number; kind <= luascan.Text; kind++ {
		names = append(names, kind.String())
	}
	return names
}

// ParseType reads the name of a property type, short or as a file has it.
func ParseType(name string) (luascan.PropertyType, error) {
	if name == "bool" {
		return luascan.Boolean, nil
	}
	if kind := StoredType(strings.ToUpper(name)); kind != luascan.Unknown || name == "" {
		return kind, nil
	}
	return luascan.Unknown, diag.Usagef("no property type %q%s", name, diag.Suggest(name, PropertyTypes()))
}

// StoredType returns the type that an override's enum value stands for.
func StoredType(name string) luascan.PropertyType {
	return luascan.PropertyType(slices.Index(PropertyTypes(), strings.ToLower(strings.TrimPrefix(name, storedPrefix))) + 1)
}

// StoredName returns the enum value for a type. A resource is stored as the hash of its path.
func StoredName(kind luascan.PropertyType) string {
	if kind == luascan.Resource {
		kind = luascan.Hash
	}
	return storedPrefix + strings.ToUpper(kind.String())
}

// PropertyAxes returns how many numbers a type holds; 0 for those that hold text.
func PropertyAxes(kind luascan.PropertyType) int {
	switch kind {
	case luascan.Number:
		return 1
	case luascan.Vector3:
		return 3
	case luascan.Vector4, luascan.Quat:
		return 4
	}
	return 0
}

// PropertyNumbers reads a stored number or vector, and reports whether it suits the type.
func PropertyNumbers(kind luascan.PropertyType, stored string) ([]float64, bool) {
	numbers, err := field.Numbers("", value.Text(stored), 64)
	return numbers, err == nil && len(numbers) == PropertyAxes(kind) && !strings.Contains(stored, "[")
}

func sameProperty(kind luascan.PropertyType, a, b string) bool {
	first, ok := PropertyNumbers(kind, a)
	second, _ := PropertyNumbers(kind, b)
	return a == b || ok && len(first) > 0 && slices.Equal(first, second)
}

func spellProperty(in field.Input, kind luascan.PropertyType, present string, a field.Assignment) (string, error) {
	name, v := a.Path[0].Name, a.Value
	if a.Mode != field.Replace || a.Path[0].Pick != field.Whole || len(a.Path) > 1 && PropertyAxes(kind) < 3 {
		return "", fmt.Errorf("%s is %s property, set as %[1]s=VALUE", name, "a "+kind.String())
	}
	switch kind {
	case luascan.Number:
		number, err := field.Number(name, v, 64)
		return document.FormatDouble(number), err
	case luascan.Boolean:
		truth, err := field.Boolean(name, v)
		return strconv.FormatBool(truth), err
	case luascan.Vector3, luascan.Vector4, luascan.Quat:
		return spellVector(kind, present, a)
	}
	if !v.IsScalar() {
		return "", fmt.Errorf("%s takes text, not %s", name, v.Kind)
	}
	if kind == luascan.Resource {
		return in.Path(v.Text)
	}
	return v.Text, nil
}

func spellVector(kind luascan.PropertyType, present string, a field.Assignment) (string, error) {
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
	isEuler := kind == luascan.Quat && len(rest) == 0 && len(given) == 3
	if kind == luascan.Quat && len(rest) > 0 && rest[0].Name == "euler" {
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
	} else if kind == luascan.Quat && len(rest) == 0 && len(given) != 4 && v.Kind != value.Object {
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

func propertyValue(kind luascan.PropertyType, stored string) value.Value {
	switch numbers, ok := PropertyNumbers(kind, stored); {
	case ok && len(numbers) == 1:
		return value.Value{Kind: value.Number, Text: document.FormatDouble(numbers[0])}
	case ok && len(numbers) > 1:
		return field.Vector(numbers...)
	case kind == luascan.Boolean:
		return value.Boolean(stored == "true")
	}
	return value.Text(stored)
}
