package schema

import (
	"slices"
	"strings"
	"testing"
)

// field returns the field that "Message.name" names.
func field(t *testing.T, name string) *Field {
	t.Helper()
	message, short, _ := strings.Cut(name, ".")
	if m := MessageByName(message); m != nil && m.Field(short) != nil {
		return m.Field(short)
	}
	t.Fatalf("no field %s", name)
	return nil
}

func TestTablesAgreeWithEachOther(t *testing.T) {
	count := 0
	for i := range messages {
		m := &messages[i]
		if MessageByName(m.Name) != m {
			t.Errorf("%s is not found by its name", m.Name)
		}
		for j := range m.Fields {
			count++
			f := &m.Fields[j]
			if (*Catalog)(nil).FieldByID(f.ID) != f || m.Field(f.Name) != f || m.FieldByNumber(f.Number) != f {
				t.Errorf("%s.%s is not found by its ID, name and number", m.Name, f.Name)
			}
			if f.Owner() != m || int(f.Index) != j {
				t.Errorf("%s.%s claims place %d in %s", m.Name, f.Name, f.Index, f.Owner().Name)
			}
			if (m.Required>>j&1 == 1) != f.Is(Required) {
				t.Errorf("%s.%s disagrees with the mask of required fields", m.Name, f.Name)
			}
			if (f.Message() != nil) != (f.Kind == Block) || (f.Enum() != nil) != (f.Kind == Enum) {
				t.Errorf("%s.%s has a type that does not suit %s", m.Name, f.Name, f.Kind)
			}
		}
	}
	if count != len(fields)-1 {
		t.Errorf("messages hold %d fields of %d", count, len(fields)-1)
	}
}

func TestDefaultPathsAreAlwaysWritten(t *testing.T) {
	for i := range fields {
		f := &fields[i]
		if f.Is(Resource) && f.Default != "" && (!f.Is(AlwaysWritten) || !slices.Contains(f.Extensions, Extension(f.Default))) {
			t.Errorf("%s.%s must be always written, and allow its own default", f.Owner().Name, f.Name)
		}
	}
}

func TestUnknownNames(t *testing.T) {
	sprite, playback := MessageByName("Sprite"), field(t, "AtlasAnimation.playback").Enum()
	for what, found := range map[string]bool{
		"message":      MessageByName("sprite") != nil,
		"field":        sprite.Field("Material") != nil,
		"field number": sprite.FieldByNumber(99) != nil,
		"field ID":     (*Catalog)(nil).FieldByID(0) != nil,
		"value":        playback.ByName("playback_none") != nil,
		"value number": playback.ByNumber(99) != nil,
		"type":         TypeOf("main.script") != nil,
		"folder":       TypeOf("/a.sprite/readme") != nil,
	} {
		if found {
			t.Errorf("found a %s that does not exist", what)
		}
	}
}

func TestTypeOfIgnoresCase(t *testing.T) {
	if got := TypeOf("/main/Hero.v2.GO"); got == nil || got.Message().Name != "GameObject" {
		t.Errorf("got %+v, want the game object type", got)
	}
}

func TestDefaults(t *testing.T) {
	for _, tc := range []struct {
		field, text string
		number      float64
	}{
		{"Quat.w", "1.0", 1},
		{"AtlasImage.pivot_x", "0.5", 0.5},
		{"Gui.max_nodes", "512", 512},
		{"GuiNode.enabled", "true", 1},
		{"GuiNode.type", "TYPE_BOX", 0},
		{"Mesh.primitive_type", "PRIMITIVE_TRIANGLES", 4},
		{"Sound.group", "master", 0},
		{"Instance.position", "", 0},
	} {
		if f := field(t, tc.field); f.Default != tc.text || f.DefaultNumber != tc.number {
			t.Errorf("%s: got %q and %v, want %q and %v", tc.field, f.Default, f.DefaultNumber, tc.text, tc.number)
		}
	}
}

func TestNamesOfferOnlyWhatBelongsInAFile(t *testing.T) {
	if got := MessageByName("GameObject").FieldNames(); !slices.Equal(got, []string{"components", "embedded_components"}) {
		t.Errorf("fields of a game object: %v", got)
	}
	text := field(t, "TextTrigger.input").Enum()
	if got := text.Names(); !slices.Equal(got, []string{"TEXT", "MARKED_TEXT"}) {
		t.Errorf("text inputs: %v", got)
	}
	if text.ByName("MAX_TEXT_COUNT") == nil {
		t.Error("a sentinel must still be readable")
	}
	if got := field(t, "FormatChoice.format").Enum().ByNumber(12); got.Sentinel {
		t.Errorf("number 12 gives the alias %s", got.Name)
	}
}
