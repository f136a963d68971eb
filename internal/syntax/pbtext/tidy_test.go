package pbtext_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/refold/refold/internal/syntax/pbtext"
)

var layouts = map[string]bool{
	"a: 1\nb {\n  c: \"x\\n\"\n  \"y\"\n  d {\n  }\n}\ne: F\n": true,
	"a: \"}}}}}}}}\"\n" + strings.Repeat("b: 1\n", 12):         true,
	"a: 1":                       false,
	"a: 1\r\n":                   false,
	"a: 1\n\n":                   false,
	"a:  1\n":                    false,
	"a: 1 # one\n":               false,
	"a: \"x\" # one\n\"y\"\n":    false,
	"a: 'x'\n":                   false,
	"a: [1]\n":                   false,
	"a: {\n}\n":                  false,
	"a {\n   b: 1\n}\n":          false,
	"a {\n  b: 1\n  }\n":         false,
	"a {\n  b: 1\n};\n":          false,
	"\ufeffa: 1\n":               false,
	"a {\n  b: 1\n}\nc { d:2}\n": false,
}

func index(tree *pbtext.Tree) string {
	var out strings.Builder
	for id := pbtext.ID(1); int(id) < tree.Len(); id++ {
		fmt.Fprintln(&out, string(tree.Name(id)), tree.Kind(id), tree.Span(id), tree.ValueSpan(id), string(tree.Value(id)), tree.Parent(id), tree.First(id), tree.Next(id))
	}
	return out.String()
}

// compareWays reads the source again in a room that others have used, and with a last space that rules the short way out.
func compareWays(t *testing.T, tree *pbtext.Tree) {
	t.Helper()
	for _, src := range []string{string(tree.Source()), string(tree.Source()) + " "} {
		pbtext.WithRoom(func(room *pbtext.Room) {
			other, err := room.Parse([]byte(src))
			if err != nil {
				t.Fatalf("%q: %v", src, err)
			}
			if index(other) != index(tree) {
				t.Fatalf("%q is indexed as\n%s\nand as\n%s", src, index(tree), index(other))
			}
		})
	}
}

func TestOnlyTheEditorsLayoutIsTidy(t *testing.T) {
	for src, want := range layouts {
		tree, err := pbtext.Parse([]byte(src))
		if err != nil {
			t.Fatalf("%q: %v", src, err)
		}
		if tree.Tidy() != want {
			t.Errorf("%q: Tidy is %v", src, !want)
		}
		compareWays(t, tree)
	}
}

func TestTidyTextIsHeldToTheDepthLimit(t *testing.T) {
	for _, depth := range []int{pbtext.MaxDepth, pbtext.MaxDepth + 1} {
		src := ""
		for level := depth - 1; level >= 0; level-- {
			indent := strings.Repeat("  ", level)
			src = indent + "a {\n" + src + indent + "}\n"
		}
		if _, err := pbtext.Parse([]byte(src)); (err != nil) != (depth > pbtext.MaxDepth) {
			t.Errorf("%d deep: %v", depth, err)
		}
	}
}
