package settings

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/syntax/ini"
	"github.com/refold/refold/internal/testutil/corpus"
)

func TestEveryDefaultFitsItsKey(t *testing.T) {
	for i, k := range Keys() {
		if k.Help == "" || slices.IndexFunc(Keys(), func(other Key) bool { return other.Field() == k.Field() }) != i {
			t.Errorf("%s has no help, or is listed twice", k.Field())
		}
		if spelled, err := (Editor{}).spell(k, value.Text(k.Default)); err != nil || !k.same(spelled, k.Default) {
			t.Errorf("%s: the default %q reads as %q, %v", k.Field(), k.Default, spelled, err)
		}
	}
}

func TestTextThatIsNotUTF8IsRefused(t *testing.T) {
	for _, name := range []string{"project.title", "project.dependencies+", "mine.key"} {
		file := ini.Parse(nil)
		err := Editor{File: file}.Set(value.Field(name, value.Text("https://example.com/caf\xe9")))
		if err == nil || !strings.Contains(err.Error(), "not UTF-8") || len(file.Bytes()) > 0 {
			t.Errorf("%s: wrote %q, %v", name, file.Bytes(), err)
		}
	}
}

func TestPaths(t *testing.T) {
	const source = "[project]\ncustom_resources = aa, a/ ,/b c\n[bootstrap]\nrender = /x.renderc\n[input]\ngame_binding =\n[windows]\napp_icon = /i.ico\n"
	var got []string
	for _, p := range Paths(ini.Parse([]byte(source))) {
		if !p.Implied || p.Key.Name == "main_collection" || p.Key.Name == "game_binding" {
			got = append(got, source[p.Span.Start:p.Span.End]+">"+p.Resource)
		}
	}
	if want := []string{"aa>/aa", "a/>/a", "/b c>/b c", ">/logic/main.collection", "/x.renderc>/x.render", "/i.ico>/i.ico"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCorpusSurvivesJSON(t *testing.T) {
	for _, folder := range corpus.Projects(t, corpus.Path(t, "corpus", "projects")) {
		original, made := ini.Parse(corpus.Read(t, filepath.Join(folder, "game.project"))), ini.Parse(nil)
		want := (Table{}).All(original).AppendJSON(nil)
		tree, err := value.Parse(want)
		if err == nil {
			err = Editor{File: made, Input: field.Input{Exact: true}}.Fill(tree)
		}
		if got := (Table{}).All(made).AppendJSON(nil); err != nil || string(got) != string(want) {
			t.Errorf("%s: got %s, want %s, %v", folder, got, want, err)
		}
		for _, entry := range original.Entries() {
			if meant := (Table{}).Misspelled(entry.Section, entry.Key); meant != "" {
				t.Errorf("%s: %s.%s is taken for %s", folder, entry.Section, entry.Key, meant)
			}
		}
	}
}
