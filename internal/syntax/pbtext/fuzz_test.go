package pbtext_test

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/types/known/wrapperspb"
	"pgregory.net/rapid"

	"github.com/refold/refold/internal/syntax/pbtext"
	"github.com/refold/refold/internal/testutil/corpus"
)

func sources() []string {
	all := slices.Sorted(maps.Keys(layouts))
	for _, c := range grammar {
		all = append(all, c.src)
	}
	for _, c := range additions {
		all = append(all, c.want)
	}
	for _, c := range changes {
		all = append(all, c.src)
	}
	return all
}

func FuzzParse(f *testing.F) {
	for _, src := range append(sources(), agreed...) {
		f.Add([]byte(src))
	}
	second := newOpinion(f)
	f.Fuzz(func(t *testing.T, src []byte) {
		var visit func(*pbtext.Tree, *pbtext.Error)
		visit = func(tree *pbtext.Tree, err *pbtext.Error) {
			if err != nil {
				if s := err.Span; s.Start < 0 || s.Start > s.End || s.End > len(src) {
					t.Fatalf("%v: the span %v is outside the source", err, s)
				}
				return
			}
			for id := pbtext.ID(1); int(id) < tree.Len(); id++ {
				if s := tree.OuterSpan(tree.Span(id)); s.Start >= s.End || s.End > len(src) {
					t.Fatalf("%s has the span %v", tree.Name(id), s)
				}
				if tree.Kind(id) == pbtext.String {
					visit(tree.Open(id))
				}
			}
		}
		tree, err := pbtext.Parse(src)
		second.compare(t, src, tree, err)
		if visit(tree, err); err == nil {
			compareWays(t, tree)
		}
	})
}

func FuzzQuote(f *testing.F) {
	for _, value := range []string{"", `C:\new`, "a\n\"b\"\n", "مرحبا 😀", "\x001\x7f\xff?'"} {
		f.Add([]byte(value))
	}
	f.Fuzz(func(t *testing.T, value []byte) {
		for _, split := range []string{"", pbtext.EditorBreak} {
			src := pbtext.AppendQuoted([]byte("value: "), value, split)
			if got := parse(t, string(src)).Value(1); !bytes.Equal(got, value) {
				t.Fatalf("%s reads back as %q", src, got)
			}
			var second wrapperspb.BytesValue
			if err := prototext.Unmarshal(src, &second); err != nil || !bytes.Equal(second.Value, value) {
				t.Fatalf("prototext reads %s as %q: %v", src, second.Value, err)
			}
		}
	})
}

// Go and Java accept slightly different escapes, so only what both accept is compared.
func FuzzUnquote(f *testing.F) {
	f.Add(`"\1\12\123\x4\x41\u00e9\U0001F600\?" # c` + "\n'\"'")
	f.Fuzz(func(t *testing.T, literals string) {
		src := []byte("value: " + literals)
		tree, err := pbtext.Parse(src)
		var second wrapperspb.BytesValue
		if err != nil || tree.Len() != 2 || !utf8.Valid(src) || prototext.Unmarshal(src, &second) != nil {
			return
		}
		if !bytes.Equal(tree.Value(1), second.Value) {
			t.Fatalf("we read %q, prototext %q", tree.Value(1), second.Value)
		}
	})
}

// A script turns bytes into choices.
type script []byte

func (s *script) pick(n int) int {
	if len(*s) == 0 {
		return 0
	}
	choice := int((*s)[0]) % n
	*s = (*s)[1:]
	return choice
}

