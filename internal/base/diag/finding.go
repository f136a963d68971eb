// Package diag holds what refold says about files: findings, refusals and suggestions.
package diag

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/text"
)

// Severity says how much a finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// ConflictMarker is what every parser says of an unfinished merge.
const ConflictMarker = "a Git conflict marker: finish the merge first; refold merge FILE --ours or --theirs keeps one side"

// Place is a position in a real file. Line and Column count from 1, and are 0 for a whole file.
type Place struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

func (p Place) String() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Related is another place that explains a finding.
type Related struct {
	Place
	Message string `json:"message"`
	// EndLine and EndColumn are as in a Finding.
	EndLine   int `json:"end_line,omitempty"`
	EndColumn int `json:"end_column,omitempty"`
}

// Finding is one fault or doubt. As an error, it is the reason for a refusal.
type Finding struct {
	Place
	Severity Severity `json:"severity"`
	Rule     string   `json:"rule"`
	Target   string   `json:"target"`
	Message  string   `json:"message"`
	Source   string   `json:"source,omitempty"` // the line, shortened around the column
	Related  *Related `json:"related,omitempty"`
	Caret    int      `json:"-"` // the column within Source, from 0
	// EndLine and EndColumn are the place after the last character at fault. They are 0 when no end is known.
	EndLine   int `json:"end_line,omitempty"`
	EndColumn int `json:"end_column,omitempty"`
	// FixTitle says what the finding's fix does, and is empty if there is none. The edits are worked out on demand.
	FixTitle string `json:"-"`
	// Exact is the bytes of the very name or value at fault, where those are not the finding's whole range. Editors underline it.
	Exact text.Span `json:"-"`
}

// AsRelated makes the finding's range a place that explains another finding.
func (f *Finding) AsRelated(message string) *Related {
	return &Related{Place: f.Place, Message: message, EndLine: f.EndLine, EndColumn: f.EndColumn}
}

func (f *Finding) Error() string {
	parts := []string{f.String(), f.Target, f.Message}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ": ")
}

const sourceWidth = 160

// At starts an error about the word, or else the character, at an offset of a file.
func At(file string, lines *text.Lines, offset int) *Finding {
	return Over(file, lines, text.Span{Start: offset, End: offset})
}

// Over starts an error about a stretch of a file. An empty one stands for the word or character there.
func Over(file string, lines *text.Lines, span text.Span) *Finding {
	line, column := lines.Position(span.Start)
	f := &Finding{Place: Place{file, line, column}, Severity: Error, Caret: column - 1}
	source := lines.Text(line)
	if span.End > span.Start {
		f.EndLine, f.EndColumn = lines.Position(span.End)
	} else {
		f.EndLine, f.EndColumn = line, column+wordLength(source[runeOffset(source, f.Caret):])
	}
	if bytes.Contains(source, []byte("://")) {
		source, f.Caret = hideSecrets(string(source), runeOffset(source, f.Caret))
	}
	var before, after string
	if skip := f.Caret - sourceWidth/2; skip > 0 && len(source) > sourceWidth {
		source = source[runeOffset(source, skip):]
		before, f.Caret = "…", sourceWidth/2+1
	}
	if end := runeOffset(source, sourceWidth); end < len(source) {
		source, after = source[:end], "…"
	}
	f.Source = before + string(source) + after
	return f
}

// hideSecrets returns a line without the credentials of its URLs, and the column that an offset has then.
func hideSecrets(line string, offset int) (hidden []byte, column int) {
	for _, secret := range slices.Backward(text.Secrets(line)) {
		line = line[:secret.Start] + text.Hidden + line[secret.End:]
		if offset >= secret.End {
			offset += len(text.Hidden) - (secret.End - secret.Start)
		} else {
			offset = min(offset, secret.Start)
		}
	}
	return []byte(line), utf8.RuneCountInString(line[:offset])
}

// wordLength counts the characters of the word that s starts with. Any other character is one long.
func wordLength(s []byte) int {
	after := bytes.TrimLeftFunc(s, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return min(len(s), max(1, utf8.RuneCount(s[:len(s)-len(after)])))
}

func runeOffset(s []byte, runes int) int {
	at := 0
	for ; runes > 0 && at < len(s); runes-- {
		_, size := utf8.DecodeRune(s[at:])
		at += size
	}
	return at
}

// Sort orders findings by file, place and rule.
func Sort(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	})
}

// UsageError is a call that is wrong in itself, whatever the files hold.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

// Usagef makes a UsageError.
func Usagef(format string, args ...any) error { return &UsageError{fmt.Sprintf(format, args...)} }

// Identity is what stays the same about a finding when lines shift, its thing is renamed, or other names come and go.
type Identity struct{ rule, cause string }

// Identity returns what tells the finding from the others of its file, wherever it stands.
func (f *Finding) Identity() Identity {
	cause, _, _ := strings.Cut(WithoutSuggestion(f.Message), OwnerClause)
	return Identity{f.Rule, cause}
}

// OwnerClause starts the part of a message that names one of the objects which run a script.
const OwnerClause = "; the script's owner is "
