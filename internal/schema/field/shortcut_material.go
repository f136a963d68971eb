package field

import (
	"fmt"
	"math"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/document"
)

// ModelMaterial is the built-in material for a model that has none yet.
const ModelMaterial = "/builtins/materials/model.material"

func materialShortcuts(table map[string][]Shortcut) {
	table["Model"] = []Shortcut{
		{
			Name: "material", Stored: "materials", Takes: "ModelMaterial.material", Example: ModelMaterial, Help: "The material of the model's first slot.",
			get: func(model document.Node) value.Value {
				return value.Text(model.First("materials").Or(model).String("material"))
			},
			set: func(in Input, model document.Node, v value.Value) error {
				if hasOneMaterial(model) {
					return in.setField(model, Assign("material", v))
				}
				return in.Set(model, Assignment{Path: Path{{Name: "materials", Pick: ByPosition}, {Name: "material"}}, Value: v})
			},
			unset: func(model document.Node) {
				model.Unset("material")
				model.Unset("materials")
			},
		},
		{
			Name: "texture", Stored: "materials", Takes: "ModelTexture.texture", Example: "/images/ground.png", Help: "The first texture of the model's first material.",
			get: func(model document.Node) value.Value {
				return value.Text(model.First("materials").First("textures").Get("texture").Or(model.First("textures")).Text())
			},
			set: setModelTexture,
		},
	}
	table["ModelMaterial"] = []Shortcut{{
		Name: "texture", Stored: "textures", Takes: "ModelTexture.texture", Example: "/images/ground.png", Help: "The texture of the first sampler.",
		get: func(material document.Node) value.Value {
			return value.Text(material.First("textures").String("texture"))
		},
		set: func(in Input, material document.Node, v value.Value) error { return in.Set(material, firstTexture(v)) },
	}}
	table["Sampler"] = []Shortcut{
		both("wrap", "repeat", "wrap_u", "wrap_v"),
		both("filter", "nearest", "filter_min", "filter_mag"),
	}
	table["VertexAttribute"] = []Shortcut{{
		Name: "value", Example: "1,0.5,0,1", Help: "The attribute's numbers, stored as its data_type asks.",
		get: attributeValue, set: setAttributeValue,
		unset: func(attribute document.Node) {
			attribute.Unset("long_values")
			attribute.Unset("double_values")
		},
	}}
}

// hasOneMaterial reports whether a model is in the older form, with no list of materials.
func hasOneMaterial(model document.Node) bool {
	return !model.Has("materials") && model.String("material") != ""
}

func setModelTexture(in Input, model document.Node, v value.Value) error {
	switch {
	case hasOneMaterial(model) && model.Has("textures"):
		return in.Set(model, Assignment{Path: Path{{Name: "textures", Pick: ByPosition}}, Value: v})
	case hasOneMaterial(model):
		return in.Set(model, Assign("textures", value.ListOf(v)))
	case !model.Has("materials"):
		model.AppendKeyed("materials", firstSlot["ModelMaterial"]).Set("material", ModelMaterial)
	}
	return in.Set(model.First("materials"), firstTexture(v))
}

func both(name, example, first, second string) Shortcut {
	return Shortcut{
		Name: name, Example: example, Takes: "Sampler." + second, Help: fmt.Sprintf("%s and %s together.", first, second),
		get: func(block document.Node) value.Value { return block.MeaningOf(first) },
		set: func(in Input, block document.Node, v value.Value) error {
			return in.SetAll(block, []Assignment{Assign(first, v), Assign(second, v)})
		},
	}
}

func attributeValue(attribute document.Node) value.Value {
	values := attribute.Get("double_values").Or(attribute.Get("long_values"))
	if !values.Exists() {
		return value.ListOf()
	}
	v := values.MeaningOf("v")
	v.Text = Join(values.Floats("v"))
	return v
}

func setAttributeValue(_ Input, attribute document.Node, v value.Value) error {
	v, err := Colour("value", v)
	if err != nil {
		return err
	}
	numbers, err := Numbers("value", v, 64)
	if err != nil {
		return err
	}
	list := "double_values"
	if attribute.String("data_type") != "TYPE_FLOAT" && !attribute.Bool("normalize") {
		list = "long_values"
		for _, number := range numbers {
			if number != math.Trunc(number) {
				return fmt.Errorf("the attribute's data_type takes whole numbers, not %v", number)
			}
		}
	}
	attribute.Ensure(list).SetFloats("v", numbers)
	vectorTypes := map[int]string{1: "SCALAR", 2: "VEC2", 3: "VEC3", 9: "MAT3", 16: "MAT4"}
	if kind := vectorTypes[len(numbers)]; kind != "" && !attribute.Has("vector_type") && !attribute.Has("element_count") {
		attribute.Set("vector_type", "VECTOR_TYPE_"+kind)
	}
	return nil
}
