package diff

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/refold/refold/internal/feature/diff/tree"
)

func object(id string, fields ...string) string {
	return fmt.Sprintf(`instances { id: %q prototype: "/a.go" %s } `, id, strings.Join(fields, " "))
}

func embedded(id, data string) string {
	return fmt.Sprintf(`embedded_instances { id: %q data: %s } `, id, strconv.Quote(data))
}

func component(id, kind, data string) string {
	return fmt.Sprintf(`embedded_components { id: %q type: %q data: %s } `, id, kind, strconv.Quote(data))
}

func scene(things ...string) string { return `name: "a" ` + strings.Join(things, "") }

func children(ids ...string) string { return `children: "` + strings.Join(ids, `" children: "`) + `"` }

func at(x int) string { return fmt.Sprintf("position { x: %d }", x) }

func overrides(pairs ...string) string {
	text := `component_properties { id: "script" `
	for _, pair := range pairs {
		name, number, _ := strings.Cut(pair, "=")
		text += fmt.Sprintf(`properties { id: %q value: "%s.0" type: PROPERTY_TYPE_NUMBER } `, name, number)
	}
	return text + "}"
}

func node(id string, fields ...string) string {
	text := strings.Join(fields, " ")
	if !strings.Contains(text, "type:") {
		text += " type: TYPE_BOX"
	}
	return fmt.Sprintf(`nodes { id: %q %s } `, id, text)
}

func under(parent string) string { return fmt.Sprintf("parent: %q", parent) }

func dependencies(paths ...string) string {
	text := "[project]\n"
	for i, path := range paths {
		text += fmt.Sprintf("dependencies#%d = https://example.com/%s\n", i, path)
	}
	return text
}

func changesOf(t *testing.T, name string, before, after []byte) []Change {
	changes, err := Between(tree.File{Name: name, Content: before}, tree.File{Name: name, Content: after}, name)
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

func listingOf(t *testing.T, name string, content []byte) string {
	listing, err := listBothSides(tree.File{Content: content}, name)
	if err != nil {
		t.Fatal(err)
	}
	return listing
}
