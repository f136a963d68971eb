package verb

import (
	"context"
	"errors"
	"strings"

	"github.com/refold/refold/internal/base/diag"
)

// Result is what an operation reports. It is also encoded as JSON.
type Result interface{ Text() string }

// Failed reports whether a result makes the exit status 1. A result that can do so has a method Failed.
func Failed(result Result) bool {
	verdict, ok := result.(interface{ Failed() bool })
	return ok && verdict.Failed()
}

// Interrupted is the error of a cancelled call that had done part of its work. It says what is left of that.
type Interrupted string

func (i Interrupted) Error() string { return "interrupted; " + string(i) }
func (Interrupted) Unwrap() error   { return context.Canceled }

// EncodeJSON gives a result as one line.
func EncodeJSON(result any) []byte {
	encoded, _ := diag.JSON(result, false) // Results are plain data, which cannot fail to encode.
	return encoded
}

// FindingOf returns the finding that an error holds, or else one that has no place.
func FindingOf(err error) diag.Finding {
	if finding, ok := errors.AsType[*diag.Finding](err); ok {
		return *finding
	}
	return diag.Finding{Severity: diag.Error, Message: err.Error()}
}

// Indentation returns the spaces before a line of a tree. It stops growing, so that a deep tree's text stays linear in size.
func Indentation(depth int) string {
	const deepest = 40
	return strings.Repeat("  ", min(depth, deepest))
}

// ShellWord quotes an argument for a POSIX shell, if it needs that.
func ShellWord(word string) string {
	if !strings.ContainsAny(word, " \t\n\"'\\$`*?[]{}()<>|&;!~#") {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
