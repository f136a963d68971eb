package mcpserver

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/verb"
)

// pageSize is the most bytes of one answer: about 5,000 tokens, well under what clients cut off.
const pageSize = 16_000

// report puts what matters most first, since a long answer is paged.
func (t tool) report(outcome *ops.Outcome, asJSON bool) string {
	if asJSON {
		return string(verb.EncodeJSON(outcome.JSON(t.op)))
	}
	var out strings.Builder
	if checked, ok := outcome.Result.(*check.Findings); ok {
		out.WriteString(checked.Summary() + "\n")
	}
	if t.edits() {
		out.WriteString(verdict(outcome) + "\n")
	}
	for i := range outcome.Findings {
		out.WriteString(outcome.Findings[i].Text(nil))
	}
	for _, note := range outcome.Notes {
		out.WriteString("note: " + diag.Printable(note) + "\n")
	}
	if outcome.Result != nil {
		out.WriteString(outcome.Result.Text())
	}
	for _, change := range outcome.Changes {
		out.WriteString(cmp.Or(change.Diff, change.Line(outcome.DryRun)))
	}
	return cmp.Or(out.String(), "(none)\n")
}

func verdict(outcome *ops.Outcome) string {
	files, warnings := diag.Count(len(outcome.Changes), "file"), diag.Count(len(outcome.Findings), "new finding")
	switch {
	case len(outcome.Changes) == 0:
		return "No file changed."
	case outcome.DryRun:
		return "Dry run: " + files + " would change, with " + warnings + "."
	}
	return "Changed " + files + ", with " + warnings + "."
}

// pages cuts text at line ends, or inside a line that is longer than a page.
func pages(text string) (all []string) {
	for len(text) > pageSize {
		end := strings.LastIndexByte(text[:pageSize], '\n') + 1
		if end == 0 {
			for end = pageSize; end > pageSize-utf8.UTFMax && !utf8.RuneStart(text[end]); {
				end--
			}
		}
		all, text = append(all, text[:end]), text[end:]
	}
	return append(all, text)
}

func (t tool) page(text string, number int) *mcp.CallToolResult {
	all := pages(text)
	if number > len(all) {
		hint := ""
		if t.edits() {
			hint = `; nothing was run, as "page" only continues the last answer`
		}
		return refusal(t, fmt.Errorf("the answer has %s, so no page %d%s", diag.Count(len(all), "page"), number, hint))
	}
	content := []mcp.Content{&mcp.TextContent{Text: all[number-1]}}
	switch footer := fmt.Sprintf("[page %d of %d", number, len(all)); {
	case number < len(all) && t.edits():
		content = append(content, &mcp.TextContent{Text: fmt.Sprintf(`%s; for more, call apply with only {"page": %d}]`, footer, number+1)})
	case number < len(all):
		content = append(content, &mcp.TextContent{Text: fmt.Sprintf(`%s; for more, repeat the call with "page": %d, or ask for less]`, footer, number+1)})
	case number > 1:
		content = append(content, &mcp.TextContent{Text: footer + "]"})
	}
	return &mcp.CallToolResult{Content: content}
}

// refusal says what was wrong, and how to correct the call.
func refusal(t tool, err error) *mcp.CallToolResult {
	var cause strings.Builder
	failure := ops.Describe(err)
	for _, note := range failure.Notes {
		cause.WriteString("note: " + diag.Printable(note) + "\n")
	}
	for _, finding := range failure.Findings {
		cause.WriteString(finding.Text(nil))
	}
	text, op := cause.String(), t.op
	if all := pages(text); len(all) > 1 {
		text = all[0] + "[and more]\n"
	}
	if step, ok := errors.AsType[*ops.StepError](err); ok {
		op, _ = ops.Lookup(step.Op)
	}
	if _, usage := errors.AsType[*diag.UsageError](err); usage && op != nil && op.Name != "apply" {
		text += fmt.Sprintf("Arguments: %s(%s). explain with the topic %[1]q has examples.\n", op.Name, strings.Join(argumentNames(op, false), ", "))
	}
	if strings.Contains(text, " --") {
		text += `A flag such as --keep-world is the argument "keep_world": true.` + "\n"
	}
	if t.edits() {
		text += "Nothing was written. Correct that, and send all the operations again.\n"
	}
	return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: text}}}
}
