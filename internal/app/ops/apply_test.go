package ops_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/testutil/calls"
)

func BenchmarkApplyAdds(b *testing.B) {
	for _, count := range []int{1000, 10000} {
		var batch strings.Builder
		batch.WriteString(`{"op": "new", "file": "a.collection"} {"op": "add", "file": "a.collection", "kind": "object", "target": "level"}`)
		for i := range count {
			fmt.Fprintf(&batch, `{"op": "add", "file": "a.collection", "kind": "object", "target": "o%d", "parent": "level", "fields": {"position": [%[1]d, 5]}}`, i*7919%count)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				calls.Apply(b, ops.Options{Dir: b.TempDir()}, batch.String())
			}
		})
	}
}