// edit makes one change in a block, or somewhere below it.
func (s *script) edit(tree *pbtext.Tree, block pbtext.ID) {
	ids, id := children(tree, block), pbtext.Root
	if i := s.pick(len(ids) + 1); i < len(ids) {
		id = ids[i]
	}
	kind, value := pbtext.Word, []byte("1")
	if texts := []string{"", "x\ny\n", `C:\new "é"`, "a: 1\nb {\n}\n"}; s.pick(2) == 1 {
		kind, value = pbtext.String, []byte(texts[s.pick(len(texts))])
	}
	switch op := s.pick(8); {
	case op == 0 || id == pbtext.Root && op > 1:
		tree.Insert(block, id, string("an"[s.pick(2)]), kind, value)
	case op == 1:
		tree.Insert(block, id, string("an"[s.pick(2)]), pbtext.Block, nil)
	case op == 2:
		tree.Remove(id)
	case op == 3:
		other := s.pick(len(ids))
		ids[0], ids[other] = ids[other], ids[0]
		slices.Reverse(ids[s.pick(len(ids)):])
		tree.Reorder(ids)
	case tree.Kind(id) == pbtext.Block:
		s.edit(tree, id)
	case op == 4 || tree.Kind(id) == pbtext.Word:
		tree.SetValue(id, kind, value)
	default:
		if inner, err := tree.Open(id); err == nil {
			s.edit(inner, pbtext.Root)
		}
	}
}

func FuzzEdit(f *testing.F) {
	for _, src := range sources() {
		f.Add(src, []byte{0, 0, 5, 0, 0, 0, 1, 1, 0, 2, 0, 0, 3, 1, 0})
	}
	f.Fuzz(func(t *testing.T, src string, choices []byte) {
		tree, err := pbtext.Parse([]byte(src))
		if err != nil || len(choices) > pbtext.MaxDepth {
			return
		}
		for s := script(choices); len(s) > 0; {
			s.edit(tree, pbtext.Root)
		}
		if _, err := tree.Render(); err != nil {
			t.Fatalf("%v\nsource: %q\nwanted: %s", err, src, outline(tree, pbtext.Root))
		}
	})
}

// untidy writes fields with every kind of gap between their tokens, which a fuzzer is slow to find.
func untidy(t *rapid.T, depth int) string {
	one := func(choices ...string) string { return rapid.SampledFrom(choices).Draw(t, "") }
	gap := func() string { return one("", " ", "\n", "\n  ", "\r\n", " # c\n", "\n#c\r", "\t", "\r") }
	value := func() string {
		switch form := rapid.IntRange(0, min(2+depth, 3)).Draw(t, "form"); {
		case form == 0:
			return "1" + one(" ", "\n")
		case form == 1 || depth == 0:
			return one(`""`, `'x\n'`, `"a:\40x"`, "\"a:1\\n\"\n'a:2\\n'")
		case form == 2:
			return "{" + untidy(t, depth-1) + "}"
		}
		quoted := strconv.Quote(untidy(t, depth-1))
		return one(quoted, string(pbtext.AppendQuoted(nil, []byte(untidy(t, depth-1)), pbtext.EditorBreak)))
	}
	var out strings.Builder
	for range rapid.IntRange(0, 4).Draw(t, "fields") {
		out.WriteString(gap() + one("a", "b") + ":" + gap())
		if length := rapid.IntRange(-6, 3).Draw(t, "list"); length < 1 {
			out.WriteString(value())
		} else {
			values := make([]string, length-1)
			for i := range values {
				values[i] = gap() + value()
			}
			out.WriteString("[" + strings.Join(values, ",") + gap() + "]")
		}
		out.WriteString(gap() + one("", "", ",", ";"))
	}
	return out.String() + gap()
}

func TestAnyEditOfUntidyTextRenders(t *testing.T) {
	corpus.Check(t, func(t *rapid.T) {
		src := untidy(t, 2) + rapid.SampledFrom([]string{"", "# end"}).Draw(t, "end")
		tree, syntax := pbtext.Parse([]byte(src))
		if syntax != nil {
			t.Fatalf("%v in %q", syntax, src)
		}
		for s := script(rapid.SliceOfN(rapid.Byte(), 4, 60).Draw(t, "script")); len(s) > 0; {
			s.edit(tree, pbtext.Root)
		}
		if _, err := tree.Render(); err != nil {
			t.Fatalf("%v\nsource: %q\nwanted: %s", err, src, outline(tree, pbtext.Root))
		}
	})
}
