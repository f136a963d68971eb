package project

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/snapshot"
)

const (
	trailProto  = "package x; enum Fade { NONE = 0; SLOW = 1; } message Trail { optional float width = 1; optional Fade fade = 2; }"
	trailPlugin = `(register-ddf-resource-type workspace :ext "trail" :ddf-type (load-class! "x.Ddf$Trail") :tags #{:component})`
	withTrail   = "embedded_components {\n  id: \"t\"\n  type: \"trail\"\n  data: \"width: 2.0\\n\"\n  \"\"\n}\n"
)

func TestExtensionsAreReadOnlyWhenNeeded(t *testing.T) {
	plain := strings.Replace(withTrail, "trail", "camera", 1)
	root := build(t, map[string]string{"ext/a.proto": trailProto, "ext/a.clj": trailPlugin, "plain.go": plain, "trail.go": withTrail})
	w := NewWorkspace(root)
	w.At(w.Abs("a.png"))
	if rootOf(t, w, "plain.go"); w.ProjectAt(root).extensions.own != nil {
		t.Error("extensions were looked for")
	}
	rootOf(t, w, "trail.go").First("embedded_components").Data().Set("fade", "SLOW")
	want := strings.Replace(withTrail, `  ""`, "  \"fade: SLOW\\n\"\n  \"\"", 1)
	if got, err := w.At(w.Abs("trail.go")).Bytes(); err != nil || string(got) != want {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestViewsShareADocumentUntilItsExtensionChanges(t *testing.T) {
	root := build(t, map[string]string{"ext/a.proto": trailProto, "ext/a.clj": trailPlugin, "trail.go": withTrail})
	base := snapshot.New()
	first := rootOf(t, View(base, root), "trail.go")
	if first != rootOf(t, View(base, root), "trail.go") || first.First("embedded_components").Data().Message() == nil {
		t.Error("two views do not share a document with the extension's type")
	}
	changed := base.WithText(filepath.Join(root, "ext", "a.proto"), []byte(strings.Replace(trailProto, "fade = 2", "ending = 2", 1)))
	if rootOf(t, View(changed, root), "trail.go").First("embedded_components").Data().Message().Field("ending") == nil {
		t.Error("a view has the older message")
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
