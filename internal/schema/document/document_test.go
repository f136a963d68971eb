package document_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// A reporter is the part that testing.T and rapid.T share.
type reporter interface {
	Helper()
	Fatalf(format string, args ...any)
}

func read(extension, src string) *document.Document {
	return document.Parse("f."+extension, schema.TypeByExtension(extension), []byte(src))
}

func parse(t reporter, extension, src string) *document.Document {
	t.Helper()
	d := read(extension, src)
	if err := d.Err(); err != nil {
		t.Fatalf("%v in\n%s", err, src)
	}
	return d
}

func written(t reporter, d *document.Document) string {
	t.Helper()
	out, err := d.Bytes()
	if err != nil {
		t.Fatalf("%v in\n%s", err, d.Source())
	}
	return string(out)
}

func formatted(t reporter, extension, src string) string {
	t.Helper()
	out, err := parse(t, extension, src).Format()
	if err != nil {
		t.Fatalf("%v in\n%s", err, src)
	}
	return string(out)
}

func meaning(d *document.Document) string { return string(d.Root().Meaning().AppendJSON(nil)) }

// level is a collection in the editor's form, with a label whose text is three strings deep.
const level = `name: "level"
scale_along_z: 0
embedded_instances {
  id: "sign"
  data: "embedded_components {\n"
  "  id: \"words\"\n"
  "  type: \"label\"\n"
  "  data: \"size {\\n"
  "  x: 64.0\\n"
  "}\\n"
  "text: \\\"Hi\\\"\\n"
  "font: \\\"/a.font\\\"\\n"
  "material: \\\"/a.material\\\"\\n"
  "\"\n"
  "}\n"
  ""
}
`

func label(root document.Node) document.Node {
	return root.Find("embedded_instances", "sign").Data().Find("embedded_components", "words").Data()
}

func TestFaultsArePlacedInTheRealFile(t *testing.T) {
	for _, c := range []struct{ name, old, new, want string }{
		{"in the file", `id: "sign"`, `id = "sign"`, `4:6: a field takes ":"`},
		{"in an object", `  type: \"label\"\n`, `  type: \"label\n`, "7:19: sign: a line break inside an inner string"},
		{"in a component", `x: 64.0`, `x: 64,5`, "9:11: sign#words: a decimal comma"},
		{"foreign comment", `x: 64.0`, `x: 64.0 // wide`, "9:14: sign#words: // does not start a comment"},
		{"unclosed block", `"}\\n"`, `""`, "8:14: sign#words: the block size is never closed: the embedded data ends"},
		{"in the text", `Hi`, `C:\\\\dir`, "11:16: sign#words: a backslash before 'd'"},
		{"JSON", `\"size {`, `\"{`, "8:14: sign#words: this is JSON"},
		{"empty list", `x: 64.0`, `x: []`, "9:6: sign#words: x takes one value, not a list"},
	} {
		src := strings.Replace(level, c.old, c.new, 1)
		for _, src := range []string{src, "\ufeff" + strings.ReplaceAll(src, "\n", "\r\n")} {
			if err := read("collection", src).Err(); err == nil || !strings.HasPrefix(err.Error(), "f.collection:"+c.want) {
				t.Errorf("%s: got %v, want %s", c.name, err, c.want)
			}
		}
	}
}

func TestDeletingTheSpanOfADoubledBackslashMendsTheFile(t *testing.T) {
	for _, c := range []struct{ name, old, new, place string }{
		{"after the component's closing quote", `"\"\n"`, `"\"\\n"`, "14:6"},
		{"after an object's string", `\"words\"\n`, `\"words\"\\n`, "6:19"},
		{"after a brace", `components {\n`, `components {\\n`, "5:31"},
		{"after a component's string", `Hi\\\"\\n`, `Hi\\\"\\\\n`, "11:20"},
		{"after a component's number", `64.0\\n`, `64.0\\\\n`, "9:13"},
	} {
		src := strings.Replace(level, c.old, c.new, 1)
		d := read("collection", src)
		if len(d.Faults()) != 1 {
			t.Fatalf("%s: got the faults %v", c.name, d.Faults())
		}
		fault := d.Faults()[0]
		if f := d.Describe(fault); f.Rule != "doubled-backslash" || fmt.Sprint(f.Line, ":", f.Column) != c.place {
			t.Errorf("%s: got %s at %v, want it at %s", c.name, f.Rule, f.Place, c.place)
		}
		if mended := src[:fault.Span.Start] + src[fault.Span.End:]; mended != level {
			t.Errorf("%s: deleting the span gives\n%s", c.name, mended)
		}
	}
}

func TestANodeKnowsItsPlace(t *testing.T) {
	text := label(parse(t, "collection", level).Root()).Get("text")
	if span := text.Span(); level[span.Start:span.End] != `text: \\\"Hi\\\"` {
		t.Errorf("the span holds %s", level[span.Start:span.End])
	}
	if got := text.Errorf("too short").Error(); got != "f.collection:11:4: sign#words: too short" {
		t.Errorf("got %s", got)
	}
}

func TestLabelTextSurvivesThreeLevels(t *testing.T) {
	for _, text := range []string{`say "hi", it's`, `\`, `\\n`, `C:\new`, "one\ntwo\n", "\r\n\t", "مرحبا بالعالم", "👩‍🚀", `"\n"` + "\n  \"", "# }"} {
		d := parse(t, "collection", level)
		label(d.Root()).Set("text", text)
		out := written(t, d)
		again := parse(t, "collection", out)
		if got := label(again.Root()).String("text"); got != text {
			t.Errorf("%q reads back as %q", text, got)
		}
		if formatted(t, "collection", out) != out {
			t.Errorf("%q leaves the editor's form:\n%s", text, out)
		}
		if label(again.Root()).Set("text", "Hi"); written(t, again) != level {
			t.Errorf("%q cannot be undone:\n%s", text, written(t, again))
		}
	}
}
