package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

// compileText compiles one file, a.schema, beside another that states the version.
func compileText(source string) (string, error) {
	code, err := compile(fstest.MapFS{
		"a.schema":       {Data: []byte(source)},
		"version.schema": {Data: []byte("defold 9.9\n")},
	}, "")
	return string(code), err
}

func TestTablesAreUpToDate(t *testing.T) {
	dir := filepath.Join("..", "..", "internal", "schema")
	source := filepath.Join(dir, "source")
	want, err := compile(os.DirFS(source), source)
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(filepath.Join(dir, "tables_gen.go"))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got, want) {
		t.Error("tables_gen.go is stale: run go generate ./internal/schema")
	}
}

func TestOutput(t *testing.T) {
	code, err := compileText(`
# A comment.
group flat png,jpg
group any @flat,cubemap
type pic Picture embeddable keeps=position,scale library=some/one
  | A picture.
message Frame p.Frame axes=3
  | A frame.
  field 1 id string
    | Its "name".
message Picture p.Picture
  | Frames.
  field 2 frames Frame repeated key=id ordered
    | The frames.
  field 5 image string required resource=@any,tga
    | The image.
  field 6 mode Mode default=FAST
    | The mode.
enum Mode p.Mode
  | Speeds.
  value 3 SLOW
  value 4 FAST
    | Quick.
  value 4 QUICK sentinel
`)
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{
		`const DefoldVersion = "9.9"`,
		`{Extension: "pic", Role: Embeddable, Transform: Position | Scale, Library: "some/one", message: 1, Help: "A picture."}`,
		`{Name: "Frame", Proto: "p.Frame", Fields: fields[1:2:2], Axes: 3, Help: "A frame."}`,
		`Fields: fields[2:5:5], Required: 0b10,`,
		`{ID: 1, Number: 1, Name: "id", Kind: String, Help: "Its \"name\"."}`,
		`{ID: 2, Number: 2, Name: "frames", Kind: Block, Traits: Repeated | Ordered, Key: "id", owner: 1,`,
		`Traits: Required | Resource | Shared, Extensions: []string{"png", "jpg", "cubemap", "tga"}`,
		`{ID: 4, Index: 2, Number: 6, Name: "mode", Kind: Enum, Default: "FAST", DefaultNumber: 4,`,
		`{Name: "FAST", Number: 4, Help: "Quick."}`,
		`{Name: "QUICK", Number: 4, Sentinel: true}`,
	} {
		if !strings.Contains(code, want) {
			t.Errorf("output lacks %s", want)
		}
	}
	if t.Failed() {
		t.Log(code)
	}
}

func TestDefaultsAreSpeltAsTheEditorDoes(t *testing.T) {
	for field, want := range map[string]string{
		"float":                   `Default: "0.0", Help`,
		"float default=360":       `Default: "360.0", DefaultNumber: 360,`,
		"float default=0.1":       `Default: "0.1", DefaultNumber: 0.10000000149011612,`,
		"double default=0.1":      `Default: "0.1", DefaultNumber: 0.1,`,
		"float default=0.001":     `Default: "0.001",`,
		"float default=0.0009":    `Default: "9.0E-4",`,
		"float default=-10000000": `Default: "-1.0E7",`,
		"uint64":                  `Default: "0", Help`,
		"int32 default=-1":        `Default: "-1", DefaultNumber: -1,`,
		"bool":                    `Default: "false", Help`,
		"bool default=true":       `Default: "true", DefaultNumber: 1,`,
		"string default=/a.b":     `Default: "/a.b", Help`,
		"E":                       `Default: "FIRST", DefaultNumber: 7,`,
	} {
		code, err := compileText("enum E p.E\n| h\nvalue 7 FIRST\nvalue 0 ZERO\nmessage M p.M\n| h\nfield 1 f " + field + "\n| h")
		if err != nil || !strings.Contains(code, want) {
			t.Errorf("%s: want %s, got error %v in\n%s", field, want, err, code)
		}
	}
}

