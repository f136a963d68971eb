package document_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/testutil/corpus"
)

func format(t testing.TB, f corpus.File, src []byte) []byte {
	out, err := document.Reprint(f.Path, f.Type, src, (*document.Document).Format)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestCorpusInEditorFormIsUnchanged(t *testing.T) {
	listed := map[string]bool{}
	for line := range strings.Lines(string(corpus.Read(t, corpus.Path(t, "corpus", "editor-form.txt")))) {
		listed[strings.TrimSpace(line)] = true
	}
	for _, f := range corpus.Files(t, corpus.Path(t, "corpus", "projects")) {
		if listed[f.Relative] && !bytes.Equal(format(t, f, f.Source), f.Source) {
			t.Errorf("%s changed", f.Relative)
		}
		delete(listed, f.Relative)
	}
	if len(listed) > 0 {
		t.Errorf("not tried: %v", listed)
	}
}

func TestCorpusKeepsItsMeaning(t *testing.T) {
	files, folder := corpus.Files(t, corpus.Path(t, "corpus", "projects")), t.TempDir()
	var formatted []string
	for _, f := range files {
		once := format(t, f, f.Source)
		if !bytes.Equal(format(t, f, once), once) {
			t.Errorf("%s: a second run changed it", f.Relative)
		}
		formatted = append(formatted, filepath.Join(folder, f.Relative))
		corpus.Write(t, filepath.Join(folder, f.Relative), once)
	}
	before, after := corpus.Oracle(t, "meaning", corpus.Paths(files)), corpus.Oracle(t, "meaning", formatted)
	for i, f := range files {
		if !bytes.Equal(before[i].Meaning, after[i].Meaning) {
			t.Errorf("%s: formatting changed the meaning", f.Relative)
		}
		if ours := document.Parse(f.Path, f.Type, f.Source).Root().Meaning().AppendJSON(nil); !sameJSON(t, ours, before[i].Meaning) {
			t.Errorf("%s: we read\n%s\nthe oracle reads\n%s", f.Relative, ours, before[i].Meaning)
		}
	}
}

// sameJSON compares numbers as float32, since the oracle's JDK may print a digit more.
func sameJSON(t *testing.T, a, b []byte) bool {
	tokens := func(src []byte) (all []json.Token) {
		for decoder := json.NewDecoder(bytes.NewReader(src)); decoder.InputOffset() < int64(len(src)); {
			token, err := decoder.Token()
			if err != nil {
				t.Fatal(err)
			}
			if number, ok := token.(float64); ok {
				token = float32(number)
			}
			all = append(all, token)
		}
		return all
	}
	return reflect.DeepEqual(tokens(a), tokens(b))
}

func BenchmarkFormatCorpus(b *testing.B) {
	files, size := corpus.Files(b, corpus.Path(b, "corpus", "projects")), 0
	for _, f := range files {
		size += len(f.Source)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for _, f := range files {
			format(b, f, f.Source)
		}
	}
}
