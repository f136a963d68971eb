package project

import (
	"strings"
	"testing"
)

func TestAFaultInTheConfigIsNamedWithItsPlace(t *testing.T) {
	for content, want := range map[string]string{
		"[unsued]":                               `1:2: no section "unsued"; did you mean "unused"?`,
		"\ufeff[check]\r\n  ignores = a":         `2:3: [check] has no key "ignores"; did you mean "ignore"?`,
		"[check]\nkeep = a":                      "2:1: keep belongs under [unused]",
		"colour = red":                           `1:1: the key "colour" comes before any [section]`,
		"[check":                                 "1:1: a section's line must end with ]",
		"[]":                                     `no section ""`,
		"[check]\nignore":                        "2:1: expected [section] or key = value",
		"[check vendor]":                         "1:8: expected a glob in quotes",
		`[unused "a"]`:                           "1:9: [unused] takes no glob",
		`[check "a/{b"]`:                         `1:9: "a/{b" is not a glob`,
		"[unused]\nkeep = /a, /b[":               `2:12: "/b[" is not a glob`,
		"[unused]\nkeep = levels\\*":             `did you mean "levels/*"?`,
		"[defold]\nversion = latest":             `2:11: "latest" is not a`,
		"[defold]\nversion =\u00a0":              `"" is not a`,
		"[defold]\nversion = 1.12\nversion=1.13": "3:1: version is given twice",
		"<<<<<<< ours":                           "1:1: a Git conflict marker",
	} {
		if err := parseConfig("f", []byte(content)).Err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", content, err, want)
		}
	}
}

func TestWhatAPatternCovers(t *testing.T) {
	for _, c := range []struct{ pattern, covered, spared string }{
		{"/a/*/b", "/a/x/b /a/x/b/c", "/a/b /a/x/y/b /a/x/bb /A/x/b"},
		{"/a*", "/a /ab/c", "/b/a"},
		{"/?.go", "/a.go /é.go", "/.go /ab.go //.go"},
		{"/**/old", "/old /a/b/old /a/old/c", "/bold /a/bold"},
		{"/art/**", "/art /art/a/b", "/arts"},
		{"/art/*", "/art/a /art/a/b", "/art"},
		{"/a**z", "/az /a/b/z", "/a/b"},
		{"/a**/z", "/az /a/z /ab/c/z", "/abz"},
		{"/[a]{b}*", "/[a]{b}c", "/ab"},
		{"/" + strings.Repeat("**a", 100) + "b", "/" + strings.Repeat("a", 200) + "b", "/" + strings.Repeat("a", 200)},
	} {
		for want, resources := range map[bool]string{true: c.covered, false: c.spared} {
			for resource := range strings.FieldsSeq(resources) {
				if got := (pattern{c.pattern, true}).covers(resource); got != want {
					t.Errorf("%s covers %s: %v", c.pattern, resource, got)
				}
			}
		}
	}
}
