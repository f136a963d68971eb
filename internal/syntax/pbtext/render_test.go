package pbtext_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// enter returns the block that a node is, or that its string holds.
func enter(t *testing.T, tree *pbtext.Tree, id pbtext.ID) (*pbtext.Tree, pbtext.ID) {
	if tree.Kind(id) != pbtext.String {
		return tree, id
	}
	inner, err := tree.Open(id)
	if err != nil {
		t.Fatal(err)
	}
	return inner, pbtext.Root
}

// find follows a dotted path, through strings too. Each + after a name skips one field of that name.
func find(t *testing.T, tree *pbtext.Tree, path string) (*pbtext.Tree, pbtext.ID) {
	id := pbtext.Root
	for step := range strings.FieldsFuncSeq(path, func(r rune) bool { return r == '.' }) {
		tree, id = enter(t, tree, id)
		named := slices.DeleteFunc(children(tree, id), func(id pbtext.ID) bool { return !tree.HasName(id, strings.TrimRight(step, "+")) })
		id = named[strings.Count(step, "+")]
	}
	return tree, id
}

type edit func(*testing.T, *pbtext.Tree)

func set(path string, kind pbtext.Kind, value string) edit {
	return func(t *testing.T, root *pbtext.Tree) {
		tree, id := find(t, root, path)
		tree.SetValue(id, kind, []byte(value))
	}
}

func remove(paths ...string) edit {
	return func(t *testing.T, root *pbtext.Tree) {
		for _, path := range paths {
			tree, id := find(t, root, path)
			tree.Remove(id)
		}
	}
}

func graft(tree *pbtext.Tree, parent, after pbtext.ID, from *pbtext.Tree, block pbtext.ID) {
	for _, id := range children(from, block) {
		after = tree.Insert(parent, after, string(from.Name(id)), from.Kind(id), from.Value(id))
		graft(tree, after, pbtext.Root, from, id)
	}
}

func addAfter(path, fields string) edit {
	return func(t *testing.T, root *pbtext.Tree) {
		tree, id := find(t, root, path)
		graft(tree, tree.Parent(id), id, parse(t, fields), pbtext.Root)
	}
}

func addFirst(path, fields string) edit {
	return func(t *testing.T, root *pbtext.Tree) {
		tree, id := find(t, root, path)
		tree, id = enter(t, tree, id)
		graft(tree, id, pbtext.Root, parse(t, fields), pbtext.Root)
	}
}

func reorder(paths ...string) edit {
	return func(t *testing.T, root *pbtext.Tree) {
		var tree *pbtext.Tree
		order := make([]pbtext.ID, len(paths))
		for i, path := range paths {
			tree, order[i] = find(t, root, path)
		}
		tree.Reorder(order)
	}
}

