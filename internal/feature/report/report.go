// Package report writes findings in the formats that people and CI services read.
package report

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/diag"
)

// Formats lists what Write accepts.
var Formats = []string{"text", "json", "github", "sarif"}

// Rule is what SARIF says about the rule of a finding.
type Rule struct {
	Severity      diag.Severity
	Summary, Help string
}

// Write gives the findings in a format. Paint decorates the labels of text, and may be nil.
func Write(format string, findings []diag.Finding, ruleOf func(id string) Rule, paint func(label string) string) string {
	var out []byte
	switch format {
	case "json":
		out, _ = diag.JSON(map[string][]diag.Finding{"findings": findings}, false) // plain data cannot fail to encode
	case "sarif":
		out, _ = diag.JSON(sarif(findings, ruleOf), true)
	case "github":
		for _, f := range findings {
			out = append(out, annotation(f)...)
		}
	default:
		for _, f := range findings {
			out = append(out, f.Text(paint)...)
		}
	}
	return string(out)
}

func headline(f diag.Finding) string {
	if f.Target == "" {
		return f.Message
	}
	return f.Target + ": " + f.Message
}

// annotation is a workflow command of GitHub Actions. Its escapes keep a name from ending the command or starting another.
func annotation(f diag.Finding) string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := func(s string) string { return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data.Replace(s)) }
	place, message := "file="+property(f.File), headline(f)
	if f.Line > 0 {
		place += fmt.Sprintf(",line=%d,col=%d", f.Line, f.Column)
	}
	if f.Related != nil {
		message += "\n" + f.Related.String() + ": " + f.Related.Message
	}
	return diag.Printable(fmt.Sprintf("::%s %s,title=%s::%s", f.Severity, place, property(f.Rule), data.Replace(message))) + "\n"
}
