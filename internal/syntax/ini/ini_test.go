package ini

import (
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/text"
)

func values(entries []Entry) []string {
	var out []string
	for _, e := range entries {
		out = append(out, e.Value)
	}
	return out
}

func TestRead(t *testing.T) {
	src := text.BOM + "[a]\r\n\tx\t=\t1 = 2 \r\nempty = \r\n\r\n[b]\rx=old\n[b]\nx = new\nl#10 = k\nl#2 = i\nl#2 = j\nl#z = no\nl#0 = h"
	f := Parse([]byte(src))
	if len(f.Faults()) != 0 {
		t.Fatalf("faults: %v", f.Faults())
	}
	if a, b := f.Get("a", "x"), f.Get("b", "x"); a != "1 = 2" || b != "new" {
		t.Errorf("a.x = %q, b.x = %q", a, b)
	}
	if e, ok := f.Lookup("a", "empty"); !ok || e.Value != "" {
		t.Errorf("a.empty = %v, %v", e, ok)
	}
	if _, ok := f.Lookup("b", "empty"); ok {
		t.Error("found a key of another section")
	}
	if got := values(f.List("b", "l")); !slices.Equal(got, []string{"h", "i", "j", "k"}) {
		t.Errorf("list = %q", got)
	}
	if len(f.Entries()) != 9 {
		t.Errorf("entries = %v", f.Entries())
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		src, want string
		offset    int
	}{
		{"[a]\n  words\n", "expected [section]", 6},
		{"x = 1\n[a]\n", "before any [section]", 0},
		{"[a]\n= 1\n", "key is missing", 4},
		{"[a\nx = 1\n", "must end with ]", 0},
		{"[a] x\n", "must end with ]", 0},
		{"[a]\n# x = 1\n", "comments", 4},
		{"[a]\n; note\n", "comments", 4},
		{"[a]\n=======\n", "conflict", 4},
		{"[a]\n<<<<<<< HEAD\n", "conflict", 4},
		{"\xff\xfe[\x00a\x00]\x00\n\x00", "UTF-16", 0},
		{"[\x00a\x00]\x00\n\x00", "UTF-16", 0},
	} {
		got := Parse([]byte(c.src)).Faults()
		if len(got) != 1 || got[0].Offset != c.offset || !strings.Contains(got[0].Message, c.want) {
			t.Errorf("%q: got %v, want %q at %d", c.src, got, c.want, c.offset)
		}
	}
}

func TestSetExisting(t *testing.T) {
	for src, want := range map[string]string{
		"[s]\r\n\tk\t=  old \r\n": "[s]\r\n\tk\t=  v \r\n",
		"[s]\nk = \n":             "[s]\nk = v\n",
		"[s]\nk = 1\nk = 2":       "[s]\nk = 1\nk = v",
	} {
		f := Parse([]byte(src))
		if err := f.Set("s", "k", "v"); err != nil || string(f.Bytes()) != want {
			t.Errorf("%q: got %q, %v; want %q", src, f.Bytes(), err, want)
		}
	}
}

func TestSetNewThenUnset(t *testing.T) {
	for src, want := range map[string]string{
		"":                           "[s]\nk = v\n\n",
		text.BOM:                     text.BOM + "[s]\nk = v\n\n",
		"[a]\nx = 1\n\n":             "[a]\nx = 1\n\n[s]\nk = v\n\n",
		"[a]\r\nx = 1\r\n":           "[a]\r\nx = 1\r\n\r\n[s]\r\nk = v\r\n",
		"[a]\nx = 1":                 "[a]\nx = 1\n\n[s]\nk = v",
		"[a]\nx=1\n[b]\ny=2\n":       "[a]\nx=1\n[b]\ny=2\n[s]\nk=v\n",
		"[s]\nx = 1\n\n[b]\ny = 2\n": "[s]\nx = 1\nk = v\n\n[b]\ny = 2\n",
		"[s]\r\n\tx=1":               "[s]\r\n\tx=1\r\n\tk=v",
	} {
		f := Parse([]byte(src))
		if err := f.Set("s", "k", "v"); err != nil || string(f.Bytes()) != want {
			t.Errorf("%q: got %q, %v; want %q", src, f.Bytes(), err, want)
		}
		if !f.Unset("s", "k") || string(f.Bytes()) != src {
			t.Errorf("%q came back as %q", src, f.Bytes())
		}
		if f.Unset("s", "k") {
			t.Errorf("%q: unset an absent key", src)
		}
	}
}

func TestUnset(t *testing.T) {
	for src, want := range map[string]string{
		"[s]\nk = 1\n\n[b]\ny = 2\n\n":           "[b]\ny = 2\n\n",
		"[a]\nx = 1\n\n[s]\nk = 1\n\n[b]\ny = 2": "[a]\nx = 1\n\n[b]\ny = 2",
		"[s]\nk = 1\nx = 2\nk = 3\n":             "[s]\nx = 2\n",
		"[s]\nk = 1\n# note\n":                   "[s]\n# note\n",
		text.BOM + "[s]\nk = 1":                  text.BOM,
	} {
		f := Parse([]byte(src))
		if !f.Unset("s", "k") || string(f.Bytes()) != want {
			t.Errorf("%q: got %q, want %q", src, f.Bytes(), want)
		}
	}
}

