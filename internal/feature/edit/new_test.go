package edit_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/testutil/calls"
	"github.com/refold/refold/internal/testutil/corpus"
)

func createEveryType(t *testing.T) (paths []string) {
	dir := t.TempDir()
	for _, kind := range schema.Types() {
		calls.Apply(t, ops.Options{Dir: dir}, fmt.Sprintf(`{"op": "new", "file": "a.%s"}`, kind.Extension))
		paths = append(paths, filepath.Join(dir, "a."+kind.Extension))
	}
	return paths
}

func TestNewFilesAreInEditorForm(t *testing.T) {
	for _, path := range createEveryType(t) {
		written := corpus.Read(t, path)
		if formatted, err := document.Parse(path, schema.TypeOf(path), written).Format(); err != nil || !bytes.Equal(formatted, written) {
			t.Errorf("%s is not in editor form (%v):\n%s", path, err, written)
		}
	}
}

func TestTheOraclePrintsNewFilesAsTheyAre(t *testing.T) {
	paths := createEveryType(t)
	for i, verdict := range corpus.Oracle(t, "print", paths) {
		if written := string(corpus.Read(t, paths[i])); verdict.Text != written {
			t.Errorf("%s:\n%s\nthe oracle prints:\n%s", paths[i], written, verdict.Text)
		}
	}
}

func TestCorpusSurvivesJSON(t *testing.T) {
	files, dir := corpus.Files(t, corpus.Path(t, "corpus", "projects")), t.TempDir()
	get, _ := ops.Lookup("get")
	var batch strings.Builder
	var copies []string
	for i, f := range files {
		outcome, err := ops.Run(t.Context(), ops.Options{Dir: dir}, get, []value.Member{value.Field("file", value.Text(f.Path))})
		if err != nil {
			t.Fatal(err)
		}
		tree, _ := json.Marshal(outcome.JSON(get))
		name := fmt.Sprintf("%d.%s", i, f.Type.Extension)
		fmt.Fprintf(&batch, `{"op": "new", "file": %q, "from_json": %s}`+"\n", name, tree)
		copies = append(copies, filepath.Join(dir, name))
	}
	calls.Apply(t, ops.Options{Dir: dir}, batch.String())
	before, after := corpus.Oracle(t, "meaning", corpus.Paths(files)), corpus.Oracle(t, "meaning", copies)
	for i, f := range files {
		if !bytes.Equal(before[i].Meaning, after[i].Meaning) {
			t.Errorf("%s changed its meaning", f.Relative)
		}
		written := corpus.Read(t, copies[i])
		if formatted, _ := document.Parse("", f.Type, written).Format(); !bytes.Equal(formatted, written) {
			t.Errorf("%s did not come out in editor form", f.Relative)
		}
	}
}
