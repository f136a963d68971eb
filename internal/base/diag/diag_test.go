package diag_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
)

func TestSuggestions(t *testing.T) {
	candidates := []string{"id", "position", "rotation", "scale", "scale3", "default_animation", "敵の船長"}
	for _, c := range []struct{ name, nearMiss, nearest string }{
		{"posiion", "position", "position"},
		{"positoin", "position", "position"},
		{"ID", "id", "id"},
		{"ix", "", "id"},
		{"scael", "scale", "scale"},
		{"scale", "scale3", "scale3"},
		{"pos", "", "position"},
		{"animation", "", "default_animation"},
		{"敵の大船長", "敵の船長", "敵の船長"},
		{"material", "", ""},
	} {
		if miss, nearest := diag.NearMiss(c.name, candidates), diag.Nearest(c.name, candidates); miss != c.nearMiss || nearest != c.nearest {
			t.Errorf("got %q and %q, want %+v", miss, nearest, c)
		}
	}
}

func TestWording(t *testing.T) {
	place := diag.Place{File: "a.gui", Line: 2, Column: 3}
	encoded, _ := diag.JSON([]string{"\x7fé\u202e"}, false)
	for _, c := range []struct{ got, want string }{
		{diag.Suggest("sprit", []string{"label", "sprite"}), `; did you mean "sprite"?`},
		{diag.Suggest("zzz", []string{"label", "sprite"}), "; the choices are label, sprite"},
		{diag.Suggest("zzz", nil), ""},
		{diag.List(slices.Repeat([]string{"a"}, 32)), strings.Repeat("a, ", 29) + "a and 2 more"},
		{diag.Count(1, "file"), "1 file"},
		{diag.Count(0, "file"), "0 files"},
		{diag.Printable("é\t\n\x1b[0m"), "é\t" + `\n\x1b[0m`},
		{diag.Printable("\x9b\u009b\u202e\ufffdع"), `\x9b\u009b\u202e` + "\ufffdع"},
		{string(encoded), `["\u007fé\u202e"]` + "\n"},
		{(&diag.Finding{Place: place, Target: "box", Message: "bad"}).Error(), "a.gui:2:3: box: bad"},
		{(&diag.Finding{Place: diag.Place{File: "a.gui"}, Message: "bad"}).Error(), "a.gui: bad"},
	} {
		if c.got != c.want {
			t.Errorf("got %q, want %q", c.got, c.want)
		}
	}
}

func TestTheCaretStaysUnderTheFaultInALongLine(t *testing.T) {
	for _, before := range []int{0, 50, 81, 100, 500} {
		for _, after := range []int{0, 500} {
			src := "first\n" + strings.Repeat("é", before) + "!" + strings.Repeat("é", after) + "\r\nlast"
			f := diag.At("f", text.NewLines([]byte(src)), strings.Index(src, "!"))
			if shown := []rune(f.Source); f.Line != 2 || f.Column != before+1 || shown[f.Caret] != '!' || len(shown) > 162 {
				t.Errorf("%d before, %d after: got %v, caret %d in %q", before, after, f.Place, f.Caret, f.Source)
			}
		}
	}
}

func TestSort(t *testing.T) {
	at := func(file string, line, column int, rule string) diag.Finding {
		return diag.Finding{Place: diag.Place{File: file, Line: line, Column: column}, Rule: rule}
	}
	want := []diag.Finding{at("a", 2, 9, "z"), at("a", 10, 1, "z"), at("a", 10, 2, "x"), at("a", 10, 2, "y"), at("b", 1, 1, "a")}
	got := slices.Clone(want)
	slices.Reverse(got)
	if diag.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
