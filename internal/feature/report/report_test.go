package report

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/diag"
)

func ruleOf(id string) Rule { return Rule{diag.Error, "The text has " + id + ".", "Mend it."} }

func TestLineBreaksNeverStartALine(t *testing.T) {
	const odd = "a\r\n::warning::b\nINJECTED"
	place := diag.Place{File: odd, Line: 1, Column: 1}
	findings := []diag.Finding{{Place: place, Severity: diag.Error, Rule: "syntax", Target: odd, Message: odd, Related: &diag.Related{Place: place, Message: odd}}}
	for _, format := range Formats {
		out := Write(format, findings, ruleOf, nil)
		if !strings.Contains(out, "INJECTED") || strings.Contains(out, "\nINJECTED") || strings.Contains(out, "\n::") || strings.Contains(out, "\r") {
			t.Errorf("%s:\n%s", format, out)
		}
		if (format == "json" || format == "sarif") && !json.Valid([]byte(out)) {
			t.Errorf("%s is not JSON:\n%s", format, out)
		}
	}
}

func TestAFindingAboutAWholeFileHasNoLine(t *testing.T) {
	findings := []diag.Finding{{Place: diag.Place{File: "a.zip"}, Severity: diag.Warning, Rule: "unreadable", Message: "damaged"}}
	if got, want := Write("github", findings, ruleOf, nil), "::warning file=a.zip,title=unreadable::damaged\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEverySARIFRegionIsWhole(t *testing.T) {
	for want, f := range map[string]diag.Finding{
		`{"startLine":1,"startColumn":1,"endLine":1,"endColumn":2}`: {},
		`{"startLine":3,"startColumn":5,"endLine":3,"endColumn":6}`: {Place: diag.Place{Line: 3, Column: 5}, EndLine: 3, EndColumn: 5},
		`{"startLine":3,"startColumn":5,"endLine":4,"endColumn":2}`: {Place: diag.Place{Line: 3, Column: 5}, EndLine: 4, EndColumn: 2},
	} {
		f.Rule = "syntax"
		got := strings.Join(strings.Fields(Write("sarif", []diag.Finding{f}, ruleOf, nil)), "")
		if !strings.Contains(got, `"region":`+want) || !strings.Contains(got, `"fullDescription":{"text":"Thetext`) {
			t.Errorf("want the region %s and a full description in %s", want, got)
		}
	}
}
