package check_test

import (
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/testutil/calls"
	"github.com/refold/refold/internal/testutil/corpus"
)

func runCheck(b *testing.B, dir string, args ...value.Member) {
	op, _ := ops.Lookup("check")
	outcome, err := ops.Run(b.Context(), ops.Options{Dir: dir}, op, args)
	if err != nil {
		b.Fatal(err)
	} else if outcome.Failed() {
		b.Fatalf("%.2000s", outcome.Result.Text())
	}
}

func BenchmarkVerbOnCorpus(b *testing.B) {
	dir := corpus.Path(b, "corpus", "projects")
	for b.Loop() { // the corpus comes without its libraries
		runCheck(b, dir, value.Field("ignore", value.Strings([]string{"unfetched-library"})))
	}
}

// generateProject repeats the example game's ten files in folders, and ties them together with collections.
func generateProject(b *testing.B, files int) string {
	dir, example := b.TempDir(), b.TempDir()
	calls.Apply(b, ops.Options{Dir: example}, `{"op": "init example", "dir": "."}`)
	original := corpus.Snapshot(b, example)
	top := `name: "top"` + "\n"
	for i := range files / (len(original) - 1) {
		folder := fmt.Sprintf("/world%d/level%d", i/100, i)
		moved := strings.NewReplacer(`"/main/`, `"`+folder+"/main/", `"/images/`, `"`+folder+"/images/", `"/score#`, `"score#`)
		for name, content := range original {
			if name != "game.project" {
				corpus.Write(b, filepath.Join(dir, folder, name), []byte(moved.Replace(content)))
			}
		}
		top += fmt.Sprintf("collection_instances { id: \"l%d\" collection: \"%s/main/main.collection\" }\n", i, folder)
	}
	corpus.Write(b, filepath.Join(dir, "top.collection"), []byte(top))
	corpus.Write(b, filepath.Join(dir, "game.project"), []byte("[bootstrap]\nmain_collection = /top.collectionc\n"+
		"[input]\ngame_binding = /world0/level0/input/game.input_bindingc\n[collection]\nmax_instances = 1000000\n"+
		"[physics]\nmax_collision_object_count = 1000000\n"+roomFor("sprite", "label", "gui", "tilemap")))
	return dir
}

func roomFor(sections ...string) string {
	return "[" + strings.Join(sections, "]\nmax_count = 1000000\n[") + "]\nmax_count = 1000000\n"
}

func BenchmarkCheckGenerated(b *testing.B) {
	for _, files := range []int{5000, 50000} {
		b.Run(fmt.Sprint(files), func(b *testing.B) {
			dir := generateProject(b, files)
			for b.Loop() {
				runCheck(b, dir)
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(float64(memory.Sys)/1e6, "MB-from-the-system")
		})
	}
}
