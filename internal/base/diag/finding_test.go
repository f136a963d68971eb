package diag

import (
	"testing"

	"github.com/refold/refold/internal/base/text"
)

func TestAFindingEndsAfterItsLastCharacter(t *testing.T) {
	lines := text.NewLines([]byte(text.BOM + "é_1: {\r\n}\r\n"))
	for span, want := range map[text.Span][2]int{
		{Start: 3, End: 3}:   {1, 4}, // a word
		{Start: 7, End: 7}:   {1, 5}, // a mark
		{Start: 10, End: 10}: {1, 7}, // the end of a line
		{Start: 3, End: 13}:  {2, 2},
	} {
		if f := Over("a", lines, span); [2]int{f.EndLine, f.EndColumn} != want {
			t.Errorf("%v ends at %d:%d, want %v", span, f.EndLine, f.EndColumn, want)
		}
	}
}
