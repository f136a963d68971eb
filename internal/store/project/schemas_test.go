package project

import (
	"strings"
	"testing"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/snapshot"
)

func TestAProjectWithTypesOfItsOwn(t *testing.T) {
	var builtIn *schema.Catalog
	first, err := builtIn.Extend(schema.Additions{
		Enums: []schema.EnumType{{Name: "Fade", Proto: "x.Fade", Values: []schema.EnumValue{{Name: "NONE"}, {Name: "SLOW", Number: 1}}}},
		Messages: []schema.NewMessage{{Name: "Trail", Proto: "x.Trail", Fields: []schema.NewField{
			{Field: schema.Field{Number: 3, Name: "offset", Kind: schema.Block}, Of: schema.MessageByName("Vector3").Proto},
			{Field: schema.Field{Number: 2, Name: "fade", Kind: schema.Enum}, Of: "x.Fade"},
			{Field: schema.Field{Number: 1, Name: "width", Kind: schema.Float}},
		}}},
		Types: []schema.NewType{{Type: schema.Type{Extension: "trail", Role: schema.Embeddable}, Holds: "x.Trail"}},
	})
	must(t, err)
	catalog, err := first.Extend(schema.Additions{Types: []schema.NewType{{Type: schema.Type{Extension: "label"}, Holds: "x.Trail"}}})
	must(t, err)

	const embedded = "embedded_components {\n  id: \"t\"\n  type: \"trail\"\n  data: \"width: 2.0\\n\"\n  \"\"\n}\n"
	root := build(t, map[string]string{"a.trail": "fade:SLOW width:2", "b.label": "width: 2.0\n", "c.go": embedded})
	w := Begin(snapshot.New().WithSchemas(root, catalog), root)
	if w.ProjectAt(root).Schemas() != catalog || NewWorkspace(root).At(w.Abs("a.trail")).Type != nil || first.TypeOf("b.label").Message().Name != "Label" {
		t.Fatal("a catalog is in the wrong place")
	}
	if printed, err := rootOf(t, w, "a.trail").Document().Format(); err != nil || string(printed) != "width: 2.0\nfade: SLOW\n" {
		t.Errorf("printed %q, %v", printed, err)
	}
	rootOf(t, w, "b.label").SetVector("offset", 0, 1, 0)
	rootOf(t, w, "c.go").First("embedded_components").Data().Set("fade", "SLOW")
	for name, want := range map[string]string{
		"b.label": "width: 2.0\noffset {\n  y: 1.0\n}\n",
		"c.go":    strings.Replace(embedded, `  ""`, "  \"fade: SLOW\\n\"\n  \"\"", 1),
	} {
		if got, err := w.At(w.Abs(name)).Bytes(); err != nil || string(got) != want {
			t.Errorf("%s is %q, %v", name, got, err)
		}
	}
}

func TestFaultyAdditionsAreRefused(t *testing.T) {
	for want, fields := range map[string][]schema.NewField{
		`no message "x.None"`: {{Field: schema.Field{Name: "a", Kind: schema.Block}, Of: "x.None"}},
		`no enum "x.None"`:    {{Field: schema.Field{Name: "a", Kind: schema.Enum}, Of: "x.None"}},
		"a number of its own": {{Field: schema.Field{Name: "a", Kind: schema.Bool}}, {Field: schema.Field{Name: "b", Kind: schema.Bool}}},
		"more than 64 fields": make([]schema.NewField, 65),
	} {
		var builtIn *schema.Catalog
		if _, err := builtIn.Extend(schema.Additions{Messages: []schema.NewMessage{{Proto: "x.A", Fields: fields}}}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
