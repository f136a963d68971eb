package pbtext_test

import (
	"slices"
	"testing"
)

func TestMatchesAgreesWithAFullParse(t *testing.T) {
	texts := []string{"a: 1", "a: 2", "b: 1", `a: "1"`, `a: '\061'`, "a: [1]", "a: [1, 1]", "a: 1 a: 1", "a {}", "a { b: 1 }", "a {} b: 1", "a { b {} }", "a { b {} c: 1 }", "a { b { c: 1 } }", "a [{}, {}]", "a <> a {}"}
	for _, c := range grammar {
		texts = append(texts, c.src)
	}
	for _, one := range texts {
		tree := parse(t, one)
		for _, other := range texts {
			if want := outline(tree, 0) == outline(parse(t, other), 0); tree.Matches([]byte(other)) != want {
				t.Errorf("%q matches %q: want %v", one, other, want)
			}
		}
		if slices.ContainsFunc([]string{"\n}", "\nz {", "\nz:"}, func(tail string) bool { return tree.Matches([]byte(one + tail)) }) {
			t.Errorf("%q matches text that does not parse", one)
		}
	}
}