func TestSetList(t *testing.T) {
	for _, c := range []struct{ src, values, want string }{
		{"", "a b", "[s]\nl#0 = a\nl#1 = b\n\n"},
		{"[s]\nl#0 = a\nx = 1\n", "a b c", "[s]\nl#0 = a\nl#1 = b\nl#2 = c\nx = 1\n"},
		{"[s]\nl#0 = a\nl#1 = b\nl#2 = c\n", "a c", "[s]\nl#0 = a\nl#1 = c\n"},
		{"[s]\nl#1=b\nl#0=a\n", "a b", "[s]\nl#1=b\nl#0=a\n"},
		{"[s]\nl#3 = a\nl#3 = b\nl#10 = c", "a b c", "[s]\nl#0 = a\nl#1 = b\nl#2 = c"},
		{"[s]\nl = \nx = 1\n", "a", "[s]\nl#0 = a\nx = 1\n"},
		{"[s]\nl#1 = b\nl#0 = a\n\n[b]\nx = 1\n", "", "[b]\nx = 1\n"},
	} {
		f := Parse([]byte(c.src))
		if err := f.SetList("s", "l", strings.Fields(c.values)); err != nil || string(f.Bytes()) != c.want {
			t.Errorf("%q: got %q, %v; want %q", c.src, f.Bytes(), err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	const src = "[s]\nk = a,b\n"
	f := Parse([]byte(src))
	for name, err := range map[string]error{
		"line break":         f.Set("s", "k", "a\nb"),
		"outer space":        f.Set("s", "k", "a "),
		"no section":         f.Set("", "k", "v"),
		"bracket":            f.Set("a]", "k", "v"),
		"no key":             f.Set("s", "", "v"),
		"equals in key":      f.Set("s", "a=b", "v"),
		"comment as key":     f.Set("s", "#k", "v"),
		"key like UTF-16":    f.Set("s", "\xfe\xff", "v"),
		"late bad item":      f.SetList("s", "l", []string{"a", "b\r"}),
		"item as list":       f.SetList("s", "l#0", []string{"a"}),
		"list over a value":  f.SetList("s", "k", []string{"a"}),
		"unreadable charset": Parse([]byte("\xff\xfe")).Set("s", "k", "v"),
	} {
		if err == nil {
			t.Errorf("%s: accepted", name)
		}
	}
	if string(f.Bytes()) != src {
		t.Errorf("a refused edit left %q", f.Bytes())
	}
}

func FuzzEdit(f *testing.F) {
	f.Add("[a]\nx = 1\n\n[s]\nk#0 = 2\n\n", "s", "k", "v")
	f.Add(text.BOM+"[a]\r\n\tx=1\r\n<<<<<<<\r ", "b", "k#1", "")
	f.Add("x\n[s]\nk#2=\n[s]\n\nk#1 = 3", "s", "k", "[v]")
	f.Add("[s\n\x00[\n0=", "s", "0", "0") // without its first section, it would start as UTF-16 does
	f.Add("\x00", "s", "k", "v")
	f.Add("0", "0", "\xfe\xff\xff\xf5", "v")
	f.Fuzz(func(t *testing.T, src, section, key, value string) {
		file := Parse([]byte(src))
		for _, e := range file.Entries() {
			if src[e.KeySpan.Start:e.KeySpan.End] != e.Key || src[e.ValueSpan.Start:e.ValueSpan.End] != e.Value {
				t.Fatalf("wrong spans in %+v", e)
			}
		}
		faults, entries := len(file.Faults()), len(file.Entries())
		_, existed := file.Lookup(section, key)
		if file.Set(section, key, value) != nil {
			return
		}
		if e, ok := file.Lookup(section, key); !ok || e.Value != value || len(file.Faults()) != faults {
			t.Fatalf("set gave %q", file.Bytes())
		}
		file.Unset(section, key)
		// An empty section that was there before goes with the key.
		exact := !existed && (!strings.Contains(src, "["+section) || strings.Contains(string(file.Bytes()), "["+section) &&
			strings.Count(src, "["+section) == 1)
		if exact && string(file.Bytes()) != src || !existed && len(file.Entries()) != entries {
			t.Fatalf("set and unset gave %q", file.Bytes())
		}
		for _, list := range [][]string{{value, "b"}, {"a", value, "c"}, nil} {
			if file.SetList(section, key, list) == nil && !slices.Equal(values(file.List(section, key)), list) {
				t.Fatalf("setting %q gave %q", list, file.Bytes())
			}
		}
	})
}