func apply(t *testing.T, src string, change edit) string {
	t.Helper()
	tree := parse(t, src)
	change(t, tree)
	out, err := tree.Render()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

var additions = []struct {
	name, src  string
	edit       edit
	want, undo string
}{
	{"empty file", "", addFirst("", "n { x: 1 }"), "n {\n  x: 1\n}\n", "n"},
	{"CRLF", "a: 1\r\n", addAfter("a", "n { x: 1 }"), "a: 1\r\nn {\r\n  x: 1\r\n}\r\n", "n"},
	{"byte-order mark", text.BOM + "a: 1\n", addFirst("", "n: 2"), text.BOM + "n: 2\na: 1\n", "n"},
	{"tabs", "a {\n\tb: 1\n}\n", addAfter("a.b", "n { x: 1 }"), "a {\n\tb: 1\n\tn {\n\t\tx: 1\n\t}\n}\n", "a.n"},
	{"colon before a brace", "a: {\n}\n", addAfter("a", "n {}"), "a: {\n}\nn: {\n}\n", "n"},
	{"behind a comment", "a: 1 # one\n", addAfter("a", "n: 2"), "a: 1 # one\nn: 2\n", "n"},
	{"above a field's comment", "a {\n  # one\n  b: 1\n}\n", addFirst("a", "n: 2"), "a {\n  n: 2\n  # one\n  b: 1\n}\n", "a.n"},
	{"below the heading", "# title\na: 1\n", addFirst("", "n: 2"), "# title\nn: 2\na: 1\n", "n"},
	{"one-line block", "a { x: 1 }\n", addAfter("a.x", "y: 2"), "a { x: 1 y: 2 }\n", "a.y"},
	{"like its one-line neighbour", "a {x: 1, y: 2}\n", addAfter("a", "n { x: 3 y: 4 }"), "a {x: 1, y: 2}\nn {x: 3, y: 4}\n", "n"},
	{"empty one-line block", "a { }\n", addFirst("a", "x: 1"), "a { x: 1 }\n", "a.x"},
	{"angle brackets", "a <\n  x: 1\n>\n", addAfter("a.x", "y: 2"), "a <\n  x: 1\n  y: 2\n>\n", "a.y"},
	{"separators", "a { x: 1; z: 3; }", addAfter("a.x", "y: 2"), "a { x: 1; y: 2; z: 3; }", "a.y"},
	{"end of a list", "a: [1,2]\n", addAfter("a+", "a: 3"), "a: [1,2,3]\n", "a++"},
	{"start of a list", "a: [1, 2]\n", addFirst("", "a: 0"), "a: [0, 1, 2]\n", "a"},
	{"another field inside a list", "a: [1, 2]\n", addAfter("a", "n: 3"), "a: 1\nn: 3\na: 2\n", ""},
	{"no last newline", "a: 1\r\nb: 2", addAfter("b", "n: 3"), "a: 1\r\nb: 2\r\nn: 3", "n"},
	{"editor's data", "d: \"a: 1\\n\"\n  \"\"\n", addAfter("d.a", "n: 'x'"), "d: \"a: 1\\n\"\n  \"n: \\\"x\\\"\\n\"\n  \"\"\n", "d.n"},
	{"empty data", "d: \"\"\n", addFirst("d", "n: 1"), "d: \"n: 1\\n\"\n  \"\"\n", "d.n"},
	{"single-literal data", `d: "a: 1\n"`, addAfter("d.a", "n: 2"), `d: "a: 1\nn: 2\n"`, "d.n"},
	{"data with no closing literal", "d: \"a: 1\\n\"\n\t\"b: 2\\n\"\n", addAfter("d.b", "n: 3"), "d: \"a: 1\\n\"\n\t\"b: 2\\n\"\n\t\"n: 3\\n\"\n", "d.n"},
	{"single-quoted data", "d: 'a: 1\\n'\n  ''\n", addAfter("d.a", "n: 2"), "d: 'a: 1\\n'\n  'n: 2\\n'\n  ''\n", "d.n"},
}

func TestAdditionsFollowTheStyleAndCanBeUndone(t *testing.T) {
	for _, c := range additions {
		t.Run(c.name, func(t *testing.T) {
			got := apply(t, c.src, c.edit)
			if got != c.want {
				t.Fatalf("got %q, want %q", got, c.want)
			}
			if c.undo == "" {
				return
			}
			if back := apply(t, got, remove(c.undo)); back != c.src {
				t.Errorf("removing it gives %q, want %q", back, c.src)
			}
		})
	}
}

var changes = []struct {
	name, src string
	edit      edit
	want      string
}{
	{"word", "a :  1 ; # one\n", set("a", pbtext.Word, "2"), "a :  2 ; # one\n"},
	{"single quotes stay", "a: 'x'", set("a", pbtext.String, "it's"), `a: 'it\'s'`},
	{"word for a string", `a:"x"b:1`, set("a", pbtext.Word, "2"), "a:2 b:1"},
	{"string for a word", `a: x`, set("a", pbtext.String, "y"), `a: "y"`},
	{"list element", "a: [1, 2]", set("a+", pbtext.Word, "3"), "a: [1, 3]"},
	{"two strings deep", `d: "e: \"a: 1\\n\"\n"`, set("d.e.a", pbtext.Word, "2"), `d: "e: \"a: 2\\n\"\n"`},
	{"odd escapes beside it stay", `d: "\x61: 1 b: '\u00e9'"`, set("d.a", pbtext.Word, "2"), `d: "\x61: 2 b: '\u00e9'"`},
	{"digit behind a short escape", `d: "a:\40x"`, set("d.a", pbtext.Word, "1"), `d: "a:\40" "1"`},
	{"add beside an empty list", "a {b: []}", addFirst("a", "x: 1"), "a {x: 1 b: []}"},
	{"remove with a separator on the next line", "a: 1\n, b: 2\n", remove("a", "b"), ""},
	{"add a scalar behind a list of blocks", "a [{}]\n", addAfter("a", "a: 1"), "a [{}]\na: 1\n"},
	{"remove a line", "a: 1\n  b: 2,\nc: 3\n", remove("b"), "a: 1\nc: 3\n"},
	{"remove keeps comments", "# one\na: 1 # two\n", remove("a"), "# one\n# two\n"},
	{"remove all of a line", "a { x: 1, y: 2 }", remove("a.x", "a.y"), "a { }"},
	{"remove between tight fields", `a:1 b:""c:2`, remove("b"), "a:1 c:2"},
	{"remove the only line", text.BOM + "a: 1", remove("a"), text.BOM},
	{"remove last lines", "a: 1\nb: 2\nc: 3", remove("b", "c"), "a: 1"},
	{"remove from a list", "a: [1, 2, 3]", remove("a+"), "a: [1, 3]"},
	{"remove a whole list", "a: [1, 2]\nb: 3\n", remove("a+", "a"), "b: 3\n"},
	{"reorder", "a: 1\nx: 0\nb {\n  y:  2 # two\n}\nc: 3\n", reorder("c", "a", "b"), "c: 3\na: 1\nx: 0\nb {\n  y:  2 # two\n}\n"},
	{"reorder a list", "a: [1, 2, 3]", reorder("a++", "a", "a+"), "a: [3, 1, 2]"},
}

func TestChangesTouchOnlyWhatTheyMust(t *testing.T) {
	for _, c := range changes {
		t.Run(c.name, func(t *testing.T) {
			if got := apply(t, c.src, c.edit); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestRenderRefusesTextThatMeansSomethingElse(t *testing.T) {
	for _, word := range []string{"1 b: 2", "}", ""} {
		tree := parse(t, "a: 1")
		set("a", pbtext.Word, word)(t, tree)
		if out, err := tree.Render(); err == nil {
			t.Errorf("the word %q gave %q", word, out)
		}
	}
}
