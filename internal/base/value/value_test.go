package value_test

import (
	"encoding/json"
	"math"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/base/value"
)

var accepted = []struct{ src, want string }{
	{` {"b": 1.50, "a": [true, null, -1E+2], "c": {}} `, `{"b":1.50,"a":[true,null,-1E+2],"c":{}}`},
	{`18446744073709551615`, `18446744073709551615`},
	{`"\u00e9\ud83d\ude00<\/\"\\\n\t\u007f"`, `"é😀</\"\\\n\u0009\u007f"`},
	{text.BOM + "[]", "[]"},
	{"\xff\xfe[\x001\x00]\x00", "[1]"},
}

func TestOrderAndSpellingSurvive(t *testing.T) {
	for _, c := range accepted {
		if v, err := value.Parse([]byte(c.src)); err != nil || string(v.AppendJSON(nil)) != c.want {
			t.Errorf("%s: got %s, %v; want %s", c.src, v.AppendJSON(nil), err, c.want)
		}
	}
}

var rejected = []struct{ src, says string }{
	{"", "found 0"},
	{"1 2", "found 2"},
	{"{\n  \"a\": [1,\n", "line 2, column 11: the text ends too early"},
	{`"abc`, "line 1, column 5: the text ends too early"},
	{"{\n  a: 1}", "line 2, column 3: invalid character 'a'"},
	{"{'a': 1}", "line 1, column 2: invalid character '\\''"},
	{`{"a" 1}`, "line 1, column 6: invalid character '1'"},
	{"[1,\n ]", "line 2, column 2: invalid character ']'"},
	{`["é" 2]`, "line 1, column 6: invalid character '2'"},
	{`{"path": "C:\dir"}`, "line 1, column 14: invalid character 'd'"},
	{`[1, tru]`, "line 1, column 8: invalid character ']'"},
	{"{}\n{\"a\": 1.x}", "line 2, column 9: invalid character 'x'"},
	{"[\"é\xff\"]", "line 1, column 4: the text is not UTF-8"},
	{strings.Repeat("[", 1000), "nested more than"},
}

func TestErrors(t *testing.T) {
	for _, c := range rejected {
		if _, err := value.Parse([]byte(c.src)); err == nil || !strings.Contains(err.Error(), c.says) {
			t.Errorf("%.40q: got %v, want %s", c.src, err, c.says)
		}
	}
}

func TestJSONLines(t *testing.T) {
	values, err := value.ParseAll([]byte("{\"a\":1}\r\n\r\n[2]\r\n"))
	if got := value.ListOf(values...).AppendJSON(nil); err != nil || string(got) != `[{"a":1},[2]]` {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestEveryFloatIsValidJSON(t *testing.T) {
	list := value.ListOf(value.Float(1.5), value.Float(math.NaN()), value.Float(math.Inf(1)), value.Float(math.Inf(-1)))
	if got := list.AppendJSON(nil); string(got) != `[1.5,"NaN","Infinity","-Infinity"]` {
		t.Errorf("got %s", got)
	}
}

func TestStructured(t *testing.T) {
	for typed, want := range map[string]string{" [1, 2]": "[1,2]", `{"a": 1}`: `{"a":1}`, "1,2": `"1,2"`, "": `""`} {
		if v, err := value.Text(typed).Structured(); err != nil || string(v.AppendJSON(nil)) != want {
			t.Errorf("%q: got %s, %v", typed, v.AppendJSON(nil), err)
		}
	}
}

func TestReadable(t *testing.T) {
	for src, want := range map[string]string{
		`"C:\\new"`:                         "C:\\new\n",
		`[1, "a"]`:                          "1\na\n",
		`[{"a": 1}, {"a": 2}]`:              "a: 1\n\na: 2\n",
		`{"a": [1, 2], "b": {"c": "x\ny"}}`: "a: 1\na: 2\nb {\n  c: \"x\n      y\"\n}\n",
	} {
		if v, err := value.Parse([]byte(src)); err != nil || v.Readable() != want {
			t.Errorf("%s: got %q, %v; want %q", src, v.Readable(), err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range accepted {
		f.Add([]byte(c.src))
	}
	for _, c := range rejected {
		f.Add([]byte(c.src))
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		v, err := value.Parse(src)
		if err != nil && strings.Contains(err.Error(), "nested more than") {
			return
		}
		if plain := text.DecodeUnicode(src); (err == nil) != (json.Valid(plain) && utf8.Valid(plain)) {
			t.Fatalf("encoding/json disagrees with our %v", err)
		}
		if again, err := value.Parse(v.AppendJSON(nil)); err != nil || !reflect.DeepEqual(again, v) {
			t.Fatalf("%s reads back as %v, %v", v.AppendJSON(nil), again, err)
		}
	})
}
