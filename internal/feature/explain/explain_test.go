package explain_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/feature/complete"
	"github.com/refold/refold/internal/feature/explain"
	"github.com/refold/refold/internal/schema"
)

func TestEachTopicIsFoundByItsName(t *testing.T) {
	manual := explain.ManualOf(ops.Table())
	for _, topic := range manual.All() {
		answer, err := manual.Find(topic.Name)
		if !slices.ContainsFunc(answer.Topics, func(found explain.Topic) bool { return found.Name == topic.Name && found.Kind == topic.Kind }) {
			t.Errorf("%s (%s) is not found: %v", topic.Name, topic.Kind, err)
		}
	}
}

// What add takes is what completion offers, since both ask the file's family.
func TestEachKindHasHelp(t *testing.T) {
	dir := t.TempDir()
	add, _ := ops.Lookup("add")
	kinds := 0
	for _, kind := range schema.Types() {
		op, args, _ := ops.Parse([]string{"new", "a." + kind.Extension})
		if _, err := ops.Run(t.Context(), ops.Options{Dir: dir}, op, args); err != nil {
			t.Fatal(err)
		}
		for _, choice := range complete.Word(t.Context(), dir, ops.Table(), add, complete.Typed{Words: []string{"a." + kind.Extension}}).Choices {
			if kinds++; choice.Help == "" {
				t.Errorf("source/types.txt lacks: kind %s %s", kind.Extension, choice.Word)
			}
		}
	}
	if kinds == 0 {
		t.Error("no kinds")
	}
}

func FuzzFind(f *testing.F) {
	for _, seed := range []string{"", "..", "[", "[]", "gui.nodes[", "game.project.", "add.", "*.go", "go.sprite.size.x.y"} {
		f.Add(seed)
	}
	manual := explain.ManualOf(ops.Table())
	f.Fuzz(func(t *testing.T, name string) {
		if answer, err := manual.Find(name); (err == nil) == (strings.TrimSpace(answer.Text()) == "") {
			t.Errorf("%q gives %v and %v", name, answer, err)
		}
		manual.Next(name)
	})
}
