package align

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/testutil/corpus"
)

func TestSplicesTurnOneTextIntoTheOther(t *testing.T) {
	parts := rapid.SliceOf(rapid.SampledFrom([]string{"a {\n", "}\n", "}\r\n", "}", "id: 1\n", "id: 2\n", "\n", text.BOM}))
	corpus.Check(t, func(r *rapid.T) {
		before, after := []byte(strings.Join(parts.Draw(r, "before"), "")), strings.Join(parts.Draw(r, "after"), "")
		if got, err := text.Apply(before, Splices(before, []byte(after))); err != nil || string(got) != after {
			r.Fatalf("got %q, %v", got, err)
		}
		if same := Splices(before, before); len(same) > 0 {
			r.Fatalf("a text differs from itself by %v", same)
		}
	})
}
