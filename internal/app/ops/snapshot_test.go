package ops

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/store/snapshot"
)

func TestACallOnASnapshotEditsUnsavedTextAndWritesNothing(t *testing.T) {
	const typed = "name: \"main\"\nembedded_instances {\n  id: \"hero\"\n  data: \"\"\n}\n"
	dir := t.TempDir()
	base := snapshot.New().WithText(filepath.Join(dir, "game.project"), nil).WithText(filepath.Join(dir, "a.collection"), []byte(typed))
	args := []value.Member{value.Field("file", value.Text("a.collection")), value.Field("target", value.Text("hero")), value.Field("id", value.Text("player"))}
	rename, _ := Lookup("rename")
	for range 2 { // the first call must leave the snapshot as it was
		outcome, err := Run(t.Context(), Options{Dir: dir, Snapshot: base}, rename, args)
		if err != nil {
			t.Fatal(err)
		}
		const want = "name: \"main\"\nembedded_instances {\n  id: \"player\"\n  data: \"\"\n}\n"
		if staged := outcome.Staged; len(staged) != 1 || string(staged[0].Old) != typed || string(staged[0].New) != want {
			t.Fatalf("staged %v", staged)
		}
	}
	if written, err := os.ReadDir(dir); err != nil || len(written) > 0 {
		t.Errorf("the folder holds %v, %v", written, err)
	}
}
