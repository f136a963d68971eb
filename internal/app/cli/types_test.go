package cli_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/cli"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/testutil/corpus"
)

// plainField finds a number or text to change, and gives the JSON for a list entry that it needs.
func plainField(message *schema.Message) (path, given, prepare string) {
	for i := range message.Fields {
		switch f := &message.Fields[i]; {
		case f.Is(schema.Repeated), f.Is(schema.RuntimeOnly):
		case f.Is(schema.Resource):
			return f.Name, "/file." + slices.Concat(f.Extensions, []string{"txt"})[0], ""
		case f.Kind.IsFloat():
			return f.Name, "0.75", ""
		case f.Kind.IsInteger() && !f.Is(schema.Switch):
			return f.Name, "37", ""
		case f.Kind == schema.String:
			return f.Name, `é "text"`, ""
		}
	}
	for i := range message.Fields {
		if f := &message.Fields[i]; f.Kind == schema.Block {
			if path, given, prepare = plainField(f.Message()); path != "" && prepare == "" && f.Is(schema.Repeated) {
				return f.Name + "[0]." + path, given, f.Name + "+={}"
			} else if path != "" && prepare == "" {
				return f.Name + "." + path, given, ""
			}
		}
	}
	return "", "", ""
}

func TestFieldVerbsWorkOnEveryType(t *testing.T) {
	dir := t.TempDir()
	var written []string
	for _, kind := range schema.Types() {
		t.Run(kind.Extension, func(t *testing.T) {
			name := "a." + kind.Extension
			file := filepath.Join(dir, name)
			run := func(verb string, args ...string) string {
				t.Helper()
				var stdout, stderr bytes.Buffer
				if status := cli.Run(t.Context(), append([]string{"-C", dir, verb, name}, args...), nil, &stdout, &stderr); status != 0 {
					t.Fatalf("%s %q: exit %d\n%s", verb, args, status, &stderr)
				}
				return strings.TrimSuffix(stdout.String(), "\n")
			}
			path, given, prepare := plainField(kind.Message())
			switch {
			case kind.Extension == "go":
				path, given, prepare = "components[0].component", "/a.script", `components+={"id":"a"}`
			case kind.Extension == "convexshape":
				path, given, prepare = "data[0]", "0.75", "data=1,2"
			case strings.HasSuffix(kind.Extension, "_light"):
				path, given, prepare = "tags[0]", "other", "tags=one,two"
			}
			if run("new"); prepare != "" {
				run("set", prepare)
			}
			run("fmt", "--check")
			if run("set", path+"="+given); run("get", ".", path) != given {
				t.Errorf("%s reads %q after it was set to %q", path, run("get", ".", path), given)
			}
			inForm, tree := corpus.Read(t, file), run("get", "--json")
			written = append(written, filepath.Join(dir, "kept."+kind.Extension))
			corpus.Write(t, written[len(written)-1], inForm)

			corpus.Write(t, file, append([]byte("\uFEFF\n"), bytes.ReplaceAll(inForm, []byte(": "), []byte(":\t"))...))
			if run("fmt"); !bytes.Equal(corpus.Read(t, file), inForm) {
				t.Errorf("fmt made\n%s\nwant\n%s", corpus.Read(t, file), inForm)
			}
			corpus.Write(t, filepath.Join(dir, "tree.json"), []byte(tree))
			if run("new", "--force", "--from-json", "tree.json"); !json.Valid([]byte(tree)) || !bytes.Equal(corpus.Read(t, file), inForm) {
				t.Errorf("%s made\n%s\nwant\n%s", tree, corpus.Read(t, file), inForm)
			}
			if run("unset", ".", path); run("get", ".", path) == given {
				t.Errorf("%s is still %q after unset", path, given)
			}
			run("fmt", "--check")
		})
	}
	if len(written) != 42 {
		t.Errorf("%d types were tried, want 42", len(written))
	}
	t.Run("the oracle prints them alike", func(t *testing.T) {
		for _, verdict := range corpus.Oracle(t, "print", written) {
			if ours := string(corpus.Read(t, verdict.Path)); ours != verdict.Text {
				t.Errorf("%s is\n%s\nthe oracle prints\n%s", filepath.Base(verdict.Path), ours, verdict.Text)
			}
		}
	})
}

func TestEveryEmbeddableTypeCanBeAddedAndExtracted(t *testing.T) {
	dir := t.TempDir()
	corpus.Write(t, filepath.Join(dir, "game.project"), nil)
	commands, written := []string{"new a.collection", "add a.collection object go"}, []string{filepath.Join(dir, "a.collection")}
	for _, kind := range schema.Types() {
		if name := kind.Extension; kind.Role == schema.Embeddable {
			commands = append(commands, "add a.collection "+name+" go#"+name, "extract a.collection go#"+name+" a."+name, "embed a.collection go#"+name)
			written = append(written, filepath.Join(dir, "a."+name))
		}
	}
	for _, command := range append(commands, "fmt --check") {
		var output bytes.Buffer
		if status := cli.Run(t.Context(), append([]string{"-C", dir}, strings.Fields(command)...), nil, &output, &output); status != 0 {
			t.Fatalf("%s: exit %d\n%s", command, status, &output)
		}
	}
	t.Run("the oracle accepts them", func(t *testing.T) { corpus.Oracle(t, "meaning", written) })
}
