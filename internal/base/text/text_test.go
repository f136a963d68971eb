package text_test

import (
	"testing"

	"github.com/refold/refold/internal/base/text"
)

func TestPosition(t *testing.T) {
	lines := text.NewLines([]byte(text.BOM + "aé\r\n\n😀b"))
	for _, c := range []struct {
		offset, line, column int
		text                 string
	}{
		{-1, 1, 1, "aé"}, {3, 1, 1, "aé"}, {6, 1, 3, "aé"}, {8, 2, 1, ""}, {9, 3, 1, "😀b"}, {13, 3, 2, "😀b"}, {99, 3, 3, "😀b"},
	} {
		line, column := lines.Position(c.offset)
		if line != c.line || column != c.column || string(lines.Text(line)) != c.text {
			t.Errorf("got %d:%d in %q, want %+v", line, column, lines.Text(line), c)
		}
	}
}

func TestLineEnding(t *testing.T) {
	for src, want := range map[string]string{"": "\n", "\n\r\n": "\n", "a\r": "\n", "a\r\nb\n": "\r\n"} {
		if got := text.LineEnding([]byte(src)); got != want {
			t.Errorf("%q: got %q, want %q", src, got, want)
		}
	}
}

func TestApply(t *testing.T) {
	splice := func(start, end int, s string) text.Splice {
		return text.Splice{Start: start, End: end, Text: []byte(s)}
	}
	for _, c := range []struct {
		name    string
		splices []text.Splice
		want    string // empty for a refusal
	}{
		{"none", nil, "abcd"},
		{"in any order", []text.Splice{splice(3, 4, ""), splice(0, 1, "XY")}, "XYbc"},
		{"insertions come first", []text.Splice{splice(1, 2, "R"), splice(1, 1, "1"), splice(1, 1, "2")}, "a12Rcd"},
		{"overlapping", []text.Splice{splice(0, 2, ""), splice(1, 3, "")}, ""},
		{"backwards", []text.Splice{splice(2, 1, "")}, ""},
		{"past the end", []text.Splice{splice(4, 5, "")}, ""},
	} {
		if got, err := text.Apply([]byte("abcd"), c.splices); string(got) != c.want || (err != nil) != (c.want == "") {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestDecodeUnicode(t *testing.T) {
	for _, src := range []string{"é😀", text.BOM + "é😀", "\xff\xfe\xe9\x00\x3d\xd8\x00\xde", "\xfe\xff\x00\xe9\xd8\x3d\xde\x00"} {
		if got := text.DecodeUnicode([]byte(src)); string(got) != "é😀" {
			t.Errorf("%q: got %q", src, got)
		}
	}
}
