package pbtext_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/syntax/pbtext"
)

func parse(t testing.TB, src string) *pbtext.Tree {
	t.Helper()
	tree, err := pbtext.Parse([]byte(src))
	if err != nil {
		t.Fatalf("%v in\n%s", err, src)
	}
	return tree
}

func children(tree *pbtext.Tree, block pbtext.ID) (ids []pbtext.ID) {
	for id := tree.First(block); id != pbtext.Root; id = tree.Next(id) {
		ids = append(ids, id)
	}
	return ids
}

// outline spells a block in one fixed way.
func outline(tree *pbtext.Tree, block pbtext.ID) string {
	var fields []string
	for _, id := range children(tree, block) {
		switch tree.Kind(id) {
		case pbtext.Block:
			fields = append(fields, fmt.Sprintf("%s{%s}", tree.Name(id), outline(tree, id)))
		case pbtext.String:
			fields = append(fields, fmt.Sprintf("%s=%q", tree.Name(id), tree.Value(id)))
		case pbtext.Word:
			fields = append(fields, fmt.Sprintf("%s=%s", tree.Name(id), tree.Value(id)))
		}
	}
	return strings.Join(fields, " ")
}

var grammar = []struct{ name, src, want string }{
	{"empty", "", ""},
	{"only a comment", "# nothing", ""},
	{"byte-order mark", text.BOM + "a: 1", "a=1"},
	{"words", "a: -1.5e+3f b: .5 c: -inf d: 0x1F e_2: NAME", "a=-1.5e+3f b=.5 c=-inf d=0x1F e_2=NAME"},
	{"every blank", "a\t:\r\n\v\f 1", "a=1"},
	{"no blanks", `a:"x"b{c:1}d:2`, `a="x" b{c=1} d=2`},
	{"blocks", "a {} b: { c < d: 1 > e: <> }", "a{} b{c{d=1} e{}}"},
	{"separators", "a: 1, b { c: 2; }; d: 'x',", `a=1 b{c=2} d="x"`},
	{"list", `a: [1, 2] b: ["x" "y", 'z']`, `a=1 a=2 b="xy" b="z"`},
	{"list of blocks", "a [{b: 1}, <b: 2>] c: [{}]", "a{b=1} a{b=2} c{}"},
	{"empty list", "a: [] b: 1 c [ ]", "b=1"},
	{"adjacent strings", "a: \"x\" # why\n 'y'\"\"", `a="xy"`},
	{"the other quote", `a: "it's" b: '"'`, `a="it's" b="\""`},
	{"hash in a string", `a: "#b"`, `a="#b"`},
	{"letter escapes", `a: "\a\b\f\n\r\t\v\\\'\"\?"`, `a="\a\b\f\n\r\t\v\\'\"?"`},
	{"octal escapes", `a: "\0\12\1014\303" "\251"`, `a="\x00\nA4é"`},
	{"hexadecimal escapes", `a: "\x9\x414"`, `a="\tA4"`},
	{"Unicode", `a: "\u00e9\U0001F600ع"`, `a="é😀ع"`},
	{"comments everywhere", "a #1\n: #2\n[ #3\n1 #4\n, #5\n2 #6\n] #7\n; b { #8\n}", "a=1 a=2 b{}"},
	{"extension name", "[a.b/c] { d: 1 }", "[a.b/c]{d=1}"},
}

func TestGrammar(t *testing.T) {
	for _, c := range grammar {
		if got := outline(parse(t, c.src), pbtext.Root); got != c.want {
			t.Errorf("%s: got %s, want %s", c.name, got, c.want)
		}
	}
}

func comments(tree *pbtext.Tree) (all []string) {
	for _, span := range tree.Comments() {
		all = append(all, string(tree.Source()[span.Start:span.End]))
	}
	return all
}

