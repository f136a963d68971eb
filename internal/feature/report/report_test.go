package report

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/diag"
)

func TestLineBreaksNeverStartALine(t *testing.T) {
	const odd = "a\r\n::warning::b\nINJECTED"
	place := diag.Place{File: odd, Line: 1, Column: 1}
	findings := []diag.Finding{{Place: place, Severity: diag.Error, Rule: "syntax", Target: odd, Message: odd, Related: &diag.Related{Place: place, Message: odd}}}
	for _, format := range Formats {
		out := Write(format, findings, nil)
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
	if got, want := Write("github", findings, nil), "::warning file=a.zip,title=unreadable::damaged\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Write("sarif", findings, nil); strings.Contains(got, "region") {
		t.Errorf("SARIF has no line 0:\n%s", got)
	}
}
