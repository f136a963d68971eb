// Package report writes findings in the formats that people and CI services read.
package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/refold/refold/internal/diag"
)

// Formats lists what Write accepts.
var Formats = []string{"text", "json", "github", "sarif"}

// Write gives the findings in a format. Paint decorates the labels of text, and may be nil.
func Write(format string, findings []diag.Finding, paint func(label string) string) string {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	switch format {
	case "json":
		_ = encoder.Encode(map[string][]diag.Finding{"findings": findings}) // plain data cannot fail to encode
	case "sarif":
		encoder.SetIndent("", "  ")
		_ = encoder.Encode(sarif(findings))
	case "github":
		for _, f := range findings {
			out.WriteString(annotation(f))
		}
	default:
		for _, f := range findings {
			out.WriteString(f.Text(paint))
		}
	}
	return string(diag.PrintableJSON(out.Bytes())) // the other formats have nothing left to escape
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
