package lua

import (
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/text"
)

func lastLiteral(src []byte) (found Node) {
	Parse(src).Root().Walk(func(n Node) bool {
		if n.Kind() == String || n.Kind() == Word {
			found = n
		}
		return true
	})
	return found
}

func rewritten(t *testing.T, src []byte, changes ...text.Splice) []byte {
	splice, err := Rewrite(src, lastLiteral(src).Span(), changes...)
	if err != nil {
		t.Fatal(err)
	}
	out, err := text.Apply(src, []text.Splice{splice})
	if err != nil {
		t.Fatal(err)
	}
	return out
}

var rewrites = []struct{ src, old, new, want string }{
	{`f"/door#a"`, "door", "gate", `f"/gate#a"`},
	{`f'\x2fd\111or\35a'`, "door", `it's "å"`, `f'\x2fit\'s "å"\35a'`},
	{`f"a\z  door"`, "door", "\\\n\x00" + "1\xff", `f"a\z  \\\n\0001\255"`},
	{`f"\9door"`, "door", "1", `f"\0091"`},
	{`f'\u{e5}'`, "\xa5", "\xa4", `f'ä'`},
	{"f[=[\r\na\r\ndoor]=]", "door", `]]\`, "f[=[\r\na\r\n]]\\]=]"},
	{"f[[door]]", "door", "]] os.exit() --", `f"]] os.exit() --"`},
	{"f[[door]]", "door", "a]", `f"a]"`},
	{"f[[door]]", "door", "\ra", `f"\013a"`},
	{"f(self . door)", "door", "gate", "f(self . gate)"},
	{"f(self.door)", "door", "end", `f(self["end"])`},
	{"f{door = 1}", "door", "a b", `f{["a b"] = 1}`},
	{`f""`, "", "a", `f"a"`},
}

func TestRewrite(t *testing.T) {
	for _, c := range rewrites {
		start := strings.Index(lastLiteral([]byte(c.src)).Text(), c.old)
		if got := rewritten(t, []byte(c.src), text.Splice{Start: start, End: start + len(c.old), Text: []byte(c.new)}); string(got) != c.want {
			t.Errorf("%s: got %s, want %s", c.src, got, c.want)
		}
	}
	got := rewritten(t, []byte(`f'a\35b'`), text.Splice{Start: 2, End: 3, Text: []byte("y")}, text.Splice{End: 1, Text: []byte("xx")})
	if string(got) != `f'xx\35y'` {
		t.Errorf("two changes: got %s", got)
	}
	if _, err := Rewrite([]byte("a:b()"), text.Span{Start: 1, End: 3}, text.Splice{End: 1, Text: []byte("?")}); err == nil {
		t.Error("a method was given a name that Lua cannot read")
	}
}

func TestLocate(t *testing.T) {
	src := []byte(`f("\x2fd\111or#a")`)
	if at := Locate(src, lastLiteral(src).Span(), text.Span{Start: 1, End: 5}); string(src[at.Start:at.End]) != `d\111or` {
		t.Errorf("got %s", src[at.Start:at.End])
	}
}

func FuzzRewrite(f *testing.F) {
	for _, c := range rewrites {
		f.Add([]byte(c.src), uint8(1), uint8(2), c.new)
	}
	f.Fuzz(func(t *testing.T, src []byte, from, length uint8, with string) {
		n := lastLiteral(src)
		if n.Kind() == None || len(Parse(src).Errors) > 0 || n.Kind() == Word && (src[n.Span().Start] == ':' || strings.Contains(string(src), "function") || n.Parent().Kind() == Goto || n.Parent().Kind() == Label) {
			t.Skip()
		}
		start := min(int(from), len(n.Text()))
		end := min(start+int(length), len(n.Text()))
		out := rewritten(t, src, text.Splice{Start: start, End: end, Text: []byte(with)})
		if want := n.Text()[:start] + with + n.Text()[end:]; len(Parse(out).Errors) > 0 || lastLiteral(out).Text() != want {
			t.Errorf("%q does not hold %q", out, want)
		}
	})
}
