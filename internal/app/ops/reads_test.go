package ops

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

func TestAnEditReadsOnlyWhatItNeeds(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"game.project":     "",
		"main.collection":  `name: "main" instances { id: "p" prototype: "/p.go" } collection_instances { id: "level" collection: "/level.collection" } embedded_instances { id: "go" data: "" }`,
		"level.collection": `name: "level" instances { id: "e" prototype: "/e.go" }`,
		"p.go":             `components { id: "script" component: "/p.script" }`,
		"e.go":             `components { id: "script" component: "/e.script" }`,
		"p.script":         `go.property("speed", 1)`,
		"e.script":         `go.property("speed", 2)`,
		"other.collection": `name: "other"`,
		"a.atlas":          `extrude_borders: 2`,
		"a.tilemap":        `tile_set: "/a.tilesource"`,
	} {
		corpus.Write(t, filepath.Join(dir, name), []byte(content))
	}
	// A new or missing thing can matter wherever the collection is placed, and only collections and game objects can say where that is.
	// Any script may have its address.
	const scenes = "e.go e.script level.collection other.collection p.go p.script"
	for command, needed := range map[string]string{
		"set main.collection p position.x=1":              "",
		"unset main.collection level position":            "",
		"parent main.collection p go":                     "",
		"set game.project display.width=5":                "",
		"override main.collection p speed=3":              "p.go p.script",
		"override main.collection level/e#script speed=3": "e.go e.script level.collection",
		"add main.collection camera go#camera":            scenes,
		"add main.collection object q prototype=/e.go":    scenes,
		"copy main.collection p q":                        scenes,
	} {
		session := NewSession(t.Context(), Options{Dir: dir, DryRun: true})
		staged := session.transaction.call
		op, args, err := Parse(strings.Fields(command))
		if err == nil {
			_, err = staged.Do(op, args)
		}
		if err == nil {
			_, err = session.Finish()
		}
		if err != nil {
			t.Fatalf("%s: %v", command, err)
		}
		read := slices.DeleteFunc(staged.FilesRead(), func(name string) bool { return name == "main.collection" || name == "game.project" })
		if slices.Sort(read); strings.Join(read, " ") != needed {
			t.Errorf("%s also read %q, want %q", command, read, needed)
		}
	}
}
