package ops

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/store/project"
)

// FileChange is what a call did, or would do, to one file.
type FileChange struct {
	File   string `json:"file"`
	Status string `json:"status"`         // created, changed, deleted or moved
	From   string `json:"from,omitempty"` // for a move
	Diff   string `json:"diff,omitempty"`
}

// Line says what happened to the file, or what would.
func (c FileChange) Line(dryRun bool) string {
	verb, object := c.Status, c.File
	if dryRun {
		verb = "would " + strings.TrimSuffix(verb, "d")
	}
	if c.From != "" {
		object = c.From + " to " + c.File
	}
	return diag.Printable(verb+" "+object) + "\n"
}

func describeChanges(w *project.Workspace, changes []project.Change, withDiffs bool) []FileChange {
	described := []FileChange{}
	for _, move := range w.Rearrangements() {
		switch {
		case move.To == "":
			described = append(described, FileChange{File: w.Display(move.From), Status: "deleted"})
		case move.From == "":
			described = append(described, FileChange{File: w.Display(move.To), Status: "created"})
		default:
			described = append(described, FileChange{File: w.Display(move.To), Status: "moved", From: w.Display(move.From)})
		}
	}
	for _, change := range changes {
		name := change.File.Name
		d, from, to := FileChange{File: name, Status: "changed"}, diffName("a/"+name), diffName("b/"+name)
		if change.Created {
			d.Status, from = "created", "/dev/null"
		} else if change.Deleted {
			d.Status, to = "deleted", "/dev/null"
		}
		if withDiffs {
			d.Diff = unifiedDiff(from, to, change.Old, change.New)
		}
		described = append(described, d)
	}
	return described
}

// diffName quotes an unusual name as Git does, so that it stays on its line and git apply reads it.
func diffName(name string) string {
	if diag.Printable(name) == name && !strings.ContainsAny(name, "\t\"\\") {
		return name
	}
	quoted := []byte{'"'}
	for _, c := range []byte(name) {
		switch {
		case c == '"' || c == '\\':
			quoted = append(quoted, '\\', c)
		case c < ' ' || c > '~':
			quoted = fmt.Appendf(quoted, `\%03o`, c)
		default:
			quoted = append(quoted, c)
		}
	}
	return string(quoted) + `"`
}

func unifiedDiff(from, to string, before, after []byte) string {
	if isBinary(before) || isBinary(after) {
		return fmt.Sprintf("Binary files %s and %s differ\n", from, to)
	}
	return align.Unified(fmt.Sprintf("--- %s\n+++ %s\n", from, to), before, after)
}

func isBinary(content []byte) bool {
	head := content[:min(len(content), 8000)]
	return bytes.IndexByte(head, 0) >= 0 && !utf8.Valid(head)
}
