package field

import (
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/document"
)

// A light keeps its settings in a map of loosely typed values.

func lightShortcuts(table map[string][]Shortcut) {
	table["Light"] = []Shortcut{
		{Name: "color", Stored: "data", Example: "#ffd080", Help: "Red, green and blue, from 0 to 1.", get: lightColour, set: setLightColour},
		lightNumber("intensity", "1.5", "How bright the light is."),
		lightNumber("range", "200", "How far a point or spot light reaches.", "point_light", "spot_light"),
		lightNumber("inner_cone_angle", "20", "The angle in degrees within which a spot light has full strength.", "spot_light"),
		lightNumber("outer_cone_angle", "45", "The angle in degrees at which a spot light has faded out.", "spot_light"),
	}
}

func lightSetting(light document.Node, key string) document.Node {
	return light.Get("data").Get("struct").Find("fields", key).Get("value")
}

func ensureLightSetting(light document.Node, key string) document.Node {
	return light.Ensure("data").Ensure("struct").EnsureKeyed("fields", key).Ensure("value")
}

func lightNumber(name, example, help string, only ...string) Shortcut {
	return Shortcut{
		Name: name, Stored: "data", Example: example, Help: help,
		get: func(light document.Node) value.Value { return lightSetting(light, name).Get("number").Meaning() },
		set: func(_ Input, light document.Node, v value.Value) error {
			kind := light.Parent().EmbeddedType()
			if kind == nil {
				kind = light.Document().Type
			}
			if len(only) > 0 && !slices.Contains(only, kind.Extension) && !lightSetting(light, name).Exists() {
				return fmt.Errorf("%s does not apply to this kind of light, %s", name, kind.Extension)
			}
			number, err := Number(name, v, 64)
			if err == nil {
				ensureLightSetting(light, name).SetFloat("number", number)
			}
			return err
		},
	}
}

func lightChannels(light document.Node) []float64 {
	channels := []float64{1, 1, 1}
	for i, entry := range lightSetting(light, "color").Get("list").List("values") {
		if i < len(channels) {
			channels[i] = entry.Float("number")
		}
	}
	return channels
}

func lightColour(light document.Node) value.Value { return Vector(lightChannels(light)...) }

func setLightColour(_ Input, light document.Node, v value.Value) error {
	v, err := Colour("color", v)
	if err != nil {
		return err
	}
	channels, err := Patch("color", lightChannels(light), v, 64)
	if err != nil {
		return err
	}
	list := ensureLightSetting(light, "color").Ensure("list")
	entries := list.List("values")
	for i, channel := range channels {
		if i == len(entries) {
			entries = append(entries, list.Append("values"))
		}
		entries[i].SetFloat("number", channel)
	}
	return nil
}