func TestErrors(t *testing.T) {
	const m, e = "message M p.M\n| h\n", "enum E p.E\n| h\n"
	var wide strings.Builder
	for i := 1; i <= maxFields+1; i++ {
		fmt.Fprintf(&wide, "field %d f%d bool\n| h\n", i, i)
	}
	for _, tc := range []struct{ source, want string }{
		{"massage M p.M\n| h", `1: unknown keyword "massage"`},
		{"message M", "1: want: message NAME PROTO_NAME"},
		{"enum E p.E extra", "1: want: enum NAME PROTO_NAME"},
		{"message M p.M axes=5", `1: unknown option "axes=5"`},
		{"defold 1\ndefold 2", "2: the version is stated twice\nversion.schema:1: the version is stated twice"},
		{"| h", "1: help must follow a type, message, field, enum or value"},
		{m + "| more", "3: help must be one line"},
		{"message M p.M", "1: message M has no help line"},
		{"message M p.M\n|", "1: message M has no help line"},
		{m + "field 1 f bool", "3: field f has no help line"},
		{m + "type t M", "3: type t has no help line"},
		{"enum E p.E\nvalue 0 A", "1: enum E has no help line"},
		{m + m, "3: message M is declared twice"},
		{m + "enum M p.E\n| h\nvalue 0 A", "3: enum M is declared twice"},
		{m + wide.String(), "1: message M has more than 64 fields"},
		{e + "field 1 f bool", "3: a field must be inside a message"},
		{m + "value 0 A", "3: a value must be inside an enum"},
		{m + "field 0 f bool", `3: field number "0" is not a positive integer`},
		{m + "field 1 f bool requird", `3: unknown option "requird"`},
		{m + "field 1 f Nope\n| h", `3: unknown type "Nope"`},
		{m + "field 1 f bool\n| h\nfield 1 g bool\n| h", "5: field numbers must ascend"},
		{m + "field 1 f bool\n| h\nfield 2 f bool\n| h", "5: field f is declared twice"},
		{m + "field 1 f bool required repeated\n| h", "3: required needs a single value"},
		{m + "field 1 f string mandatory\n| h", "3: mandatory needs a resource"},
		{m + "field 1 f float switch\n| h", "3: switch needs a 32-bit integer"},
		{m + "field 1 f M repeated sorted\n| h", "3: sorted needs a list of plain values or one with a key"},
		{m + "field 1 f string repeated key=id\n| h", "3: key needs a list of blocks"},
		{m + "field 1 f M repeated key=id\n| h", `3: key "id" is not a single plain field of M`},
		{m + "field 1 f string resource=@nope\n| h", `3: unknown group "nope"`},
		{m + "field 1 f string resource=.png\n| h", `3: extension ".png" must be a lower-case word without a dot`},
		{m + "field 1 f uint32 default=-1\n| h", `3: "-1" cannot be the default of a field of type uint32`},
		{m + "field 1 f int32 default=1.0\n| h", `3: "1.0" cannot be the default of a field of type int32`},
		{m + "field 1 f float default=inf\n| h", `3: "inf" cannot be the default of a field of type float`},
		{m + "field 1 f bool default=1\n| h", `3: "1" cannot be the default of a field of type bool`},
		{m + "field 1 f E default=B\n| h\n" + e + "value 0 A", `3: "B" cannot be the default of a field of type E`},
		{e, "1: enum E has no values"},
		{e + "value x A", `3: value number "x" is not an integer`},
		{e + "value 0 A\nvalue 1 A", "4: value A is declared twice"},
		{e + "value 0 A\nvalue 0 B", "4: number 0 is taken; mark an alias as a sentinel"},
		{"group g a\ngroup g b", "2: group g is declared twice"},
		{"type t Nope\n| h", `1: unknown message "Nope"`},
		{m + "type t M keeps=scale\n| h", "3: only a component keeps a transform"},
		{m + "type t M embeddable keeps=size", `3: "size" is not position, rotation or scale`},
		{m + "type t M alias_of=u\n| h", "3: alias_of must name the present type of message M"},
		{"one\ntwo", "1: unknown keyword \"one\"\na.schema:2: unknown keyword \"two\""},
	} {
		if _, err := compileText(tc.source); err == nil || err.Error() != "a.schema:"+tc.want {
			t.Errorf("%q:\n got %v\nwant a.schema:%s", tc.source, err, tc.want)
		}
	}
}

func TestIncompleteFolder(t *testing.T) {
	for want, dir := range map[string]fstest.MapFS{
		"src: no .schema files":                           {},
		"src: no file has a defold line with the version": {"a.schema": {}},
	} {
		if _, err := compile(dir, "src"); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
