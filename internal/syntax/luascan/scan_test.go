package luascan

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/text"
)

func values(literals []String) []string {
	var out []string
	for _, s := range literals {
		out = append(out, s.Value)
	}
	return out
}

func TestPropertyValues(t *testing.T) {
	for value, want := range map[string]string{
		`1.50`:                           "number 1.5",
		`- .5`:                           "number -0.5",
		`1e-3`:                           "number 0.001",
		`1E30`:                           "number 1e+30",
		`0xFe`:                           "number 254",
		`0x1.8p-1`:                       "number 0.75",
		`0b101`:                          "number 5",
		`2 * math.pi`:                    "number ",
		`0xe-1`:                          "number ",
		`10ULL`:                          "unknown ",
		`true`:                           "boolean true",
		`false`:                          "boolean false",
		`hash("a\tb")`:                   "hash a\tb",
		`hash 'idle'`:                    "hash idle",
		`hash("a" .. b)`:                 "hash ",
		`msg.url()`:                      "url ",
		`msg.url("#body")`:               "url #body",
		`msg.url(nil, "a", "b")`:         "url ",
		`vmath.vector3()`:                "vector3 0, 0, 0",
		`vmath.vector3(2)`:               "vector3 2, 2, 2",
		"vmath.vector3(1,--[[y]]-2,\n3)": "vector3 1, -2, 3",
		`vmath.vector3(1, 2)`:            "vector3 ",
		`vmath.vector3(x, 2, 3)`:         "vector3 ",
		`vmath.vector4(1, 2, 3, .4)`:     "vector4 1, 2, 3, 0.4",
		`vmath.quat()`:                   "quat 0, 0, 0, 1",
		`vmath.quat(1)`:                  "quat ",
		`vmath.matrix4()`:                "unknown ",
		`resource.atlas()`:               "resource ",
		`resource.font("/a.font")`:       "resource /a.font",
		`"true"`:                         "text true",
		`SPEED`:                          "unknown ",
	} {
		got := Scan([]byte(`go.property("p", ` + value + `)`)).Properties
		if len(got) != 1 || fmt.Sprint(got[0].Type, " ", got[0].Default) != want {
			t.Errorf("%s: got %+v, want %q", value, got, want)
		}
	}
}

func TestDeclarations(t *testing.T) {
	src := text.BOM + `go.property("first", 1)
-- go.property("comment", 1)
--[==[ ]] go.property("long comment", 1) ]==]
local s = "go.property('string', 1)"
my.go.property("member", 1) ego.property("other", 1) go.property(name, 1) go.property("a" .. b, 1)
local broken = "no closing quote
go . property ( 'skin', resource.material("/a.material") )
go.property("unfinished", `
	got := Scan([]byte(src)).Properties
	path := strings.Index(src, "/a.material")
	want := []Property{
		{Name: "first", Offset: 3, Type: Number, Default: "1"},
		{
			Name: "skin", Offset: strings.Index(src, "go . "), Type: Resource, Default: "/a.material",
			ResourceKind: "material", Resource: String{"/a.material", text.Span{Start: path, End: path + 11}},
		},
		{Name: "unfinished", Offset: strings.LastIndex(src, "go.")},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestRequires(t *testing.T) {
	got := values(Scan([]byte(`#!/usr/bin/lua require "no"
local a = require "a" local b = require('b.c').d
require [[e]] _G.require("f") x = y..require("g") ::top:: require "h"
require("no" .. x) require(no) m.require("no") m:require "no" -- require "no"`)).Requires)
	if want := []string{"a", "b.c", "e", "f", "g", "h"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestStrings(t *testing.T) {
	for _, c := range []struct{ open, raw, closing, want string }{
		{`"`, ``, `"`, ``},
		{`'`, `"--\'\\`, `'`, `"--'\`},
		{`"`, `\65\0661\x41\u{1F600}\n`, `"`, "AB1A😀\n"},
		{`"`, "a\\z \r\n b\\\r\nc", `"`, "ab\nc"},
		{`"`, `\q\xZ\u{\300`, `"`, `qxZu{300`},
		{`[[`, "\r\na\\n\r\nb", `]]`, "a\\n\nb"},
		{`[=[`, `a]]b`, `]=]`, `a]]b`},
		{`"`, `open`, "\nx = 1", `open`},
		{`"`, `open\`, ``, `open`},
		{`[[`, `open`, ``, `open`},
	} {
		src := "t[i]=" + c.open + c.raw + c.closing
		got := Scan([]byte(src)).Strings
		start := 5 + len(c.open)
		if want := (String{c.want, text.Span{Start: start, End: start + len(c.raw)}}); len(got) != 1 || got[0] != want {
			t.Errorf("%q: got %+v, want %+v", src, got, want)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add(`go.property("a", vmath.vector3(1, -0x2p1, .3)) require "b\z \u{41}\x4"`)
	f.Add("--[=[ x ]=] go.property('r', resource.atlas[[\n/a.atlas]]) 'open\\")
	f.Fuzz(func(t *testing.T, src string) {
		script := Scan([]byte(src))
		at := 0
		for _, s := range script.Strings {
			if s.Span.Start <= at || s.Span.End < s.Span.Start || s.Span.End > len(src) {
				t.Fatalf("span out of order: %+v", s)
			}
			at = s.Span.End
			if raw := src[s.Span.Start:at]; !strings.ContainsAny(raw, "\\\r\n") && raw != s.Value {
				t.Fatalf("%q decoded to %q", raw, s.Value)
			}
		}
		mentioned := script.Requires
		for _, p := range script.Properties {
			if !strings.HasPrefix(src[p.Offset:], "go") {
				t.Fatalf("wrong offset: %+v", p)
			}
			if p.Resource != (String{}) {
				mentioned = append(mentioned, p.Resource)
			}
		}
		for _, s := range mentioned {
			if !slices.Contains(script.Strings, s) {
				t.Fatalf("%+v is not among the strings", s)
			}
		}
	})
}
