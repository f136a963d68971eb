package report

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
)

func object(name string, v value.Value, more ...value.Member) value.Value {
	return value.ObjectOf(append([]value.Member{value.Field(name, v)}, more...)...)
}

// sarifText escapes brackets where they would make a link, as [name](address) does in SARIF.
func sarifText(text string) value.Value {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return object("text", value.Text(text))
}

// sarif builds a SARIF 2.1.0 log, with the rules that the findings use.
func sarif(findings []diag.Finding, ruleOf func(id string) Rule) value.Value {
	var ids []string
	rules, results := value.ListOf(), value.ListOf()
	for _, f := range findings {
		if !slices.Contains(ids, f.Rule) {
			rule := ruleOf(f.Rule)
			ids = append(ids, f.Rule)
			rules.Items = append(rules.Items, object("id", value.Text(f.Rule),
				value.Field("shortDescription", sarifText(rule.Summary)), value.Field("fullDescription", sarifText(rule.Summary+" "+rule.Help)),
				value.Field("help", sarifText(rule.Help)),
				value.Field("defaultConfiguration", object("level", value.Text(string(rule.Severity))))))
		}
		result := object("ruleId", value.Text(f.Rule), value.Field("ruleIndex", value.Int(slices.Index(ids, f.Rule))),
			value.Field("level", value.Text(string(f.Severity))), value.Field("message", sarifText(headline(f))),
			value.Field("locations", value.ListOf(location(f.Place, f.EndLine, f.EndColumn))))
		if f.Related != nil {
			related := location(f.Related.Place, f.Related.EndLine, f.Related.EndColumn, value.Field("message", sarifText(f.Related.Message)))
			result.Members = append(result.Members, value.Field("relatedLocations", value.ListOf(related)))
		}
		results.Items = append(results.Items, result)
	}
	run := object("tool", object("driver", object("name", value.Text("refold"), value.Field("rules", rules))),
		value.Field("columnKind", value.Text("unicodeCodePoints")), value.Field("results", results))
	return object("$schema", value.Text("https://json.schemastore.org/sarif-2.1.0.json"),
		value.Field("version", value.Text("2.1.0")), value.Field("runs", value.ListOf(run)))
}

// location always has a whole region, as GitHub requires. Where no end is known it is one character, and for a whole file the first.
func location(place diag.Place, endLine, endColumn int, more ...value.Member) value.Value {
	uri := url.URL{Path: place.File}
	if filepath.IsAbs(place.File) {
		uri = url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(place.File, "/")}
	}
	line, column := max(place.Line, 1), max(place.Column, 1)
	if endLine < line || endLine == line && endColumn <= column {
		endLine, endColumn = line, column+1
	}
	region := object("startLine", value.Int(line), value.Field("startColumn", value.Int(column)),
		value.Field("endLine", value.Int(endLine)), value.Field("endColumn", value.Int(endColumn)))
	physical := object("artifactLocation", object("uri", value.Text(uri.String())), value.Field("region", region))
	return object("physicalLocation", physical, more...)
}