func TestEachCommentIsListedOnce(t *testing.T) {
	got := comments(parse(t, "#1\r\na: 'x' #2\n 'y' #3\nb { #4\n} #5"))
	if want := []string{"#1", "#2", "#3", "#4", "#5"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSyntaxErrors(t *testing.T) {
	for _, c := range []struct {
		src, place string
		cause      pbtext.Cause
		says       string
	}{
		{"a: 1\n<<<<<<< HEAD\nb: 1\n=======\n", "2:1", pbtext.ConflictMarker, "conflict"},
		{"a {\r\n<<<<<<<\r\n", "2:1", pbtext.ConflictMarker, "conflict"},
		{"\n {\"a\": 1}", "2:2", pbtext.JSON, "JSON"},
		{`[{"a": 1}]`, "1:1", pbtext.JSON, "JSON"},
		{"a: 1 // why", "1:6", pbtext.ForeignComment, "//"},
		{"a {\n  -- why\n}", "2:3", pbtext.ForeignComment, "--"},
		{"/* why */", "1:1", pbtext.ForeignComment, "/*"},
		{"a: \"x\ny\"", "1:4", pbtext.LineBreakInString, "line break"},
		{"a: \"x\\\r\ny\"", "1:4", pbtext.LineBreakInString, "line break"},
		{"a {\n  x: 1,5\n}", "2:7", pbtext.DecimalComma, "decimal comma"},
		{"\xff\xfea\x00:\x00", "1:1", pbtext.WideEncoding, "UTF-16"},
		{"a\x00:\x00", "1:1", pbtext.WideEncoding, "UTF-16"},
		{"\x00a\x00:", "1:1", pbtext.WideEncoding, "UTF-16"},
		{strings.Repeat("a{", pbtext.MaxDepth+1), "1:202", pbtext.TooLarge, "nested"},
		{"a: 1\n}", "2:1", pbtext.Malformed, "never opened"},
		{"a {\n  b {\n}", "1:1", pbtext.Malformed, "block a is never closed"},
		{"a { >", "1:5", pbtext.Malformed, `a field name or "}"`},
		{"a = 1", "1:3", pbtext.Malformed, `not "="`},
		{"a 1", "1:3", pbtext.Malformed, `":" or "{" after a`},
		{"a [1]", "1:4", pbtext.Malformed, `":" or "{" after a`},
		{"a:", "1:3", pbtext.Malformed, "the file ends"},
		{"a: 'x", "1:4", pbtext.Malformed, "never closed"},
		{"a: [1,]", "1:7", pbtext.Malformed, "a value for a"},
		{"a: [1 2]", "1:7", pbtext.Malformed, `"," or "]"`},
		{"a: 1;;", "1:6", pbtext.Malformed, "a field name"},
		{"a: “x”", "1:4", pbtext.Malformed, "curly quote"},
		{text.BOM + `a: "éC:\dir"`, "1:8", pbtext.Malformed, "before 'd'"},
		{`a: "\u12"`, "1:5", pbtext.Malformed, "not a valid escape"},
		{`a: "\U00110000"`, "1:5", pbtext.Malformed, "not a valid escape"},
	} {
		_, err := pbtext.Parse([]byte(c.src))
		if err == nil {
			t.Errorf("%q was accepted", c.src)
			continue
		}
		line, column := text.NewLines([]byte(c.src)).Position(err.Span.Start)
		if place := fmt.Sprint(line, ":", column); place != c.place || err.Cause != c.cause || !strings.Contains(err.Message, c.says) {
			t.Errorf("%q: got %s, cause %d: %v\nwant %s, cause %d: %s", c.src, place, err.Cause, err, c.place, c.cause, c.says)
		}
	}
}

func TestOuterSpan(t *testing.T) {
	const src = "d: \"a: '\\u00e9'\\n\"\n  \"b: \\\"x\\\"\\n\"\n  \"\""
	inner, id := find(t, parse(t, src), "d.b")
	if span := inner.OuterSpan(inner.Span(id)); src[span.Start:span.End] != `b: \"x\"` {
		t.Errorf("got %q", src[span.Start:span.End])
	}
}
