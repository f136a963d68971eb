package document_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

type spelling struct {
	extension, src string
	accepted       bool
}

// spellings lists odd input, and whether Defold's parser takes it.
func spellings() (all []spelling) {
	for _, c := range []struct{ extension, template, good, bad string }{
		{"sprite", `default_animation: "" offset: %s`,
			"1 1f 1D .5 5. +.5 1.e3 1E+5 1e-50 1e50 010 00.5 0x1p3 -0 1.0000001 0.0009999999 inf -INF inff infinityf +Infinity nan NaNf -NaN +NaN",
			"1ff . - 1e 0x10 1_0 +inf infd +infinity Infinityd -nan NaNd --1 1.2.3 true"},
		{"sprite", `default_animation: "" attributes { name: "" double_values { v: %s } }`, "1f 0.1 -inf NAN", "inff nanf"},
		{"collection", `name: "" scale_along_z: %s`, "+1 00 010 +010 0x1F 0x+1 4294967295", "-0 -1 08 0X1F 0x +0x1 1.0 1e3 1f 0b1 0o7 1_0 0x-1 4294967296"},
		{"tilemap", `tile_set: "" layers { id: "" z: 0 cell { y: 0 tile: 0 x: %s } }`, "-0 -010 -0x1 --1 -+1 0x-1 -2147483648", "2147483648 +-1 ++1 0-1"},
		{"sprite", `default_animation: "" blend_mode: %s`, "BLEND_MODE_ADD 1 +1 0x1 01", `1.0 a.b "BLEND_MODE_ADD"`},
		{"factory", `prototype: "" load_dynamically: %s`, "t True 1 f False 0", "T TRUE 01 2 yes"},
		{"collection", `name: %s`, `"\400" "\x4" "\x414" "\u00e9" "\U0001F600" "\?" "a"'b' "a", "a";`,
			`"\8" "\x" "\X41" "\u0e9" "\ud83d\ude00" "\U00110000" "\/" "a";; "a","b" ["a"] [] a`},
		{"collection", `name: "" instances { id: "" prototype: "" %s }`,
			`children:[] children:["a""b",'c'] component_properties[] component_properties[<id:"">] position{x:1}position{y:2}`,
			`children[] children["a"] children:["a",] position:[{}] position:[] position{x:1y:2} position{;} scale:x,scale:1`},
		{"sprite", `default_animation: "" attributes { name: "" %s }`,
			"long_values{v:1}long_values{v:2} long_values{v:1}double_values{v:2}long_values{v:3}", ""},
	} {
		for accepted, words := range map[bool]string{true: c.good, false: c.bad} {
			for word := range strings.FieldsSeq(words) {
				all = append(all, spelling{c.extension, fmt.Sprintf(c.template, word), accepted})
			}
		}
	}
	return all
}

func TestOddSpellings(t *testing.T) {
	for _, c := range spellings() {
		if _, err := read(c.extension, c.src).Format(); (err == nil) != c.accepted {
			t.Errorf("%s: got %v, want accepted to be %v", c.src, err, c.accepted)
		}
	}
}

func TestOddSpellingsMeanWhatTheyDoToTheOracle(t *testing.T) {
	all, folder := spellings(), t.TempDir()
	paths := make([]string, len(all))
	for i, c := range all {
		paths[i] = filepath.Join(folder, fmt.Sprint(i, ".", c.extension))
		corpus.Write(t, paths[i], []byte(c.src))
	}
	for i, verdict := range corpus.Judge(t, "print", paths) {
		c := all[i]
		if ours, _ := read(c.extension, c.src).Format(); (verdict.Error == "") != c.accepted || string(ours) != verdict.Text {
			t.Errorf("%s: we print\n%s\nthe oracle says\n%s%s", c.src, ours, verdict.Text, verdict.Error)
		}
	}
}
