package field

import (
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/document"
)

var axisNames = []string{"x", "y", "z", "w"}

// Numbers reads "1,2,3", a JSON list of numbers, or one number.
func Numbers(name string, v value.Value, bits int) ([]float64, error) {
	items, err := items(unwrap(v))
	if err != nil {
		return nil, err
	}
	numbers := make([]float64, len(items))
	for i, item := range items {
		if numbers[i], err = Number(name, item, bits); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

// items reads a JSON list, values with commas between them, or one value.
func items(v value.Value) ([]value.Value, error) {
	v, err := v.Structured()
	switch {
	case err != nil || v.Kind == value.List:
		return v.Items, err
	case v.Kind != value.String:
		return []value.Value{v}, nil
	case strings.TrimSpace(v.Text) == "":
		return nil, nil
	}
	var list []value.Value
	for part := range strings.SplitSeq(v.Text, ",") {
		list = append(list, value.Text(strings.TrimSpace(part)))
	}
	return list, nil
}

// Patch returns the present axes with those that v gives replaced: the first few of "1,2"
// or [1,2], or the named ones of {"y":2}.
func Patch(name string, present []float64, v value.Value, bits int) ([]float64, error) {
	v, err := v.Structured()
	if err != nil {
		return nil, err
	}
	axes := slices.Clone(present)
	if v.Kind == value.Object {
		for _, m := range v.Members {
			i := slices.Index(axisNames[:len(axes)], m.Name)
			if i < 0 {
				return nil, fmt.Errorf("%s has no field %q; the choices are %s", name, m.Name, diag.List(axisNames[:len(axes)]))
			}
			if axes[i], err = Number(name+"."+m.Name, m.Value, bits); err != nil {
				return nil, err
			}
		}
		return axes, nil
	}
	given, err := Numbers(name, v, bits)
	if err != nil {
		return nil, err
	}
	if len(given) == 0 || len(given) > len(axes) {
		hint := ""
		if len(given) > len(axes) && v.Kind == value.String {
			hint = "; a fraction takes a point, not a decimal comma"
		}
		return nil, fmt.Errorf("%s takes up to %d numbers (%s), not %d%s", name, len(axes), strings.Join(axisNames[:len(axes)], ","), len(given), hint)
	}
	copy(axes, given)
	return axes, nil
}

// Colour turns #rgb, #rrggbb or #rrggbbaa into a list of numbers from 0 to 1. It refuses a name such as red, and any other value passes through.
func Colour(name string, v value.Value) (value.Value, error) {
	digits, isHex := strings.CutPrefix(strings.TrimSpace(v.Text), "#")
	if isWord := v.Kind == value.String && digits != "" && strings.Trim(strings.ToLower(digits), "abcdefghijklmnopqrstuvwxyz") == ""; isWord && !isHex {
		return v, errNoColour(name, v)
	} else if !isHex {
		return v, nil
	}
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	channels, err := hex.DecodeString(digits)
	if err != nil || len(channels) != 3 && len(channels) != 4 {
		return v, errNoColour(name, v)
	}
	list := value.ListOf()
	for _, channel := range channels {
		list.Items = append(list.Items, document.FloatValue(float64(channel)/255))
	}
	return list, nil
}

func errNoColour(name string, v value.Value) error {
	return fmt.Errorf("%s takes a colour such as #ff8800, #ff880080 or 1,0.5,0, not %q", name, v.Text)
}

// Vector makes the value of a vector shortcut: every axis by name, and "1.0,2.0,3.0" for people.
func Vector(axes ...float64) value.Value {
	v := value.ObjectOf()
	for i, number := range axes {
		v.Members = append(v.Members, value.Field(axisNames[i], document.FloatValue(number)))
	}
	v.Text = Join(axes)
	return v
}

// Join spells numbers with commas between them, as they can be typed back.
func Join(numbers []float64) string {
	spelled := make([]string, len(numbers))
	for i, number := range numbers {
		spelled[i] = document.FormatFloat(number)
	}
	return strings.Join(spelled, ",")
}
