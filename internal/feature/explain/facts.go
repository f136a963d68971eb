package explain

import (
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
)

// FieldFacts describes a field as a file spells it, without the shortcuts that the verbs take.
func FieldFacts(f *schema.Field) Facts {
	facts := Facts{Type: typeName(f), Required: f.Is(schema.Required | schema.Mandatory)}
	if f.Kind == schema.Enum {
		facts.Type = "enum " + f.Enum().Name
	}
	if !f.Is(schema.Required | schema.Repeated | schema.Presence) {
		facts.Default = f.Default
	}
	if f.Is(schema.Deprecated) {
		facts.Remark = "deprecated"
	}
	return facts.during(f.Lifetime)
}

// SettingFacts describes a key of game.project as the file spells it.
func SettingFacts(k settings.Key) Facts {
	facts := settingFacts(k)
	facts.Default = k.Default
	return facts
}
