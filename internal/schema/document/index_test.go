package document_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/testutil/corpus"
)

// Blocks with many fields are indexed, and the index must follow every edit.
func TestLongListsFollowEdits(t *testing.T) {
	corpus.Check(t, func(t *rapid.T) {
		var src strings.Builder
		want := map[string][]string{}
		for i := range rapid.SampledFrom([]int{4, 60}).Draw(t, "entries") {
			list := rapid.SampledFrom([]string{"fonts", "layers", "layers"}).Draw(t, "list")
			want[list] = append(want[list], fmt.Sprint(i))
			fmt.Fprintf(&src, "%s {\n  name: \"%d\"\n}\n", list, i)
		}
		d := parse(t, "gui", src.String())
		for step := range rapid.IntRange(1, 12).Draw(t, "edits") {
			list := rapid.SampledFrom([]string{"fonts", "layers"}).Draw(t, "list")
			want[list] = editLongList(t, d.Root(), list, want[list], fmt.Sprint("new", step))
			if got := d.Root().Keys(list); !slices.Equal(got, want[list]) {
				t.Fatalf("%s are %q, want %q", list, got, want[list])
			}
		}
		again := parse(t, "gui", written(t, d)).Root()
		for list, names := range want {
			if got := again.Keys(list); !slices.Equal(got, names) {
				t.Fatalf("%s were written as %q, want %q", list, got, names)
			}
		}
	})
}

func editLongList(t *rapid.T, root document.Node, list string, names []string, fresh string) []string {
	edit := rapid.SampledFrom([]string{"append", "insert", "remove", "last", "before", "after"}).Draw(t, "edit")
	if edit == "append" || len(names) == 0 {
		root.Append(list).Set("name", fresh)
		return append(names, fresh)
	}
	pick := rapid.SampledFrom([]int{0, len(names) / 2, len(names) - 1})
	at, otherName := pick.Draw(t, "at"), names[pick.Draw(t, "other")]
	name, entry := names[at], root.Find(list, names[at])
	rest := slices.Delete(slices.Clone(names), at, at+1)
	switch edit {
	case "insert":
		entry.InsertBefore().Set("name", fresh)
		return slices.Insert(names, at, fresh)
	case "remove":
		entry.Remove()
		return rest
	case "last":
		entry.MoveBeside(document.Node{}, true)
		return append(rest, name)
	}
	if entry.MoveBeside(root.Find(list, otherName), edit == "after"); otherName == name {
		return names
	}
	if at = slices.Index(rest, otherName); edit == "after" {
		at++
	}
	return slices.Insert(rest, at, name)
}
